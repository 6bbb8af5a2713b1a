package results

import (
	"crypto/sha256"
	"encoding/base32"
	"fmt"
	"strings"
)

// A replay id has 80 bits, so it cannot be guessed.
const (
	idLength  = 16
	idLetters = "abcdefghijklmnopqrstuvwxyz234567"
)

var idEncoding = base32.NewEncoding(idLetters)

// IsReplayID reports whether text has the form of a replay id. Other text must
// not reach the database, which may refuse it as invalid.
func IsReplayID(text string) bool {
	return len(text) == idLength && strings.Trim(text, idLetters) == ""
}

// ReplayID names the link of a game that is stored for a player. It mixes in the
// player's id, which never leaves the server. So a loaded file can
// neither choose a link nor take over another player's.
func ReplayID(player, game string) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%s %s", player, game))
	return idEncoding.EncodeToString(sum[:])[:idLength]
}

// ReplayPath is the path of a stored game's review.
func ReplayPath(replay string) string { return "/replays/" + replay }
