package daily

import (
	"errors"
	"net/http"
	"slices"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/handlers/web"
	"github.com/cellar-games/cellar/internal/store"
)

// ErrSecret refuses a look at a daily board that the visitor has yet to finish.
var ErrSecret = web.Refuse(http.StatusForbidden, "this is the daily board, so it stays hidden until you have finished your own attempt, or the day is over")

// CheckOpen returns [ErrSecret] unless the visitor may see where a game's mines
// are. It goes by the mines, not by what the game says it is, since today's board
// can also be tried again, or exported and opened.
func CheckOpen(r *web.Request, game *mines.Game) error {
	sameBoard := func(other *mines.Game) bool {
		return other.Size == game.Size && slices.Equal(other.Layout().Mines(), game.Layout().Mines())
	}
	if own := attempt(r); own != nil && !own.State().Over() && sameBoard(own) {
		return ErrSecret
	}
	day := dayName(today(r))
	secret, err := board(r, day)
	if errors.Is(err, store.ErrNotFound) || err == nil && !sameBoard(secret) {
		return nil
	} else if err != nil {
		return err
	}
	entered, err := entry(r, day)
	if err == nil && entered == nil {
		return ErrSecret
	}
	return err
}
