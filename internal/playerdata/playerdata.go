// Package playerdata reads and writes the files in which a player takes their
// data away: everything as JSON, and the history as CSV.
//
// Both directions stream, one game at a time, since a history may run to
// hundreds of megabytes. A file that is read is not trusted: each game is played
// again from its board and its moves, and must come out as the file says.
package playerdata

import (
	"encoding/json"
	"time"

	"github.com/cellar-games/cellar/games/mines"
)

const formatName = "cellar-player"

// A Profile is what a file holds besides games and patterns.
type Profile struct {
	Nickname    string
	Preferences json.RawMessage
	// AllStates tells [Write] that a pattern may have AllStates.
	AllStates bool

	UnderWay []UnderWay
	Progress []Progress
	Mistakes []Mistake
}

// A Game is a game of Minesweeper that is over or was abandoned.
type Game struct {
	*mines.Game
	// ExtraAttempt is set on a daily game if another counts for its day.
	ExtraAttempt bool
	// Mouse is the record of a [replayfile.Mouse], for a game from a replay file; or nil.
	Mouse []byte
}

// A Pattern is a Life pattern that the player saved or shared.
type Pattern struct {
	Name    string    `json:"name"`
	Shared  bool      `json:"shared"`
	Created time.Time `json:"created"`
	Text    string    `json:"text"` // in any format that Life opens, with its rule file if it has one
	// AllStates is set if the rule is not a two-state rule like Life.
	AllStates bool `json:"all_states,omitempty"`
	// Trails is set if the rule is a History rule that the trails switch chose.
	Trails bool `json:"trails,omitempty"`

	// Cells is set for a pattern too large to write as text, whose Text then has
	// only its rule, generation and notes. It is states.Cells in its binary form.
	Cells []byte `json:"cells,omitempty"`
}

// RaceLevel is the level of a race's games, whatever their size.
const RaceLevel = "race"

// Level is the level of the game's size, or "daily" or [RaceLevel].
func Level(game *mines.Game) string {
	if game.Origin == mines.Daily {
		return "daily"
	}
	if game.Origin == mines.Raced {
		return RaceLevel
	}
	return game.Size.Level()
}
