// Package results stores the result of each Minesweeper game, and finds it again
// by its replay link. Every page that ends, lists or shows a game uses it.
package results

import (
	"errors"
	"net/http"
	"time"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/handlers/web"
	"github.com/cellar-games/cellar/internal/store"
	"github.com/cellar-games/cellar/templates"
)

var errNoGame = web.Refuse(http.StatusNotFound, "there is no such game; its player may have deleted it")

// Find returns the game behind a replay link, or a refusal.
func Find(r *web.Request, replay string) (store.Game, error) {
	if !IsReplayID(replay) {
		return store.Game{}, errNoGame
	}
	game, err := r.Site.Store.Game(r.Context(), replay)
	if errors.Is(err, store.ErrNotFound) {
		return game, errNoGame
	}
	return game, err
}

// View gives a stored game as lists show it.
func View(r *web.Request, game store.Game) templates.RecordedGame {
	view := templates.RecordedGame{
		Replay: ReplayPath(game.Replay), Finished: time.UnixMilli(game.Finished).In(r.Site.Zone),
		Outcome: game.Outcome, Handicap: game.Handicap, Stats: statsOf(game), QuickRestart: game.QuickRestart,
	}
	if game.Size != "" {
		view.Size = SizeNamed(game.Size)
	}
	return view
}

func statsOf(game store.Game) mines.Stats {
	return mines.Stats{
		Time:    time.Duration(game.Milliseconds) * time.Millisecond,
		ThreeBV: game.ThreeBV, Solved: game.Solved, Clicks: game.Clicks,
	}
}
