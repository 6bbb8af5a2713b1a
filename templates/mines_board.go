package templates

import (
	"fmt"
	"strconv"
	"time"

	"github.com/cellar-games/cellar/games/mines"
)

// A MinesHead is the counter, the face and the timer.
type MinesHead struct {
	State          mines.State
	Left           int
	Elapsed        time.Duration
	Counter, Timer Display
}

// HeadOfGame reads a game's counter and timer at a moment.
func HeadOfGame(game *mines.Game, now time.Time) MinesHead {
	places := 3
	if game.Size.Area() > 1000 {
		places = 4
	}
	elapsed := game.Elapsed(now)
	return MinesHead{
		State: game.State(), Left: game.MinesLeft(), Elapsed: elapsed,
		Counter: newDisplay(game.MinesLeft(), places), Timer: newDisplay(int(elapsed.Seconds()), places),
	}
}

// Seconds is what the timer shows.
func (h MinesHead) Seconds() int { return int(h.Elapsed.Seconds()) }

// A Display is a seven-segment number, a character to a place.
type Display []string

// newDisplay stops at the most that its places can show, as the classic does.
func newDisplay(number, places int) Display {
	most := 9
	for range places - 1 {
		most = 10*most + 9
	}
	text := fmt.Sprintf("%0*d", places, min(max(number, -most/10), most))
	display := make(Display, places)
	for i := range display {
		display[i] = text[i : i+1]
	}
	return display
}

// MinesButtons are the real buttons that lie over a picture and take its input.
type MinesButtons struct {
	*MinesPicture
	Focus *mines.Point // the cell last played without script, to scroll back to
	Last  *mines.Point // where play left off, which the script scrolls into view
}

// A MinesButton is one cell's button.
type MinesButton struct {
	Value, Label string
	Focus        bool
}

// Rows lists the buttons.
func (b MinesButtons) Rows() [][]MinesButton {
	rows := make([][]MinesButton, b.Height)
	for cell := range b.Points() {
		rows[cell.Y] = append(rows[cell.Y], MinesButton{cell.String(), b.Label(cell), b.Focus != nil && *b.Focus == cell})
	}
	return rows
}

// Shape names the grid of buttons. A page keeps its buttons while this stays the same.
func (p *MinesPicture) Shape() string { return strconv.Itoa(p.Width) + "x" + strconv.Itoa(p.Height) }
