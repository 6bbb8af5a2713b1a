package templates

import (
	"fmt"
	"time"

	"github.com/cellar-games/cellar/games/mines/replayfile"
)

// offBoardName stands for a move whose click, in another program, missed the board.
const offBoardName = "Off the board"

// ShowOffBoard words a click that missed the board.
func (f *ReplayFrame) ShowOffBoard() {
	f.Headline = offBoardName
	f.Say("This click missed the board. It changed nothing, but counts as a click.")
}

// MousePositions lists the milliseconds, x and y of each position, for the script.
func (r *Replay) MousePositions() string {
	var text []byte
	for _, at := range r.Mouse.Path {
		text = fmt.Appendf(text, "%d %d %d ", at.Time.Milliseconds(), at.X, at.Y)
	}
	return string(text)
}

// A MouseTrail is path data, in sixteenths of a cell.
type MouseTrail struct {
	Width, Height int
	Line, Pointer string
}

// trailTime is how much of the path is drawn. replay-mouse.js has the same.
const trailTime = time.Second

// ShowMouse draws the pointer, and the way it has just come.
func (f *ReplayFrame) ShowMouse(path []replayfile.Position) {
	const cell = 16
	f.Trail = &MouseTrail{Width: cell * f.Picture.Width, Height: cell * f.Picture.Height}
	var line []byte
	for _, at := range path {
		if at.Time > f.Clock {
			break
		}
		f.Trail.Pointer = fmt.Sprintf("M%d %d", at.X, at.Y)
		if at.Time <= f.Clock-trailTime {
			line = line[:0]
		}
		line = fmt.Appendf(line, " %d %d", at.X, at.Y)
	}
	if len(line) > 0 {
		f.Trail.Line, f.Trail.Pointer = "M"+string(line), f.Trail.Pointer+"h0"
	}
}
