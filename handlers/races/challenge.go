package races

import (
	"net/http"
	"strings"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/games/mines/race"
	"github.com/cellar-games/cellar/handlers/internal/dailyboard"
	"github.com/cellar-games/cellar/handlers/internal/opengame"
	"github.com/cellar-games/cellar/handlers/internal/racetable"
	"github.com/cellar-games/cellar/handlers/web"
	"github.com/cellar-games/cellar/internal/store"
)

// challenge makes a race in which one of the visitor's games is the first result.
// If they are in an open race on that board already, it leads there.
func challenge(r *web.Request, together bool) error {
	stored, game, err := opengame.Find(r, strings.TrimSpace(r.Field("replay")))
	if err != nil {
		return err
	}
	if err := checkChallenge(r, stored, game); err != nil {
		return err
	}
	board, err := race.BoardOf(game)
	if err != nil {
		return web.Invalid(err)
	}
	row := newRace(r, board, together)
	existing, err := r.Site.Store.OpenRacesOnMines(r.Context(), stored.Player, row.Mines, r.Arrived.UnixMilli())
	if err != nil {
		return err
	}
	for _, other := range existing {
		standings, err := racetable.StandingsOf(r, other)
		if err != nil {
			return err
		}
		if standings.Phase != race.Over {
			return r.Redirect(racetable.Path(other.ID))
		}
	}
	open, err := openRaces(r, r.Session.Player())
	if err != nil {
		return err
	}
	if err := add(r, row, open); err != nil {
		return err
	}
	racer, err := newRacer(r, row.ID)
	if err != nil {
		return err
	}
	racer.Challenger, racer.Replay, racer.Handicap = true, stored.Replay, game.Handicap()
	r.Session.Also(store.AddRacer(racetable.WithGame(racer, game, row.ToClear)))
	return nil
}

func checkChallenge(r *web.Request, stored store.Game, game *mines.Game) error {
	if stored.Player != r.Session.Player() {
		return web.Refuse(http.StatusForbidden, "only the player of a game can make a challenge of it")
	}
	isDaily, err := dailyboard.IsRecentBoard(r, game)
	if err != nil {
		return err
	}
	if isDaily || game.Origin == mines.Daily {
		return web.Refuse(http.StatusUnprocessableEntity, "the daily board cannot be a challenge: it has its own leaderboard, and a race would give it away")
	}
	return nil
}
