package records

import (
	"cmp"
	"net/http"

	"github.com/cellar-games/cellar/handlers/internal/dailyboard"
	"github.com/cellar-games/cellar/handlers/session"
	"github.com/cellar-games/cellar/handlers/web"
	"github.com/cellar-games/cellar/internal/store"
)

// These keep the merge, which is one transaction, too short to hold up other players.
const (
	maxMergedGames   = 2000
	maxMergedAnswers = 5000 // mistakes that have been answered as puzzles
)

const tooManyToMerge = "this browser has over %d %s of its own, too many to merge; download and delete its data, use the link, then load the download"

// lifeRecord is the session record of package life, whose blobs move with it.
const lifeRecord = "life"

// mergeSession adds what a browser has of its own to the session that it joins, r.Session.
func (h handler) mergeSession(r *web.Request, own *session.Session) error {
	if err := checkRoom(r, own); err != nil {
		return err
	}
	joined := r.Session
	if own.Player() != "" {
		duplicates, err := h.dropDuplicatePatterns(r, own.Player(), joined.Player())
		if err != nil {
			return err
		}
		joined.Also(duplicates...)
		joined.Also(store.MergePlayers(own.Player(), joined.Player()))
	}
	attempts, err := dailyboard.Merge(r, own)
	if err != nil {
		return err
	}
	joined.Also(attempts...)
	// A game under way, a Life board or settings are replaced only by others of their kind.
	for _, name := range own.Names() {
		if name == dailyboard.Table.Record || own.Get(name) == nil || joined.Get(name) != nil {
			continue
		}
		joined.Put(name, own.Get(name))
		if name == lifeRecord {
			joined.Also(store.MoveLifeHolds(own.Key(), joined.Key()))
		}
	}
	return nil
}

func checkRoom(r *web.Request, own *session.Session) error {
	here, errHere := holdingsOf(r, own.Player())
	coming, errComing := r.Site.Store.Devices(r.Context(), own.Key())
	present, errPresent := r.Site.Store.Devices(r.Context(), r.Session.Key())
	answers, errAnswers := r.Site.Store.CountSchedules(r.Context(), own.Player())
	if err := cmp.Or(errHere, errComing, errPresent, errAnswers); err != nil {
		return err
	}
	switch {
	case len(present)+max(len(coming), 1) > maxDevices:
		return errTooManyDevices
	case here.Games > maxMergedGames:
		return web.Refuse(http.StatusUnprocessableEntity, tooManyToMerge, maxMergedGames, "games")
	case answers > maxMergedAnswers:
		return web.Refuse(http.StatusUnprocessableEntity, tooManyToMerge, maxMergedAnswers, "answered mistakes")
	}
	return nil
}
