// Package replayfile reads the replay files of other Minesweeper programs: AVF,
// RMV, EVF, MVF and RAWVF. It writes any game as RAWVF.
//
// None of these formats holds moves. Each holds the mines, and what the mouse did.
// So a reader only turns its format into a recording of mouse events, and one
// piece of code, in buttons.go and play.go, turns any recording into a game.
//
// The readers skip players' names, tokens and device ids, so none can be stored.
package replayfile

import (
	"bytes"
	"errors"
	"fmt"
	"time"

	"github.com/cellar-games/cellar/games/internal/textfile"
	"github.com/cellar-games/cellar/games/mines"
)

// MaxBytes bounds a file. An expert game takes under 100 KB, and the longest game
// that Cellar can write takes 5 MB.
const MaxBytes = 8 << 20

// ErrUnknown is the error of [Read] for a file in none of the formats.
var ErrUnknown = errors.New("this is not a replay file in AVF, RMV, EVF, MVF or RAWVF")

// ErrTooLarge is the error of [Read] for a file of over [MaxBytes].
var ErrTooLarge = fmt.Errorf("the file is over %d MiB, which is the limit for a replay", MaxBytes>>20)

// Is reports whether data starts like a replay file. It may still be cut short or damaged.
func Is(data []byte) bool {
	_, _, err := formatOf(data)
	return err == nil
}

// A Replay is a game that was played in another program.
type Replay struct {
	// Game has an ID that follows from its mines and its timed moves, so it is the
	// same for every copy of the game.
	Game  *mines.Game
	Mouse Mouse
}

// Read tells a file's format by its content, and plays the game in it. A date
// without a time zone is taken to be in that of now. A game with no date, or with
// an absurd one, is taken to have just ended.
func Read(data []byte, now time.Time) (Replay, error) {
	if len(data) > MaxBytes {
		return Replay{}, ErrTooLarge
	}
	name, read, err := formatOf(data)
	if err != nil {
		return Replay{}, err
	}
	rec := &recording{cellSize: usualCellSize, zone: now.Location()}
	var replay Replay
	err = read(data, rec)
	if err == nil {
		replay, err = rec.play(now)
	}
	if err != nil {
		return Replay{}, fmt.Errorf("this %s file cannot be read: %w", name, err)
	}
	return replay, nil
}

// A reader fills a recording from the bytes of a file.
type reader func(data []byte, rec *recording) error

// formatOf tries the formats with the surest signs first.
func formatOf(data []byte) (name string, read reader, err error) {
	switch {
	case len(data) == 0:
		return "", nil, fmt.Errorf("%w: it is empty", ErrUnknown)
	case bytes.HasPrefix(data, []byte(rmvSignature)):
		return "RMV", readRMV, nil
	case isMBF(data):
		return "", nil, fmt.Errorf("%w: it is an MBF board, which has no moves", ErrUnknown)
	case bytes.HasPrefix(data, []byte(mvfSignature)):
		return "MVF", readMVF, nil
	case isAVF(data):
		return "AVF", readAVF, nil
	case isEVF(data):
		return "EVF", readEVF, nil
	case isOldMVF(data):
		return "MVF", readOldMVF, nil
	case isUnsignedMVF(data):
		return "MVF", readUnsignedMVF, nil
	case isStartOfAVF(data):
		return "AVF", readAVF, nil
	}
	if text, err := textfile.Decode(data); err == nil && isRAWVF(text) {
		return "RAWVF", func(_ []byte, rec *recording) error { return readRAWVF(text, rec) }, nil
	}
	return "", nil, ErrUnknown
}

// isMBF reports whether data is a header and exactly the mines that it counts.
func isMBF(data []byte) bool {
	in := input{data: data}
	_, err := in.mbfBoard()
	return err == nil && len(in.data) == 0
}
