package templates

import (
	"fmt"
	"time"

	"github.com/cellar-games/cellar/games/mines/review"
)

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
	if r.Mouse.IsOffBoard(i) {
		row.Name = offBoardName
	}
	if step.Class == review.ForcedGuess || step.Class == review.NeedlessGuess {
		row.Note = fmt.Sprintf("%d%% %s", percentOf(step.Odds), row.Note) // first, where a narrow list cannot cut it off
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
			share.Percent = percentOf(share.Time.Seconds() / max(r.Game.Time.Seconds(), 0.001))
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

// Pauses lists the moves that took far longer than most, each with its pause for a time.
func (r *Replay) Pauses() (rows []ReplayRow) {
	for _, i := range r.Review.LongPauses(5) {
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
