// Package playerdata reads and writes the files in which a player takes their
// data away: everything as JSON, and the history as CSV.
//
// Both directions stream, one game at a time, since a history may run to
// hundreds of megabytes. A file that is read is not trusted: each game is played
// again from its board and its moves, and must come out as the file says.
package playerdata

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/cellar-games/cellar/games/mines"
)

const (
	formatName = "cellar-player"
	version    = 1
)

// A Profile is what a file holds besides games and patterns.
type Profile struct {
	Nickname    string
	Preferences json.RawMessage
}

// A Pattern is a Life pattern that the player saved or shared.
type Pattern struct {
	Name    string    `json:"name"`
	Shared  bool      `json:"shared"`
	Created time.Time `json:"created"`
	Text    string    `json:"text"` // in any format that Life opens

	// Cells is set for a pattern too large to write as text, whose Text then has
	// only its rule, generation and notes. It is a quadtree in its binary form.
	Cells []byte `json:"cells,omitempty"`
}

// Outcome is "won", "lost", or "abandoned" for a game that was left under way.
func Outcome(game *mines.Game) string {
	if game.State().Over() {
		return game.State().String()
	}
	return "abandoned"
}

// Level is the level of the game's size, or "daily".
func Level(game *mines.Game) string {
	if game.Origin == mines.Daily {
		return "daily"
	}
	return game.Size.Level()
}

// Handicap says why a game cannot set a record: "assisted", "practice" or
// "imported". It is "" for one that can.
func Handicap(game *mines.Game) string {
	switch {
	case game.Assisted:
		return "assisted"
	case game.Origin == mines.Repeated:
		return "practice"
	case game.Origin == mines.Imported:
		return "imported"
	}
	return ""
}

// MaxNickname is in code points, of which one letter or emoji may take several.
const MaxNickname = 32

// forbidden are the control characters, and those that turn the text after them round.
var forbidden = regexp.MustCompile(`[\p{Cc}\x{202A}-\x{202E}\x{2066}-\x{2069}]`)

// CleanNickname tidies the spaces of a nickname in any script, or says what is wrong with it.
func CleanNickname(text string) (string, error) {
	nickname := norm.NFC.String(strings.Join(strings.Fields(text), " "))
	switch length := utf8.RuneCountInString(nickname); {
	case !utf8.ValidString(text) || forbidden.MatchString(nickname):
		return "", fmt.Errorf("a nickname must be plain text, which %.40q is not", text)
	case length > MaxNickname:
		return "", fmt.Errorf("a nickname can have %d characters, not %d", MaxNickname, length)
	case !strings.ContainsFunc(nickname, unicode.IsGraphic):
		return "", nil
	}
	return nickname, nil
}
