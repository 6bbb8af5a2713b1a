package races

import (
	"net/http"
	"slices"
	"time"

	"github.com/cellar-games/cellar/games/mines/race"
	"github.com/cellar-games/cellar/handlers/internal/racetable"
	"github.com/cellar-games/cellar/handlers/web"
	"github.com/cellar-games/cellar/internal/store"
)

const (
	// A maker whose page has not asked for the lobby for makerAwayAfter has left.
	makerAwayAfter = 20 * time.Second
	// noteMakerEvery keeps that to one write for many polls.
	noteMakerEvery = 4 * time.Second
)

// noteMaker records that the maker is in the lobby, if the visitor is the maker.
func noteMaker(r *web.Request, s *racetable.Standings) {
	if s.IsMaker && s.Phase == race.Lobby && r.Arrived.Sub(time.UnixMilli(s.Race.MakerSeen)) >= noteMakerEvery {
		// Should this fail, the next poll tries again.
		_ = r.Site.Store.Apply(r.Context(), store.NoteMaker(s.Race.ID, r.Arrived.UnixMilli()))
	}
}

// canCountDown is true for the maker and, once the maker has left, for those who have joined.
func canCountDown(r *web.Request, s *racetable.Standings) bool {
	makerLeft := s.Race.Maker == "" || r.Arrived.Sub(time.UnixMilli(s.Race.MakerSeen)) >= makerAwayAfter
	return s.IsMaker || makerLeft && s.Own != nil && !s.Own.Removed
}

// countDown sets the common start. If there is one already, it stands.
func countDown(r *web.Request, s *racetable.Standings) error {
	switch {
	case !s.Race.Together:
		return web.Refuse(http.StatusUnprocessableEntity, "this race has no countdown: each player starts in their own time")
	case s.Phase != race.Lobby:
		return nil
	case !canCountDown(r, s):
		return web.Refuse(http.StatusForbidden, "the maker of this race starts it; if they leave, any of its players can")
	case !slices.ContainsFunc(s.Ranked, func(racer store.Racer) bool { return !racer.Challenger }):
		return web.Refuse(http.StatusUnprocessableEntity, "nobody has joined yet")
	}
	now := r.Site.Now()
	schedule := race.ScheduleAfterCountdown(now)
	r.Session.Also(store.StartRace(s.Race.ID, now.UnixMilli(), schedule.Starts.UnixMilli(), schedule.Closes.UnixMilli()))
	return nil
}
