package races

import (
	"net/http"
	"slices"

	"github.com/cellar-games/cellar/games/mines/race"
	"github.com/cellar-games/cellar/handlers/internal/racetable"
	"github.com/cellar-games/cellar/handlers/web"
	"github.com/cellar-games/cellar/internal/store"
)

// end closes the race early, so that one player who has walked away does not keep the replays hidden.
func end(r *web.Request, s *racetable.Standings) error {
	if !s.IsMaker {
		return web.Refuse(http.StatusForbidden, "only the maker of a race can end it")
	}
	r.Session.Also(store.CloseRace(s.Race.ID, r.Arrived.UnixMilli()))
	return nil
}

// remove takes a player out of the race or, with removed=off, lets them back in.
func remove(r *web.Request, s *racetable.Standings) (err error) {
	if !s.IsMaker {
		return web.Refuse(http.StatusForbidden, "only the maker of a race can remove a player")
	}
	removed := true
	if r.Has("removed") {
		removed, err = r.Switch("removed")
		if err != nil {
			return err
		}
	}
	racers := slices.Concat(s.Ranked, s.Removed)
	i := slices.IndexFunc(racers, func(racer store.Racer) bool { return racer.ID == r.Field("racer") })
	if i < 0 {
		return web.Refuse(http.StatusUnprocessableEntity, "that player is not in this race")
	}
	if !removed && s.Phase == race.Over && racers[i].Outcome == "" {
		return web.Refuse(http.StatusUnprocessableEntity, "this race is over and its mines are on show, so that player cannot play on")
	}
	if s.Phase == race.Over {
		// With no player left it would be open again, though its mines have been on show.
		r.Session.Also(store.CloseRace(s.Race.ID, r.Arrived.UnixMilli()))
	}
	r.Session.Also(store.SetRacerRemoved(s.Race.ID, racers[i].ID, removed))
	return nil
}
