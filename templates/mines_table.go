package templates

import (
	"time"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/games/mines/coach"
)

// A MinesTable is a game of Minesweeper with everything around it.
type MinesTable struct {
	Page  Page
	Path  string // the page, which its routes lie under
	Label string // names the game in forms, so that a stale tab can be told
	Game  mines.Description

	// Posts send these two back, to say what their page shows.
	Revision    string
	ControlsKey string

	Head    MinesHead
	Picture *MinesPicture
	Buttons *MinesButtons // nil leaves the page's buttons in place
	Action  string        // what a plain click does: "open", "flag" or "chord"

	Status   MinesStatus
	Standing MinesStanding

	Coached     bool // hints, odds and undo are on offer
	Hinting     bool
	AskedIfSafe bool // the answer to "Is anything safe?" is on show
	Odds        bool

	UnderWay bool // another game would abandon this one

	Exercise *Exercise // set if the board is a lesson or a puzzle
}

// MinesStatus is the text under the board.
type MinesStatus struct {
	Spoken   string // what the last move did, for those who cannot see it
	Headline string
	Sentence coach.Sentence
	Stats    *mines.Stats // of a finished game
	Position string       // one that was brought in place of a board, as .mine text, to offer for analysis

	Figures *mines.Figures // those behind Stats
}

// Say sets the sentence to plain text.
func (s *MinesStatus) Say(text string) { s.Sentence = coach.Sentence{{Text: text, Alone: text}} }

// MinesStanding places a game among the player's records.
type MinesStanding struct {
	Best         time.Duration // at this level and mode, or 0
	PersonalBest bool          // this game set it
	Replay       string        // the path of this game's review, or ""
	Retry        string        // that review's id, if the game was lost in a position to try again
	Challenge    string        // that review's id, if friends can be challenged to beat the game
	OtherBest    string        // a best that this game set, if not the time, such as "efficiency"; or ""
}

// SizeText gives the game's size as "30 × 16 · 99 mines".
func (t MinesTable) SizeText() string { return SizeText(t.Game.Size) }

// Handicap says why the game cannot set a record, or "".
func (t MinesTable) Handicap() string {
	if t.Game.Handicap() == "paused" && !t.Head.Paused {
		return "Was paused"
	}
	if handicap := t.Game.Handicap(); handicap != "" {
		return capitalised(handicap)
	}
	return ""
}
