// Package opengame finds a stored game whose mines the visitor may see. Every page
// that shows a game, or makes something of one, gets it here, so that none gives
// away the daily board or the board of a race.
package opengame

import (
	"errors"
	"net/http"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/handlers/internal/dailyboard"
	"github.com/cellar-games/cellar/handlers/internal/racetable"
	"github.com/cellar-games/cellar/handlers/internal/results"
	"github.com/cellar-games/cellar/handlers/web"
	"github.com/cellar-games/cellar/internal/store"
)

// errRace does not name the race, whose link is for its players to pass on.
var errRace = web.Refuse(http.StatusForbidden, "this board is being raced, so it stays hidden until you have finished that race, or it is over")

// Find returns the game behind a replay link. If the visitor may not see it yet, the
// error is one for which [IsSecret] is true.
func Find(r *web.Request, replay string) (store.Game, *mines.Game, error) {
	row, err := results.Find(r, replay)
	if err != nil {
		return row, nil, err
	}
	game, err := mines.Decode(row.Record)
	if err != nil {
		return row, nil, err
	}
	if err := dailyboard.CheckOpen(r, game); err != nil {
		return row, game, err
	}
	hidden, err := racetable.Hides(r, row.Player, game)
	if hidden {
		return row, game, errRace
	}
	return row, game, err
}

// IsSecret reports whether [Find] refused a board that the visitor may still play.
func IsSecret(err error) bool {
	return errors.Is(err, dailyboard.ErrSecret) || errors.Is(err, errRace)
}
