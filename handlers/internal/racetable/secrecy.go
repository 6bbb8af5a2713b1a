package racetable

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/handlers/web"
)

// HashMines names a layout in the store.
func HashMines(layout *mines.Layout) string {
	sum := sha256.Sum256([]byte(strings.Join(layout.Rows(), "\n")))
	return hex.EncodeToString(sum[:16])
}

// Hides reports whether a race keeps a player's game from the visitor: a race of
// that player's, on the game's mines, which the visitor may still play.
//
// It compares mines, so it also hides the game that a challenge was made from, and
// practice on a race's board. It looks only at that player's races, so that nobody
// can hide another's replay by racing on its board.
func Hides(r *web.Request, player string, game *mines.Game) (bool, error) {
	hash := HashMines(game.Layout())
	rows, err := r.Site.Store.OpenRacesOnMines(r.Context(), player, hash, r.Arrived.UnixMilli())
	if err != nil || len(rows) == 0 {
		return false, err
	}
	seen, err := r.Site.Store.HasRacedMines(r.Context(), r.Session.Player(), hash)
	if err != nil || seen {
		return false, err
	}
	for _, row := range rows {
		standings, err := StandingsOf(r, row)
		if err != nil {
			return false, err
		}
		if !standings.ShowsMines() {
			return true, nil
		}
	}
	return false, nil
}
