package templates

import (
	"fmt"
	"time"

	"github.com/cellar-games/cellar/games/mines"
)

// A MinesHead is the counter, the face and the timer.
type MinesHead struct {
	State          mines.State
	Left           int
	Elapsed        time.Duration
	Counter, Timer readout

	Paused  bool
	Started time.Time // a pause moves it, which tells the page to set its timer again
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
		Counter: newReadout(game.MinesLeft(), places), Timer: newReadout(int(elapsed.Seconds()), places),
		Paused: game.IsPaused(), Started: game.Started(),
	}
}

// Seconds is what the timer shows.
func (h MinesHead) Seconds() int { return int(h.Elapsed.Seconds()) }

// A readout is a seven-segment number, a character to a place.
type readout []string

// newReadout stops at the most that its places can show, as the classic does.
func newReadout(number, places int) readout {
	most := 9
	for range places - 1 {
		most = 10*most + 9
	}
	text := fmt.Sprintf("%0*d", places, min(max(number, -most/10), most))
	display := make(readout, places)
	for i := range display {
		display[i] = text[i : i+1]
	}
	return display
}
