package replayfile

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/cellar-games/cellar/games/mines"
)

// An EVF file, from Metasweeper, has a header, texts, the mines as a bitmap, events
// and a checksum. In version 4 each event is the difference from the one before.
const lastEVFVersion = 4

// Bits of an EVF header's summary.
const (
	evfWon       = 128
	evfConverted = 8
	evfUnused    = 7
)

type evfHeader struct {
	version, summary int
	size             mines.Size
	cellSize, mode   int
}

func readEVFHeader(in *input) (h evfHeader) {
	h.version, h.summary = in.number(1), in.number(1)
	if h.version >= 3 {
		in.skip(1) // settings, whose bit for question marks is unreliable
	}
	h.size.Height, h.size.Width, h.size.Mines = in.number(1), in.number(1), in.number(2)
	h.cellSize, h.mode = in.number(1), in.number(2)
	in.skip(2) // the 3BV
	return h
}

// isEVF goes by a header that makes sense, since there is no signature.
func isEVF(data []byte) bool {
	const smallestCell, lastMode = 5, 16
	in := input{data: data}
	h := readEVFHeader(&in)
	return !in.cut && h.version <= lastEVFVersion && h.summary&evfUnused == 0 &&
		h.size.Mines > 0 && h.size.Mines < h.size.Area() && h.cellSize >= smallestCell && h.mode <= lastMode
}

func readEVF(data []byte, rec *recording) (err error) {
	in := input{data: data}
	h := readEVFHeader(&in)
	if err := cmp.Or(h.size.Check(), rec.setMode(h.mode), rec.setCellSize(h.cellSize)); err != nil {
		return err
	}
	if h.summary&evfWon != 0 {
		rec.expect(mines.Won)
	}
	readDetails, readEvents := readOldEVFDetails, readOldEVFEvents
	if h.version == lastEVFVersion {
		readDetails, readEvents = readEVFDetails, readEVFEvents
	}
	rec.started = time.UnixMicro(readDetails(&in, h))
	rec.layout, err = readEVFBitmap(&in, h.size)
	if err != nil {
		return err
	}
	err = readEvents(&in, rec)
	if in.cut {
		return errCutShort
	}
	return err
}

// readOldEVFDetails returns the start in Unix microseconds, and skips the rest.
func readOldEVFDetails(in *input, h evfHeader) (started int64) {
	in.skip(3)                                       // the time taken
	in.skipTexts(4)                                  // the program, the player and two tags
	started, _ = strconv.ParseInt(in.text(), 10, 64) // a game without a date is still a game
	in.skipTexts(2)                                  // the end and the country
	if h.version >= 2 {
		in.skipTexts(1) // the device
	}
	return started
}

// readEVFDetails is [readOldEVFDetails] for version 4.
func readEVFDetails(in *input, h evfHeader) (started int64) {
	in.skip(4 + 2) // the time taken and the country
	started = in.long(8)
	in.skip(8)      // the end
	in.skipTexts(4) // the program, the player and two tags
	if h.summary&evfConverted != 0 {
		in.skipTexts(2) // the converter and the encoding
	}
	in.skip(in.number(2)) // the device
	return started
}

func readEVFBitmap(in *input, size mines.Size) (*mines.Layout, error) {
	bits := in.take((size.Area() + 7) / 8)
	if in.cut {
		return nil, errCutShort
	}
	var mined []mines.Point
	for i := range size.Area() {
		if bits[i/8]&(0x80>>(i%8)) != 0 {
			mined = append(mined, size.Point(i))
		}
	}
	if len(mined) != size.Mines {
		return nil, wrongMineCount(size.Mines, len(mined))
	}
	return newLayout(size.Width, size.Height, mined)
}

func wrongMineCount(stated, found int) error {
	return fmt.Errorf("it gives the number of mines as %d, but its board has %d", stated, found)
}

func isEVFMouseCode(code int) bool { return code >= int(pointerMoved) && code <= int(middleChanged) }

func readOldEVFEvents(in *input, rec *recording) error {
	const endWithChecksum, endWithout, checksumBytes = 0, 255, 32
	for {
		switch code := in.number(1); {
		case code == endWithChecksum:
			in.skip(checksumBytes)
			return nil
		case code == endWithout:
			return nil
		case isEVFMouseCode(code):
			milliseconds, x, y := in.long(3), in.number(2), in.number(2)
			rec.add(milliseconds, action(code), x, y)
		default:
			return unknownEvent(code)
		}
	}
}

// The codes of version 4's events, besides those of the mouse.
const (
	evfEnd          = 0
	evfError        = 99
	evfNumberMetric = 200
	evfTextMetric   = 201
	evfWait         = 255

	evfFirstState, evfLastState = 81, 83 // restarted, won and lost
	evfFirstDrawn, evfLastDrawn = 100, 121
)

func readEVFEvents(in *input, rec *recording) error {
	in.skipTexts(in.number(2)) // the names of metrics
	var milliseconds int64
	var x, y int
	for {
		switch code := in.number(1); {
		case code == evfEnd:
			in.skip(in.number(2)) // the checksum
			return nil
		case isEVFMouseCode(code):
			milliseconds += in.long(1)
			x += in.signed16()
			y += in.signed16()
			rec.add(milliseconds, action(code), x, y)
		case code == evfWait:
			milliseconds += in.long(2)
		case code >= evfFirstState && code <= evfLastState, code == evfError:
			milliseconds += in.long(1)
		case code == evfNumberMetric:
			milliseconds += in.long(1)
			in.skip(2 + 8)
		case code == evfTextMetric:
			milliseconds += in.long(1)
			in.skip(2)
			in.skipTexts(1)
		case code >= evfFirstDrawn && code <= evfLastDrawn:
			// The format's specification gives these events two different lengths.
			return errors.New("it records the cells that were drawn, which Cellar does not read")
		default:
			return unknownEvent(code)
		}
	}
}
