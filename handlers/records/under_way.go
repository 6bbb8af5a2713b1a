package records

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/games/mines/play"
	"github.com/cellar-games/cellar/games/mines/solver"
	"github.com/cellar-games/cellar/handlers/internal/dailyboard"
	"github.com/cellar-games/cellar/handlers/internal/minestable"
	"github.com/cellar-games/cellar/handlers/internal/racetable"
	"github.com/cellar-games/cellar/handlers/internal/random"
	"github.com/cellar-games/cellar/handlers/internal/results"
	"github.com/cellar-games/cellar/handlers/web"
	"github.com/cellar-games/cellar/internal/playerdata"
	"github.com/cellar-games/cellar/internal/store"
)

// A download shows a game under way as its player sees it, since its mines would
// spoil it. So a load cannot bring the same game back. The ordinary game goes on as
// practice, on new mines that fit its numbers. A daily attempt or a race belongs
// to its server, and a load leaves it alone.

// ordinaryTable is the table of package minesweeper.
var ordinaryTable = &minestable.Table{Path: "/mines", Record: "mines", Keeper: results.Keeper{}, Coached: true}

var ordinaryOrigins = []mines.Origin{mines.Dealt, mines.Repeated, mines.Imported, mines.Resumed}

func gamesUnderWay(r *web.Request) (games []playerdata.UnderWay) {
	if ordinary := minestable.Load(r, ordinaryTable).Game; ordinary.State() == mines.Playing {
		game := playerdata.UnderWayOf(ordinary.Game)
		game.ID = ordinary.FirstID() // which goes on record, even if a loss was undone
		games = append(games, game)
	}
	for _, attempt := range append([]*mines.Game{dailyboard.Load(r).Current()}, racetable.UnderWay(r.Session)...) {
		if attempt != nil && attempt.State() == mines.Playing {
			games = append(games, playerdata.UnderWayOf(attempt))
		}
	}
	return games
}

// gameToResume returns the file's ordinary game with new mines. It is nil if there is
// none, if it has ended here since, or if its position is too tangled to deal mines for.
func (l *loader) gameToResume(underWay []playerdata.UnderWay) (*play.Game, error) {
	i := slices.IndexFunc(underWay, func(game playerdata.UnderWay) bool {
		origin, _ := mines.ParseOrigin(game.Origin) // the reader has checked it
		return slices.Contains(ordinaryOrigins, origin)
	})
	if i < 0 {
		return nil, nil
	}
	saved := underWay[i]
	// An id of its own lets the real game's result be loaded later. It is the same at
	// each load, so that the practice is not offered twice.
	id := fmt.Sprintf("%X", sha256.Sum256([]byte("resumed "+saved.ID)))[:16]
	for _, known := range []string{saved.ID, id} {
		_, err := l.r.Site.Store.Game(l.r.Context(), results.ReplayID(l.player, known))
		if !errors.Is(err, store.ErrNotFound) {
			return nil, err
		}
	}
	view, err := saved.View()
	if err != nil {
		return nil, web.Invalid(err)
	}
	var game *play.Game
	err = l.r.Solve(func(ctx context.Context) (err error) {
		game, err = play.Redeal(ctx, id, view, random.New(), l.r.Arrived)
		return err
	})
	switch {
	case errors.Is(err, solver.ErrBudget):
		return nil, nil
	case errors.Is(err, solver.ErrImpossible):
		return nil, web.Invalid(fmt.Errorf("the game under way: %w", err))
	}
	return game, err
}

// resume puts a game on the ordinary table, inside an update, unless one is being played there.
func resume(r *web.Request, game *play.Game) (resumed bool, err error) {
	state := minestable.Load(r, ordinaryTable)
	if game == nil || state.Game.State() == mines.Playing {
		return false, nil
	}
	return true, state.ReplaceWith(r, game)
}
