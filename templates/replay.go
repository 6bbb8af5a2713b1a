package templates

import (
	"fmt"
	"strconv"
	"time"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/games/mines/replayfile"
	"github.com/cellar-games/cellar/games/mines/review"
)

// A Replay is the page that plays a finished game back and reviews it.
type Replay struct {
	Page     Page
	Game     RecordedGame
	Category string
	Size     mines.Size
	Review   review.Review
	Frame    *ReplayFrame
	Mouse    replayfile.Mouse
	Address  string
	Figures  *mines.Figures

	Challenge string // the replay's id, if the visitor can challenge friends to beat it

	UnderWay bool   // the visitor has a game that playing this board would abandon
	Revision string // names that game, for the form that plays this board
}

// Title names the game for a browser tab or a shared link.
func (r *Replay) Title() string {
	if r.Game.Outcome == "won" {
		return fmt.Sprintf("%s, won in %s s", r.Category, Seconds(r.Game.Time))
	}
	return fmt.Sprintf("%s, %s at %d%%", r.Category, r.Game.Outcome, r.Game.cleared())
}

// Times lists when each move was made, in milliseconds, for the script.
func (r *Replay) Times() string {
	var times []byte
	for _, step := range r.Review {
		times = append(strconv.AppendInt(times, step.Time.Milliseconds(), 10), ' ')
	}
	return string(times)
}

// Steps are the move numbers that the transport's links lead to.
func (r *Replay) Steps() (steps struct{ Back, Next, Last int }) {
	steps.Back, steps.Next, steps.Last = max(r.Frame.Made-1, 0), min(r.Frame.Made+1, len(r.Review)), len(r.Review)
	return steps
}

// A ReplayPlot is 3BV over time, in a box 1000 wide and 100 high.
type ReplayPlot struct {
	Line, Risks string // path data
	Cursor      int
}

// Plot draws the game's progress, with a dot for each risk taken.
func (r *Replay) Plot() ReplayPlot {
	x := func(at time.Duration) int { return int(1000 * at.Seconds() / max(r.Game.Time.Seconds(), 0.001)) }
	line, y := []byte("M0 100"), 100
	var risks []byte
	for _, step := range r.Review {
		if next := 100 - 100*step.Solved/max(r.Game.Solved, 1); next != y {
			line, y = fmt.Appendf(line, "H%dV%d", x(step.Time), next), next
		}
		if step.Class.IsRisk() && len(risks) < 16*maxRows {
			risks = fmt.Appendf(risks, "M%d %dh0", x(step.Time), y)
		}
	}
	return ReplayPlot{string(line) + "H1000", string(risks), x(r.Frame.Clock)}
}
