package replayfile

import (
	"errors"
	"fmt"
	"time"

	"github.com/cellar-games/cellar/games/mines"
)

// An action is what the mouse did. The first twelve have EVF's numbers, and the
// first seven RMV's too.
type action uint8

const (
	pointerMoved action = 1 + iota
	leftDown
	leftUp
	rightDown
	rightUp
	middleDown
	middleUp
	earlierFlag // a flag that was placed before the recording began
	secondDown  // left or right went down while the other was held
	leftChanged
	rightChanged
	middleChanged
	shiftLeftDown
	marksSwitched // question marks were switched on or off
)

// An event is an action at a pixel, which may be off the board.
type event struct {
	milliseconds int64
	x, y         int32
	action       action
}

const (
	usualCellSize = 16 // pixels

	// maxEvents bounds the memory of a recording. It is nearly an hour of a mouse
	// that never rests and reports 125 times a second.
	maxEvents = 400_000
)

// A recording is what all the formats hold.
type recording struct {
	layout   *mines.Layout
	cellSize int
	events   []event
	tooLong  bool // there were over maxEvents

	marks      bool // flags cycle through a question mark
	leftChords bool // a left click on a number chords
	practice   bool // the board was seen before, or not dealt at random
	assisted   bool

	zone    *time.Location // for dates that have none
	started time.Time      // zero if unknown

	// check, if set, compares the game that the events give with what the file says of it.
	check func(*mines.Game) error
}

func (r *recording) add(milliseconds int64, a action, x, y int) {
	if len(r.events) == maxEvents {
		r.tooLong = true
		return
	}
	const far = 1 << 24 // off any board
	r.events = append(r.events, event{milliseconds, int32(min(max(x, -far), far)), int32(min(max(y, -far), far)), a})
}

func (r *recording) setCellSize(pixels int) error {
	if pixels < 1 || pixels > 1000 {
		return fmt.Errorf("a cell cannot be %d pixels wide", pixels)
	}
	r.cellSize = pixels
	return nil
}

// setMode takes a mode as RMV and EVF number them.
func (r *recording) setMode(mode int) error {
	const standard, cheat, firstClickOpensArea, firstRecursive = 0, 2, 4, 11
	if mode >= firstRecursive {
		return fmt.Errorf("it was played in mode %d, whose chords or flags follow other rules", mode)
	}
	r.assisted = mode == cheat
	r.practice = mode != standard && mode != firstClickOpensArea
	return nil
}

// expect has the game checked for the end that the file states.
func (r *recording) expect(end mines.State) {
	r.check = func(game *mines.Game) error {
		if game.State() == end {
			return nil
		}
		if !game.State().Over() {
			return fmt.Errorf("it says that the game was %v, but its clicks stop before the end, so it is cut short or damaged", end)
		}
		return fmt.Errorf("it says that the game was %v, but by its clicks it was %v", end, game.State())
	}
}

// startTime is the file's date, if that can be right.
func (r *recording) startTime(now time.Time) time.Time {
	const firstYear = 1990 // when Minesweeper came out
	if r.started.Year() >= firstYear && r.started.Before(now.AddDate(0, 0, 1)) {
		return r.started
	}
	span := r.events[len(r.events)-1].milliseconds - r.events[0].milliseconds
	return now.Add(-time.Duration(max(span, 0)) * time.Millisecond)
}

var errCutShort = errors.New("it is cut short")

// newLayout checks a board's size before it makes room for it.
func newLayout(width, height int, mined []mines.Point) (*mines.Layout, error) {
	if err := (mines.Size{Width: width, Height: height, Mines: len(mined)}).Check(); err != nil {
		return nil, err
	}
	return mines.NewLayout(width, height, mined)
}
