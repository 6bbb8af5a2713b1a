package mines

import (
	"fmt"
	"slices"
	"strings"
)

// A Mode is how a game treats guesses. The numbers are stored, so they never change.
type Mode uint8

// The modes.
const (
	Classic Mode = iota // mines lie at random
	NoGuess             // logic alone clears the board from its first click
	Fair                // a forced guess is safe, and a needless one fatal
)

var modeNames = []string{"classic", "no-guess", "fair"}

func (m Mode) String() string { return modeNames[m] }

// ParseMode reads the name of a mode.
func ParseMode(name string) (Mode, error) {
	if mode := slices.Index(modeNames, name); mode >= 0 {
		return Mode(mode), nil
	}
	return 0, fmt.Errorf("the mode must be classic, no-guess or fair, not %.40q", name)
}

// An Origin is where a board came from. The numbers are stored, so they never change.
type Origin uint8

// The origins.
const (
	Dealt            Origin = iota // made for this game, at its first click
	Repeated                       // seen before: tried again, or taken from a replay
	Imported                       // opened from a file or a game ID
	Daily                          // the day's board, at the first attempt
	Resumed                        // taken from the middle of a replay; the moves at time 0 set up that position
	FromFile                       // played in another program, and read from its replay file
	PracticeFromFile               // like FromFile, but the board was seen before, or not dealt at random
	Raced                          // the board of a race
)

var originNames = []string{"dealt", "repeated", "imported", "daily", "resumed", "file", "file-practice", "race"}

func (o Origin) String() string { return originNames[o] }

// ParseOrigin reads the name of an origin.
func ParseOrigin(name string) (Origin, error) {
	if origin := slices.Index(originNames, name); origin >= 0 {
		return Origin(origin), nil
	}
	return 0, fmt.Errorf("the origin must be one of %s, not %.40q", strings.Join(originNames, ", "), name)
}

// IsFile reports whether the game was played in another program.
func (o Origin) IsFile() bool { return o == FromFile || o == PracticeFromFile }

// A Description is all of a game but its layout and its moves.
type Description struct {
	ID     string
	Size   Size
	Mode   Mode
	Grade  string // for no-guess boards: the grade asked for, or "" for any
	Origin Origin
	Day    string // for a daily board: its date, as 2006-01-02

	// Start is the cell from which a board that was not dealt should be played.
	Start *Point

	// Assisted is set once a hint, the odds or undo has been used.
	Assisted bool

	// WasPaused is set once the clock has been held.
	WasPaused bool
}

// Handicap says why the game cannot set a record: "assisted", "practice",
// "imported" or "paused". It is "" for one that can.
func (d Description) Handicap() string {
	switch {
	case d.Assisted:
		return "assisted"
	case d.Origin == Repeated, d.Origin == Resumed, d.Origin == PracticeFromFile:
		return "practice"
	case d.Origin == Imported, d.Origin == FromFile:
		return "imported"
	case d.WasPaused:
		return "paused"
	}
	return ""
}
