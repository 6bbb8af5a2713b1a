package results

import (
	"errors"
	"time"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/handlers/web"
	"github.com/cellar-games/cellar/internal/store"
	"github.com/cellar-games/cellar/templates"
)

// Standing gives the same answer before and after the game's result is committed.
func (Keeper) Standing(r *web.Request, game *mines.Game) (standing templates.MinesStanding, err error) {
	player := r.Session.Player()
	if player == "" {
		return standing, nil
	}
	var row store.Game // stays empty until the game is over
	pending := false   // the row is about to be committed
	if game.State().Over() {
		row = Row(player, game)
		// A game that came with a merge keeps the link it had.
		replay, err := r.Site.Store.StoredReplay(r.Context(), row)
		if errors.Is(err, store.ErrNotFound) {
			replay, pending = row.Replay, true
		} else if err != nil {
			return standing, err
		}
		standing.Replay = ReplayPath(replay)
		if CanRetry(game) {
			standing.Retry = replay
		}
		if CanChallenge(game) {
			standing.Challenge = replay
		}
	}
	category, err := rankedCategory(r, game, pending && row.Handicap == "")
	if err != nil || !IsTimed(category) {
		return standing, err
	}
	err = addBests(r, &standing, category, row)
	return standing, err
}

// rankedCategory is the game's own or, if its custom size is played often, that
// of its size. Pending says that the game counts, and is in no tally yet.
func rankedCategory(r *web.Request, game *mines.Game, pending bool) (store.Category, error) {
	category := categoryOf(game)
	if category.Level != store.CustomLevel {
		return category, nil
	}
	tally, err := r.Site.Store.Tally(r.Context(), r.Session.Player(), store.Category{Level: sizeName(game.Size), Mode: category.Mode})
	if pending {
		tally.Counted++
	}
	if tally.Counted < OftenPlayed {
		return category, err
	}
	return tally.Category, err
}

// otherBests are those beside the time, in the order in which one is named.
var otherBests = []struct {
	best  store.Best
	name  string
	fits  func(g store.Game) bool
	beats func(g, held store.Game) bool
}{
	{
		store.BestNoFlagTime, "time without flags",
		func(g store.Game) bool { return g.NoFlags },
		func(g, held store.Game) bool { return g.Milliseconds < held.Milliseconds },
	},
	{
		store.BestSpeed, "3BV/s",
		func(g store.Game) bool { return g.Milliseconds > 0 },
		func(g, held store.Game) bool { return statsOf(g).Speed() > statsOf(held).Speed() },
	},
	{
		store.BestEfficiency, "efficiency",
		func(store.Game) bool { return true },
		func(g, held store.Game) bool { return statsOf(g).Efficiency() > statsOf(held).Efficiency() },
	},
}

// addBests fills in the category's best time, and says which best the row sets.
func addBests(r *web.Request, standing *templates.MinesStanding, category store.Category, row store.Game) error {
	fastest, err := r.Site.Store.BestWins(r.Context(), r.Session.Player(), category, store.BestTime, 1)
	if err != nil {
		return err
	}
	if len(fastest) > 0 {
		standing.Best = time.Duration(fastest[0].Milliseconds) * time.Millisecond
	}
	if !row.IsRanked() {
		return nil
	}
	if len(fastest) == 0 || fastest[0].ID == row.ID || row.Milliseconds < fastest[0].Milliseconds {
		standing.Best, standing.PersonalBest = statsOf(row).Time, true
		return nil
	}
	for _, other := range otherBests {
		if !other.fits(row) {
			continue
		}
		held, err := r.Site.Store.BestWins(r.Context(), r.Session.Player(), category, other.best, 1)
		if err != nil {
			return err
		}
		if len(held) == 0 || held[0].ID == row.ID || other.beats(row, held[0]) {
			standing.OtherBest = other.name
			return nil
		}
	}
	return nil
}
