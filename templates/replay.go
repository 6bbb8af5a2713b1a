package templates

import (
	"fmt"
	"strconv"
	"time"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/games/mines/coach"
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
	Address  string

	Own      bool // the visitor played it
	UnderWay bool // the visitor has a game that playing this board would abandon
}

// A ReplayFrame is one position of a replay.
type ReplayFrame struct {
	Made    int // how many moves have been
	Clock   time.Duration
	Head    MinesHead
	Picture *MinesPicture

	Headline  string
	Sentence  coach.Sentence
	Elsewhere string // the odds of the cells that touch no number, if they are not printed
	HasWhy    bool   // a safe cell can be proved
	ShowsWhy  bool
}

// Say sets the sentence to plain text.
func (f *ReplayFrame) Say(text string) { f.Sentence = coach.Sentence{{Text: text, Alone: text}} }

// Describe words the judgement on a move that risked nothing.
func (f *ReplayFrame) Describe(step review.Step) {
	chance := fmt.Sprintf("a %d%% chance", Percent(step.Odds))
	f.Say(map[review.Class]string{
		review.FirstClick:   "The first click starts the clock.",
		review.Certain:      "Every cell that this move opened was provably safe.",
		review.ProvenFlag:   "That cell was provably a mine.",
		review.UnprovenFlag: "Not proven yet: a mine there had " + chance + ".",
		review.WrongFlag:    "A wrong flag: a mine there had " + chance + ".",
		review.Unflag:       "It took a mark away.",
		review.Wasted:       "It changed nothing, but counts as a click.",
		review.Given:        "The board came with this already done.",
		review.Unjudged:     "This position is too tangled to judge.",
	}[step.Class])
}

// MoveName gives a move as "Dig M11".
func MoveName(move mines.Move) string {
	return [...]string{mines.Open: "Dig ", mines.Flag: "Flag ", mines.Chord: "Chord ", mines.Mark: "Flag "}[move.Kind] + move.At.Name()
}

// Title names the game for a browser tab or a shared link.
func (r *Replay) Title() string {
	if r.Game.Outcome == "won" {
		return fmt.Sprintf("%s won in %s s", r.Category, Seconds(r.Game.Time))
	}
	return fmt.Sprintf("%s %s at %d%%", r.Category, r.Game.Outcome, r.Game.Cleared())
}

// A BoardBox is the size at which a board is drawn, where there is room.
type BoardBox struct {
	Width, Height int
	Columns, Rows []string // the rulers; none for a board whose cells get too small
}

// Box measures the frame's board.
func (f *ReplayFrame) Box() (box BoardBox) {
	const widest, tallest, mostRuled = 1024, 576, 32
	size := f.Picture.Size
	cell := max(8, min(40, widest/size.Width, tallest/size.Height))
	box.Width, box.Height = cell*size.Width, cell*size.Height
	if max(size.Width, size.Height) <= mostRuled {
		for x := range size.Width {
			box.Columns = append(box.Columns, mines.ColumnName(x))
		}
		for y := range size.Height {
			box.Rows = append(box.Rows, strconv.Itoa(y+1))
		}
	}
	return box
}

// A ReplayRow is one move of the list.
type ReplayRow struct {
	Number           int
	Name, Note, Time string
	Tone             string // "good", "risk", "bad" or "idle"
}

// maxRows keeps a marathon's page light: past it, the list is of the moves around the one shown.
const maxRows = 2000

// Rows lists the moves.
func (r *Replay) Rows() (rows []ReplayRow) {
	first := max(0, min(r.Frame.Made-maxRows/2, len(r.Review)-maxRows))
	for i := first; i < min(first+maxRows, len(r.Review)); i++ {
		rows = append(rows, r.row(i))
	}
	return rows
}

func (r *Replay) row(i int) ReplayRow {
	step := r.Review[i]
	label := classLabels[step.Class]
	row := ReplayRow{Number: i + 1, Name: MoveName(step.Move), Note: label.note, Tone: label.tone, Time: tenths(step.Time)}
	if step.Class == review.ForcedGuess || step.Class == review.NeedlessGuess {
		row.Note = fmt.Sprintf("%d%% %s", Percent(step.Odds), row.Note) // first, where a narrow list cannot cut it off
	}
	if i == len(r.Review)-1 && r.Game.Outcome == "lost" {
		row.Tone = "bad"
	}
	return row
}

var classLabels = [...]struct{ note, tone string }{
	review.FirstClick:    {"First click", "idle"},
	review.Certain:       {"Certain", "good"},
	review.ForcedGuess:   {"forced guess", "risk"},
	review.NeedlessGuess: {"needless guess", "bad"},
	review.Mistake:       {"Provable mine", "bad"},
	review.ProvenFlag:    {"Certain", "good"},
	review.UnprovenFlag:  {"Unproven flag", "risk"},
	review.WrongFlag:     {"Wrong flag", "bad"},
	review.Unflag:        {"Mark removed", "idle"},
	review.Wasted:        {"No effect", "idle"},
	review.Given:         {"Came with the board", "idle"},
	review.Unjudged:      {"Not judged", "idle"},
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

// A TimeShare is the time spent on one sort of move.
type TimeShare struct {
	Name           string
	Moves, Percent int
	Time           time.Duration
}

// Shares says where the time went.
func (r *Replay) Shares() (shares []TimeShare) {
	add := func(name string, classes ...review.Class) {
		if share := (TimeShare{Name: name, Moves: r.Review.Count(classes...), Time: r.Review.Time(classes...)}); share.Moves > 0 {
			share.Percent = Percent(share.Time.Seconds() / max(r.Game.Time.Seconds(), 0.001))
			shares = append(shares, share)
		}
	}
	add("Safe digs and chords", review.FirstClick, review.Certain)
	add("Flags", review.ProvenFlag, review.UnprovenFlag, review.WrongFlag, review.Unflag)
	add("Forced guesses", review.ForcedGuess)
	add("Needless risks", review.NeedlessGuess, review.Mistake)
	add("Clicks with no effect", review.Wasted)
	add("Came with the board", review.Given)
	add("Not judged", review.Unjudged)
	return shares
}

// Pauses lists the moves that took longest, each with its pause for a time.
func (r *Replay) Pauses() (rows []ReplayRow) {
	for _, i := range r.Review.Slowest(5) {
		row := r.row(i)
		row.Time = tenths(r.Review[i].Pause) + " s"
		rows = append(rows, row)
	}
	return rows
}

// Risks lists the first few guesses and mistakes, and the last.
func (r *Replay) Risks() (rows []ReplayRow) {
	const most = 8
	for i, step := range r.Review {
		if step.Class.IsRisk() {
			rows = append(rows[:min(len(rows), most-1)], r.row(i))
		}
	}
	return rows
}
