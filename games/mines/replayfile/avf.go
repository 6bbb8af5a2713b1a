package replayfile

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"time"

	"github.com/cellar-games/cellar/games/mines"
)

// An AVF file, from Minesweeper Arbiter, has the board, some filler, a summary
// in square brackets, more filler, events of 8 bytes, and a checksum.

// avfSummary matches the whole summary, since the filler can have brackets too.
var avfSummary = regexp.MustCompile(`\[[0-3]\|[ -Z^-~]{0,200}B\d+T-?[\d.,]+\]`)

// avfDate is day.month.year.hour:minute:second, and a number that ends in the milliseconds.
var avfDate = regexp.MustCompile(`(\d\d?\.\d\d?\.\d{4}\.\d\d?:\d\d:\d\d):(\d+)`)

const (
	avfLevelOffset = 5
	avfCustom      = 6
)

// smallBeginner is the beginner level of other programs.
var smallBeginner = mines.Size{Width: 8, Height: 8, Mines: 10}

var avfLevels = map[int]mines.Size{3: smallBeginner, 4: mines.Intermediate, 5: mines.Expert}

var avfActions = [256]action{
	1: pointerMoved, 3: leftDown, 5: leftUp, 21: leftUp, 9: rightDown, 17: rightUp, 145: rightUp,
	33: middleDown, 65: middleUp, 193: middleUp, 11: shiftLeftDown,
}

func hasAVFLevel(data []byte) bool {
	return len(data) > avfLevelOffset && data[avfLevelOffset] >= 3 && data[avfLevelOffset] <= avfCustom
}

func isAVF(data []byte) bool { return hasAVFLevel(data) && avfSummary.Match(data) }

// isStartOfAVF recognises a file that was cut before the end of its summary: by the
// program's version, such as 52 for 0.52, and by mines that are counted from 1.
func isStartOfAVF(data []byte) bool {
	const probe = 16 // bytes, all within the mines of the smallest level
	if !hasAVFLevel(data) || data[0] < 43 || data[0] > 59 || len(data) < probe {
		return false
	}
	return bytes.IndexByte(data[probe-6:probe], 0) < 0
}

func readAVF(data []byte, rec *recording) (err error) {
	in := input{data: data}
	rec.layout, err = readAVFBoard(&in)
	if err != nil {
		return err
	}
	// The switch of question marks lies in the filler, just before the summary.
	const marksBefore, marksOn = 2, 17
	found := avfSummary.FindIndex(in.data)
	if found == nil || found[0] < marksBefore {
		return errCutShort
	}
	rec.marks = in.data[found[0]-marksBefore] == marksOn
	rec.started = parseAVFDate(string(in.data[found[0]:found[1]]), rec.zone)
	in.skip(found[1])

	// The first event is in second 1, and at an x below 512.
	for len(in.data) > 2 && (in.data[1] > 1 || in.data[2] != 1) {
		in.skip(1)
	}
	return readAVFEvents(&in, rec)
}

func readAVFBoard(in *input) (*mines.Layout, error) {
	in.skip(avfLevelOffset)
	level := in.number(1)
	size := avfLevels[level]
	if level == avfCustom {
		size = mines.Size{Width: in.number(1) + 1, Height: in.number(1) + 1, Mines: in.number(2)}
	}
	mined := in.cells(size.Mines, 1)
	if in.cut {
		return nil, errCutShort
	}
	for i, p := range mined {
		mined[i] = mines.Point{X: p.Y, Y: p.X} // the row comes first
	}
	return newLayout(size.Width, size.Height, mined)
}

func readAVFEvents(in *input, rec *recording) error {
	for {
		rest := in.data
		b := in.take(8)
		if in.cut {
			return errCutShort
		}
		join := func(high, low byte) int { return int(high)<<8 | int(low) }
		second := join(b[6], b[2]) // counted from 1
		if second == 0 {
			return checkAVFEnd(rest)
		}
		if avfActions[b[0]] == 0 {
			return unknownEvent(int(b[0]))
		}
		rec.add(int64(second-1)*1000+int64(b[4])*10, avfActions[b[0]], join(b[1], b[3]), join(b[5], b[7]))
	}
}

func checkAVFEnd(rest []byte) error {
	const checksumBytes = 16
	_, checksum, _ := bytes.Cut(rest, []byte("cs="))
	if len(checksum) < checksumBytes {
		return errors.New("it is cut short before the end of its checksum")
	}
	return nil
}

func unknownEvent(code int) error {
	return fmt.Errorf("it has an event with the unknown code %d, so it is damaged or from a newer program", code)
}

// parseAVFDate gives the zero time if the text has no date.
func parseAVFDate(text string, zone *time.Location) time.Time {
	found := avfDate.FindStringSubmatch(text)
	if found == nil {
		return time.Time{}
	}
	date, err := time.ParseInLocation("2.1.2006.15:04:05", found[1], zone)
	if err != nil {
		return time.Time{}
	}
	count, _ := strconv.Atoi(found[2]) // too many digits only cost the milliseconds
	return date.Add(time.Duration(count%1000) * time.Millisecond)
}
