package records

import (
	"crypto/sha256"
	"encoding/base32"
	"fmt"
	"strings"

	"github.com/cellar-games/cellar/games/mines"
)

// The secret in a link has 80 bits, so it cannot be guessed.
const (
	secretLength  = 16
	secretLetters = "abcdefghijklmnopqrstuvwxyz234567"
)

// IsSecret keeps from the database what could never be the secret of a link.
func IsSecret(text string) bool {
	return len(text) == secretLength && strings.Trim(text, secretLetters) == ""
}

var secrets = base32.NewEncoding(secretLetters)

// replayID mixes in the player's id, which never leaves the server. So a loaded
// file can neither choose a link nor take over another player's.
func replayID(player string, game *mines.Game) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%s %s", player, game.ID))
	return secrets.EncodeToString(sum[:])[:secretLength]
}

// ReplayPath is the path of a stored game's review.
func ReplayPath(replay string) string { return "/replays/" + replay }
