package replayfile

import (
	"cmp"
	"fmt"
	"time"

	"github.com/cellar-games/cellar/games/mines"
)

// An RMV file, from Viennasweeper, has a header with the length of each section,
// and then the sections.
const rmvSignature = "*rmv"

// rmvSections are those that matter here.
type rmvSections struct{ board, flags, properties, events input }

func readRMV(data []byte, rec *recording) (err error) {
	in := input{data: data[len(rmvSignature):]}
	version := in.number(2)
	if !in.cut && version != 1 && version != 2 {
		return fmt.Errorf("it has version %d, and Cellar reads versions 1 and 2", version)
	}
	sections := splitRMV(&in, version)
	if in.cut {
		return errCutShort
	}
	rec.started = time.Unix(sections.board.long(4), 0)
	rec.layout, err = sections.board.mbfBoard()
	if err != nil {
		return err
	}
	if err := readRMVProperties(&sections.properties, version, rec); err != nil {
		return err
	}
	for _, cell := range sections.flags.cells(sections.flags.number(2), 0) { // an empty section counts none
		rec.add(0, earlierFlag, cell.X*rec.cellSize+rec.cellSize/2, cell.Y*rec.cellSize+rec.cellSize/2)
	}
	return readRMVEvents(&sections.events, version, rec)
}

func splitRMV(in *input, version int) (sections rmvSections) {
	var result, extensions int
	if version == 2 {
		in.skip(2) // the program and its version
	}
	in.skip(4) // the file's size
	if version == 1 {
		result = in.number(2)
	}
	program, player := in.number(2), in.number(2)
	board, flags, properties := in.number(2), in.number(2), in.number(2)
	if version == 2 {
		extensions = in.number(2)
	}
	events, checksum := in.number(4), in.number(2)

	in.skip(result + program + player)
	sections.board.data = in.take(board)
	sections.flags.data = in.take(flags)
	sections.properties.data = in.take(properties)
	in.skip(extensions)
	sections.events.data = in.take(events)
	in.skip(checksum)
	return sections
}

func readRMVProperties(in *input, version int, rec *recording) error {
	rec.marks = in.number(1) != 0
	in.skip(1) // whether flags were used
	mode, cellSize := in.number(1), usualCellSize
	if version == 2 {
		in.skip(3) // the level and the 3BV
		cellSize = in.number(1)
	}
	if in.cut {
		return errCutShort
	}
	return cmp.Or(rec.setMode(mode), rec.setCellSize(cellSize))
}

// The codes of events, besides those of the mouse.
const (
	rmvTimestamp = 0
	rmvLost      = 15
	rmvWon       = 16
	rmvEnded     = 17
	rmvSmallStep = 28

	rmvFirstDrawn, rmvLastDrawn = 9, 27 // a cell that the program drew
)

func readRMVEvents(in *input, version int, rec *recording) error {
	var milliseconds int64
	var x, y int
	for {
		code := in.number(1)
		switch {
		case in.cut:
			return errCutShort
		case code == rmvTimestamp && version == 1:
			in.skip(4)
		case code >= int(pointerMoved) && code <= int(middleUp):
			milliseconds = in.long(3)
			in.skip(1)
			x, y = in.signed16(), in.signed16()
			if version == 1 { // it measures from the window's corner
				x, y = x-12, y-56
			}
			rec.add(milliseconds, action(code), x, y)
		case code == rmvSmallStep && version == 2:
			milliseconds += in.long(1)
			steps := int8(in.number(1)) // two signed numbers of four bits
			x, y = x+int(steps>>4), y+int(steps<<4>>4)
			rec.add(milliseconds, pointerMoved, x, y)
		case code == rmvLost:
			rec.expect(mines.Lost)
			return nil
		case code == rmvWon:
			rec.expect(mines.Won)
			return nil
		case code == rmvEnded:
			return nil
		case code >= rmvFirstDrawn && code <= rmvLastDrawn:
			in.skip(2)
		default:
			return unknownEvent(code)
		}
	}
}
