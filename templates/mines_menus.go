package templates

import (
	"strconv"
	"strings"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/games/mines/generate"
)

// An option is one entry of a menu.
type option struct {
	Value, Name, About string
	Current            bool
}

// LevelKey is the key that chooses the level at an index of [MinesTable.Levels].
func (MinesTable) LevelKey(index int) int { return index + 1 }

// options are the entries of a menu.
type options []option

// Current names the choice in force.
func (m options) Current() string {
	for _, choice := range m {
		if choice.Current {
			return choice.Name
		}
	}
	return "Custom"
}

// Levels lists the classic levels.
func (t MinesTable) Levels() options { return levelOptions(t.Game.Size) }

func levelOptions(current mines.Size) options {
	var menu options
	for _, size := range []mines.Size{mines.Beginner, mines.Intermediate, mines.Expert} {
		menu = append(menu, option{size.Level(), levelName(size), SizeText(size), size == current})
	}
	return menu
}

// Modes lists the modes.
func (t MinesTable) Modes() options {
	var menu options
	for mode, about := range []string{
		mines.Classic: "Mines lie at random.",
		mines.NoGuess: "Logic alone clears the board.",
		mines.Fair:    "A forced guess is safe, a needless one fatal.",
	} {
		mode := mines.Mode(mode)
		menu = append(menu, option{mode.String(), modeName(mode), about, mode == t.Game.Mode})
	}
	return menu
}

// Grades lists the grades of no-guess boards.
func (t MinesTable) Grades() options {
	menu := options{{"", "Any grade", "Whatever comes.", t.Game.Grade == ""}}
	for _, grade := range generate.Grades {
		menu = append(menu, option{grade.String(), capitalised(grade.String()), grade.Description(), grade.String() == t.Game.Grade})
	}
	return menu
}

// levelName names a size for players.
func levelName(size mines.Size) string { return capitalised(size.Level()) }

// modeName names a mode for players.
func modeName(mode mines.Mode) string {
	return [...]string{mines.Classic: "Classic", mines.NoGuess: "No guessing", mines.Fair: "Fair"}[mode]
}

// SizeText gives a size as "30 × 16 · 99 mines".
func SizeText(size mines.Size) string {
	return strconv.Itoa(size.Width) + " × " + strconv.Itoa(size.Height) + " · " + plural(size.Mines, "mine")
}

func capitalised(word string) string { return strings.ToUpper(word[:1]) + word[1:] }
