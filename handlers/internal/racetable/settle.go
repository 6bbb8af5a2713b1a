package racetable

import (
	"slices"
	"strings"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/handlers/internal/minestable"
	"github.com/cellar-games/cellar/handlers/internal/results"
	"github.com/cellar-games/cellar/handlers/session"
	"github.com/cellar-games/cellar/handlers/web"
	"github.com/cellar-games/cellar/internal/store"
)

// gamesIn returns the games of races that a session holds, by the names of their
// records. One that cannot be read is nil.
func gamesIn(visitor *session.Session) map[string]*mines.Game {
	games := map[string]*mines.Game{}
	for _, name := range visitor.Names() {
		if strings.HasPrefix(name, recordPrefix) {
			games[name] = minestable.StoredIn(visitor, &minestable.Table{Record: name})
		}
	}
	return games
}

func isUnderWay(game *mines.Game) bool { return game != nil && !game.State().Over() }

// UnderWay lists the session's unfinished games in races, in the order in which they began.
func UnderWay(visitor *session.Session) []*mines.Game {
	var games []*mines.Game
	for _, game := range gamesIn(visitor) {
		if isUnderWay(game) {
			games = append(games, game)
		}
	}
	slices.SortFunc(games, func(a, b *mines.Game) int { return a.Started().Compare(b.Started()) })
	return games
}

// unplayable lists the session's unfinished games that cannot go on: their race has
// closed or gone, or a merge has kept another attempt at it.
//
// A stored game's mines are in the player's download. So a game is left out for as
// long as the player is still racing on its board.
func unplayable(r *web.Request) (ended []*mines.Game, err error) {
	games := UnderWay(r.Session)
	if len(games) == 0 {
		return nil, nil
	}
	open, err := r.Site.Store.UnfinishedRacers(r.Context(), r.Session.Player(), r.Arrived.UnixMilli())
	if err != nil {
		return nil, err
	}
	for _, game := range games {
		if slices.ContainsFunc(open, func(racer store.Racer) bool { return racer.ID == game.ID }) {
			continue
		}
		hidden, err := Hides(r, r.Session.Player(), game)
		if err != nil {
			return nil, err
		}
		if !hidden {
			ended = append(ended, game)
		}
	}
	return ended, nil
}

// Tidy takes the games that are no longer played out of the session, inside an
// update. An unfinished one is stored as abandoned.
func Tidy(r *web.Request) error {
	for name, game := range gamesIn(r.Session) {
		if !isUnderWay(game) {
			r.Session.Remove(name)
		}
	}
	games, err := unplayable(r)
	if err != nil {
		return err
	}
	for _, game := range games {
		if err := (results.Keeper{}).Keep(r, game); err != nil {
			return err
		}
		row := results.Row(r.Session.Player(), game)
		r.Session.Also(store.SetRacerReplay(row.Player, game.ID, row.Replay))
		r.Session.Remove(recordPrefix + game.ID)
	}
	return nil
}

// Settle is [Tidy] for a page that shows results, and must be called outside an
// update. It changes the session only if there is a game to store.
func Settle(r *web.Request) {
	// Should this fail, the page can still be shown, and the next one tries again.
	if games, err := unplayable(r); err == nil && len(games) > 0 {
		_ = r.Update(Tidy)
	}
}
