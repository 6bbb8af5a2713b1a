package replayfile

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/cellar-games/cellar/games/mines"
)

// A RAWVF file is text: lines of "Key: value", the line "Board:", a line for each
// row, and then a line for each event.

// isRAWVF looks only at the top of a text, since the rest may be long.
func isRAWVF(text string) bool {
	const top = 64 << 10
	has := map[string]bool{}
	in := lines{rest: text[:min(len(text), top)]}
	for line := in.next(); line != ""; line = in.next() {
		key, _ := keyAndValue(line)
		has[key] = strings.Contains(line, ":")
		// "Board:" alone could be the title above a board in another format.
		if has["rawvf_version"] || has["board"] && (has["width"] || has["height"]) {
			return true
		}
	}
	return false
}

var rawvfActions = map[string]action{
	"mv": pointerMoved, "lc": leftDown, "lr": leftUp, "rc": rightDown, "rr": rightUp, "mc": middleDown, "mr": middleUp,
	"pf": earlierFlag, "cc": secondDown, "l": leftChanged, "r": rightChanged, "m": middleChanged,
	"sc": shiftLeftDown, "mt": marksSwitched,
}

// lines gives the lines of a text that are not blank, trimmed and in lower case.
type lines struct {
	rest   string
	number int // of the last one given
}

// next returns "" at the end.
func (l *lines) next() (line string) {
	for line == "" && l.rest != "" {
		line, l.rest, _ = strings.Cut(l.rest, "\n")
		line = strings.ToLower(strings.TrimSpace(line))
		l.number++
	}
	return line
}

func keyAndValue(line string) (key, value string) {
	key, value, _ = strings.Cut(line, ":")
	return strings.TrimSpace(key), strings.TrimSpace(value)
}

func isBoardLine(line string) bool {
	key, value := keyAndValue(line)
	return key == "board" && value == "" && strings.HasSuffix(line, ":")
}

func readRAWVF(text string, rec *recording) error {
	in := &lines{rest: text}
	header, err := readRAWVFHeader(in)
	if err != nil {
		return err
	}
	size, err := header.size()
	if err != nil {
		return err
	}
	if err := header.applyTo(rec); err != nil {
		return err
	}
	rec.layout, err = readRAWVFBoard(in, size)
	if err != nil {
		return err
	}
	for line := in.next(); line != ""; line = in.next() {
		if err := readRAWVFEvent(line, in.rest == "", rec); err != nil {
			return fmt.Errorf("line %d: %w", in.number, err)
		}
	}
	header.setCheck(rec)
	return nil
}

// A rawvfHeader has the value of each key.
type rawvfHeader map[string]string

func readRAWVFHeader(in *lines) (rawvfHeader, error) {
	const maxKeys = 1000 // programs write a few dozen
	header := rawvfHeader{}
	for line := in.next(); !isBoardLine(line); line = in.next() {
		if line == "" {
			return nil, errors.New(`it is cut short before the line "Board:"`)
		}
		if len(header) == maxKeys {
			return nil, fmt.Errorf(`it has over %d lines before the line "Board:"`, maxKeys)
		}
		key, value := keyAndValue(line)
		header[key] = value
	}
	return header, nil
}

func (h rawvfHeader) number(key string) (int, error) {
	value, has := h[strings.ToLower(key)]
	if !has {
		return 0, fmt.Errorf(`it has no line "%s:"`, key)
	}
	n, err := strconv.Atoi(value)
	if err != nil {
		return 0, fmt.Errorf("%s must be a whole number, not %.20q", key, value)
	}
	return n, nil
}

func (h rawvfHeader) size() (mines.Size, error) {
	width, errWidth := h.number("Width")
	height, errHeight := h.number("Height")
	count, errMines := h.number("Mines")
	size := mines.Size{Width: width, Height: height, Mines: count}
	return size, cmp.Or(errWidth, errHeight, errMines, size.Check())
}

func (h rawvfHeader) isOn(key string) (bool, error) {
	switch value := h[strings.ToLower(key)]; value {
	case "on", "true", "yes", "1":
		return true, nil
	case "off", "false", "no", "0", "":
		return false, nil
	default:
		return false, fmt.Errorf("%s must be On or Off, not %.20q", key, value)
	}
}

func (h rawvfHeader) applyTo(rec *recording) error {
	if h["level"] == "marathon" {
		return errors.New("it is a marathon, which has many boards")
	}
	marks, errMarks := h.isOn("Marks")
	questionMarks, errQuestionMarks := h.isOn("QuestionMarks")
	superClick, errSuperClick := h.isOn("SuperClick")
	if err := cmp.Or(errMarks, errQuestionMarks, errSuperClick); err != nil {
		return err
	}
	rec.marks, rec.leftChords = marks || questionMarks, superClick
	mode := cmp.Or(h["mode"], "classic")
	rec.practice, rec.assisted = mode != "classic", mode == "cheat"
	rec.started = parseTimestamp(h["timestamp"], rec.zone)
	if h["squaresize"] == "" {
		return nil
	}
	pixels, err := h.number("SquareSize")
	return cmp.Or(err, rec.setCellSize(pixels))
}

// setCheck tells a file that was cut from a game that was given up. The format marks
// no end, so the clicks must finish the game, or go on until the time that the file states.
func (h rawvfHeader) setCheck(rec *recording) {
	if h["status"] == "won" || h["status"] == "win" {
		rec.expect(mines.Won)
		return
	}
	rec.check = func(game *mines.Game) error {
		stated, hasTime := parseSeconds(h["time"])
		switch {
		case game.State().Over():
			return nil
		case !hasTime:
			return errors.New(`it is cut short: its clicks stop before the game does, and no line "Time:" says that it was given up there`)
		case stated > game.Stats().Time.Milliseconds():
			return errors.New("it is cut short: its clicks stop before the game does")
		}
		return nil
	}
}

// parseTimestamp gives the zero time for a date in any form that could be misread.
func parseTimestamp(text string, zone *time.Location) time.Time {
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04:05", time.DateTime, "2006/01/02 15:04:05"} {
		if date, err := time.ParseInLocation(layout, strings.ToUpper(text), zone); err == nil {
			return date
		}
	}
	count, err := strconv.ParseInt(text, 10, 64)
	switch {
	case err != nil:
		return parseAVFDate(text, zone)
	case len(text) <= 10:
		return time.Unix(count, 0)
	case len(text) <= 13:
		return time.UnixMilli(count)
	}
	return time.UnixMicro(count)
}

func readRAWVFBoard(in *lines, size mines.Size) (*mines.Layout, error) {
	var mined []mines.Point
	for y := range size.Height {
		row := []rune(in.next())
		if len(row) < size.Width && in.rest == "" {
			return nil, errors.New("it is cut short within its board")
		}
		if len(row) != size.Width {
			return nil, fmt.Errorf("line %d: row %d of the board must have %d cells, not %d", in.number, y+1, size.Width, len(row))
		}
		for x, char := range row {
			if char == '*' {
				mined = append(mined, mines.Point{X: x, Y: y})
			}
		}
	}
	if len(mined) != size.Mines {
		return nil, wrongMineCount(size.Mines, len(mined))
	}
	return newLayout(size.Width, size.Height, mined)
}

var (
	// rawvfPixel follows the column and the row, on whose first number programs disagree.
	rawvfPixel = regexp.MustCompile(`\(\s*(-?\d{1,9})[\s,]+(-?\d{1,9})\s*\)`)
	// rawvfEvent is a time and a word.
	rawvfEvent = regexp.MustCompile(`^(\S+)\s+([a-z]+)\b`)
)

// readRAWVFEvent skips any line that is not about the mouse.
func readRAWVFEvent(line string, isLast bool, rec *recording) error {
	if isBoardLine(line) {
		return errors.New("a second board begins, and a file can hold only one game")
	}
	if len(rec.events) == 0 && len(line) == rec.layout.Size().Width && strings.Trim(line, "0*") == "" {
		return errors.New("the board has more rows than its height")
	}
	words := rawvfEvent.FindStringSubmatch(line)
	if words == nil || rawvfActions[words[2]] == 0 {
		return nil
	}
	milliseconds, ok := parseSeconds(words[1])
	if !ok {
		return fmt.Errorf("%.20q is not a time in seconds, such as 12.340", words[1])
	}
	a := rawvfActions[words[2]]
	pixel := rawvfPixel.FindStringSubmatch(line)
	switch {
	case pixel != nil:
		x, _ := strconv.Atoi(pixel[1]) // nine digits fit
		y, _ := strconv.Atoi(pixel[2])
		rec.add(milliseconds, a, x, y)
	case a == marksSwitched:
		rec.add(milliseconds, a, 0, 0)
	case isLast:
		return errCutShort
	default:
		return fmt.Errorf("%.40q gives no pixel, such as (72 24)", line)
	}
	return nil
}

// parseSeconds reads the digits themselves, since a float would turn 0.29 into 289 ms.
func parseSeconds(text string) (milliseconds int64, ok bool) {
	const maxDigits = 8 // three years, so that a game without a date starts at one that can be stored
	text, negative := strings.CutPrefix(text, "-")
	whole, fraction, _ := strings.Cut(strings.Replace(text, ",", ".", 1), ".")
	if text == "" || len(whole) > maxDigits || strings.Trim(whole+fraction, "0123456789") != "" {
		return 0, false
	}
	milliseconds, err := strconv.ParseInt(whole+(fraction + "000")[:3], 10, 64)
	if negative {
		milliseconds = -milliseconds
	}
	return milliseconds, err == nil
}
