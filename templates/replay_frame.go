package templates

import (
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/games/mines/coach"
	"github.com/cellar-games/cellar/games/mines/review"
	"github.com/cellar-games/cellar/games/mines/solver"
)

// A ReplayFrame is one position of a replay.
type ReplayFrame struct {
	Made    int // how many moves have been
	Clock   time.Duration
	Head    MinesHead
	Picture *MinesPicture
	Trail   *MouseTrail // nil unless the game is from a replay file

	// Play and analysis go on from the position on show. That is the one before the
	// last move if the move was a risk, or ended the game.
	From     int    // how many moves lead to it
	Position string // as .mine text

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
	if step.Kind == mines.FlagAround && step.Class == review.ProvenFlag {
		f.Say("Every covered cell around that number was provably a mine.")
		return
	}
	chance := fmt.Sprintf("a %d%% chance", percentOf(step.Odds))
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

// ShowGuess draws what the player could know before a guess. Mines that were proved
// already are drawn faintly, so that the cells in doubt stand out.
func (f *ReplayFrame) ShowGuess(before *mines.Game, analysis *solver.Analysis, verdict coach.Judgement) {
	picture, view := f.Picture, before.View()
	var settled []mines.Point
	for _, cell := range analysis.Mines() {
		if picture.tiles[picture.Index(cell)] == uint8(mines.Covered) {
			settled = append(settled, cell)
		}
	}
	picture.Mark("settled", "provably a mine", settled...)

	sealed := verdict.Finding == coach.ForcedGuess && len(verdict.Safe) > 0
	switch {
	case before.Mode == mines.Fair && sealed:
		picture.Mark("dot", "sealed off", verdict.Group...)
	case before.Mode == mines.Fair:
		picture.Cover("safe", "provably safe", verdict.Safe...)
	case sealed: // nothing else on the board had any bearing on it
		f.Elsewhere = picture.showOddsOf(verdict.Group, view, analysis)
	default:
		unsettled := slices.DeleteFunc(slices.Collect(view.Points()), analysis.IsMine)
		f.Elsewhere = picture.showOddsOf(unsettled, view, analysis)
	}
}

// MoveName gives a move as "Dig M11".
func MoveName(move mines.Move) string {
	return [...]string{
		mines.Open: "Dig ", mines.Flag: "Flag ", mines.Chord: "Chord ", mines.Mark: "Flag ", mines.FlagAround: "Flag around ",
	}[move.Kind] + move.At.Name()
}

// A BoardBox is the size at which a board is drawn, where there is room.
type BoardBox struct {
	Width, Height int
	Columns, Rows []string // the rulers' labels
}

// Box measures the frame's board.
func (f *ReplayFrame) Box() BoardBox {
	const widest, tallest = 1024, 576
	size := f.Picture.Size
	cell := max(8, min(40, widest/size.Width, tallest/size.Height))
	every := 1
	if max(size.Width, size.Height) > 32 { // cells get smaller than their labels
		every = 5
	}
	return BoardBox{
		Width: cell * size.Width, Height: cell * size.Height,
		Columns: ruler(size.Width, every, mines.ColumnName),
		Rows:    ruler(size.Height, every, func(y int) string { return strconv.Itoa(y + 1) }),
	}
}

// ruler has a place for each cell, and a name in every so many.
func ruler(cells, every int, name func(int) string) []string {
	labels := make([]string, cells)
	for i := 0; i < cells; i += every {
		labels[i] = name(i)
	}
	return labels
}
