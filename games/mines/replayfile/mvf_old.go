package replayfile

import (
	"errors"
	"slices"

	"github.com/cellar-games/cellar/games/mines"
)

// Up to version 0.96, an MVF file is an MBF board, two bytes of settings, plain
// samples of 8 bytes, and a trailer that starts with the final time.
const (
	oldMVFSample       = 8
	shortestOldTrailer = 13
)

// isOldMVF reports whether a board is followed by what could be a first sample.
func isOldMVF(data []byte) bool {
	in := input{data: data}
	_, err := in.mbfBoard()
	in.skip(2)
	second, hundredths, buttons := in.number(1), in.number(1), in.number(1)
	in.skip(oldMVFSample - 3)
	return err == nil && !in.cut && second == 0 && hundredths < 100 && buttons < 8
}

// oldTrailerBytes tells the releases apart by how they pad the player's name.
func oldTrailerBytes(data []byte) int {
	end := len(data)
	switch {
	case end >= 125 && data[end-1] == 0 && data[end-22] == 0:
		return 125
	case end >= 113 && string(data[end-13:end-10]) == "   ":
		return 113
	}
	return shortestOldTrailer
}

// parseOldSample takes the bytes of one sample.
func parseOldSample(data []byte) sample {
	in := input{data: data}
	s := sample{milliseconds: 1000*in.long(1) + 10*in.long(1)}
	buttons := in.number(1)
	s.left, s.middle, s.right = buttons&1 != 0, buttons&2 != 0, buttons&4 != 0
	s.x, s.y = in.number(2), in.number(2)
	return s
}

// isOnlySamples reports whether the times run forward to the very end of data. Then
// the trailer is missing, and samples would be taken for it.
func isOnlySamples(data []byte) bool {
	var before sample
	for stored := range slices.Chunk(data[:len(data)-len(data)%oldMVFSample], oldMVFSample) {
		after := parseOldSample(stored)
		if after.milliseconds < before.milliseconds {
			return false
		}
		before = after
	}
	return true
}

func readOldMVF(data []byte, rec *recording) (err error) {
	in := input{data: data}
	rec.layout, err = in.mbfBoard()
	if err != nil {
		return err
	}
	rec.marks = in.number(1) != 0
	in.skip(1)
	if isOnlySamples(in.data) {
		return errCutShort
	}
	samples := input{data: in.take(len(in.data) - oldTrailerBytes(in.data))}
	final := 1000*in.long(2) + 10*in.long(1)
	if in.cut {
		return errCutShort
	}

	var before sample
	for len(samples.data) >= oldMVFSample {
		after := parseOldSample(samples.take(oldMVFSample))
		if after.milliseconds < before.milliseconds || after.milliseconds > final {
			break
		}
		rec.addChanges(before, after)
		before = after
	}
	// The release that ended the game is not recorded.
	rec.addChanges(before, sample{milliseconds: final, x: before.x, y: before.y})

	// Nothing gives the file's length. If it is cut, other bytes were taken for the final time.
	rec.check = func(game *mines.Game) error {
		const slack = 1000 // milliseconds
		if !game.State().Over() || final-game.Stats().Time.Milliseconds() > slack || final-before.milliseconds > slack {
			return errors.New("its clicks do not end the game at the time that it gives, so it is cut short or damaged")
		}
		return nil
	}
	return nil
}
