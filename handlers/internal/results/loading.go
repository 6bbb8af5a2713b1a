package results

import (
	"context"
	"net/http"

	"github.com/cellar-games/cellar/handlers/web"
	"github.com/cellar-games/cellar/internal/playerdata"
)

// ErrTooMany refuses a load that would take a player past the limit on games.
var ErrTooMany = web.Refuse(http.StatusUnprocessableEntity, "that would bring you to over %d games, which is the limit", playerdata.MaxGames)

// FinishLoading has a player's new games studied, and counts streaks again, since
// loaded games come in any order.
func FinishLoading(ctx context.Context, site *web.Site, player string, added int) error {
	if err := site.Store.AfterLoading(ctx, added); err != nil {
		return err
	}
	site.Studies.Start(ctx, player)
	return site.Store.Recount(ctx, player)
}
