package templates

import (
	"strconv"
	"strings"
	"time"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/games/mines/coach"
	"github.com/cellar-games/cellar/games/mines/generate"
)

// A MinesTable is a game of Minesweeper with everything around it.
type MinesTable struct {
	Page  Page
	Path  string // the page, which its routes lie under
	Label string // names the game in forms, so that a stale tab can be told
	Game  mines.Description

	Head    MinesHead
	Picture *MinesPicture
	Buttons *MinesButtons // nil leaves the page's buttons in place
	Action  string        // what a plain click does: "open", "flag" or "chord"

	Status   MinesStatus
	Standing MinesStanding

	Coached bool // hints, odds and undo are on offer
	Hinting bool
	Odds    bool
}

// MinesStatus is the text under the board.
type MinesStatus struct {
	Spoken   string // what the last move did, for those who cannot see it
	Headline string
	Sentence coach.Sentence
	Stats    *mines.Stats // of a finished game
}

// Say sets the sentence to plain text.
func (s *MinesStatus) Say(text string) { s.Sentence = coach.Sentence{{Text: text, Alone: text}} }

// MinesStanding places a game among the player's records.
type MinesStanding struct {
	Best         time.Duration // at this level and mode, or 0
	PersonalBest bool          // this game set it
	Replay       string        // the path of this game's review, or ""
}

// A Choice is one entry of a menu.
type Choice struct {
	Value, Name, About string
	Current            bool
}

// A Menu is a list of choices.
type Menu []Choice

// Current names the choice in force.
func (m Menu) Current() string {
	for _, choice := range m {
		if choice.Current {
			return choice.Name
		}
	}
	return "Custom"
}

// Levels lists the classic levels.
func (t MinesTable) Levels() Menu {
	var menu Menu
	for _, size := range []mines.Size{mines.Beginner, mines.Intermediate, mines.Expert} {
		menu = append(menu, Choice{size.Level(), LevelName(size), SizeText(size), size == t.Game.Size})
	}
	return menu
}

// Modes lists the modes.
func (t MinesTable) Modes() Menu {
	var menu Menu
	for mode, about := range []string{
		mines.Classic: "Mines lie at random.",
		mines.NoGuess: "Logic alone clears the board.",
		mines.Fair:    "A forced guess is safe, a needless one fatal.",
	} {
		mode := mines.Mode(mode)
		menu = append(menu, Choice{mode.String(), ModeName(mode), about, mode == t.Game.Mode})
	}
	return menu
}

// Grades lists the grades of no-guess boards.
func (t MinesTable) Grades() Menu {
	menu := Menu{{"", "Any grade", "Whatever comes.", t.Game.Grade == ""}}
	for _, grade := range generate.Grades {
		menu = append(menu, Choice{grade.String(), capitalised(grade.String()), grade.Description(), grade.String() == t.Game.Grade})
	}
	return menu
}

// SizeText gives the game's size as "30 × 16 · 99 mines".
func (t MinesTable) SizeText() string { return SizeText(t.Game.Size) }

// Handicap says why the game cannot set a record, or "".
func (t MinesTable) Handicap() string {
	switch {
	case t.Game.Assisted:
		return "Assisted"
	case t.Game.Origin == mines.Repeated:
		return "Practice"
	case t.Game.Origin == mines.Imported:
		return "Imported"
	}
	return ""
}

// LevelName names a size for players.
func LevelName(size mines.Size) string { return capitalised(size.Level()) }

// ModeName names a mode for players.
func ModeName(mode mines.Mode) string {
	return [...]string{mines.Classic: "Classic", mines.NoGuess: "No guessing", mines.Fair: "Fair"}[mode]
}

// SizeText gives a size as "30 × 16 · 99 mines".
func SizeText(size mines.Size) string {
	return strconv.Itoa(size.Width) + " × " + strconv.Itoa(size.Height) + " · " + plural(size.Mines, "mine")
}

func capitalised(word string) string { return strings.ToUpper(word[:1]) + word[1:] }

// ShowAdvice draws the marks that a hint's reason speaks of.
func (p *MinesPicture) ShowAdvice(advice coach.Advice) {
	p.Mark("outline", "used by the hint", advice.Clues...)
	p.Mark("dot", "dotted", advice.Shared...)
	p.Cover("danger", "provably a mine", advice.Mines...)
	p.Cover("tick", "provably safe", advice.Safe...)
	if advice.Kind == coach.BestGuess {
		p.Cover("ring", "best guess", advice.Guess)
	}
}
