package templates

import (
	"strconv"

	"github.com/dustin/go-humanize/english"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/games/mines/coach"
	"github.com/cellar-games/cellar/games/mines/lesson"
	"github.com/cellar-games/cellar/games/mines/puzzle"
)

// An Exercise makes a [MinesTable] a lesson or a puzzle. It has a Lesson or Training.
type Exercise struct {
	State    string // "playing", "solved" or "failed"
	Lesson   *LessonPlace
	Training *Training
}

// Training is what stands around a puzzle.
type Training struct {
	Choice  string // the Value of the current one
	Choices []TrainingChoice
	Level   int // of the puzzle, or 0 for a mistake of the player's own
	Solved  int
}

// A TrainingChoice is an entry in the menu of topics. It has a Level, or else mistakes that are Due.
type TrainingChoice struct {
	Value, Name string
	Level, Due  int
}

// MaxLevel is the hardest level.
func (Training) MaxLevel() int { return puzzle.MaxLevel }

// ChoiceName names the current choice.
func (t Training) ChoiceName() string {
	for _, choice := range t.Choices {
		if choice.Value == t.Choice {
			return choice.Name
		}
	}
	return "Topic"
}

// HeadOfView is the counter of a position that is played without a clock.
func HeadOfView(view mines.View) MinesHead {
	left := view.Mines
	for _, cell := range view.Cells {
		if cell == mines.Flagged {
			left--
		}
	}
	return MinesHead{State: mines.Playing, Left: left, Counter: newReadout(left, max(3, len(strconv.Itoa(left))))}
}

// Percent gives odds as the board prints them.
func Percent(odds float64) string { return strconv.Itoa(percentOf(odds)) + "%" }

// ShowStep draws the marks that a lesson's step speaks of and, if asked, the moves that it has left.
func (p *MinesPicture) ShowStep(step lesson.Step, withAnswer bool) {
	p.Mark("outline", "outlined", step.Outlined...)
	p.Mark("dot", "dotted", p.covered(step.Dotted)...)
	if withAnswer {
		p.Cover("danger", "flag this", p.covered(step.Flag)...)
		p.Cover("tick", "open this", p.covered(step.Open)...)
	}
}

// covered returns those of some cells that are neither open nor flagged.
func (p *MinesPicture) covered(cells []mines.Point) (covered []mines.Point) {
	for _, cell := range cells {
		if p.tiles[p.Index(cell)] == uint8(mines.Covered) {
			covered = append(covered, cell)
		}
	}
	return covered
}

// SayStep sets the sentence to a step's words. A screen reader is also told which cells are marked.
func (s *MinesStatus) SayStep(step lesson.Step, hinting bool) {
	spoken := step.Say + nameCells("Outlined", step.Outlined) + nameCells("Dotted", step.Dotted)
	if hinting {
		spoken += nameCells("To open", step.Open) + nameCells("To flag", step.Flag)
	}
	s.Sentence = coach.Sentence{{Text: step.Say, Alone: spoken}}
}

func nameCells(mark string, cells []mines.Point) string {
	if len(cells) == 0 {
		return ""
	}
	var names []string
	for _, cell := range cells {
		names = append(names, cell.Name())
	}
	return " " + mark + ": " + english.WordSeries(names, "and") + "."
}
