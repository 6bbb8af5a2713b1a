package minesweeper

import (
	"context"
	"errors"
	"math/rand/v2"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/games/mines/generate"
	"github.com/cellar-games/cellar/games/mines/solver"
	"github.com/cellar-games/cellar/handlers/web"
)

// newRandom is seeded from the runtime's generator, which cannot be predicted.
func newRandom() *rand.Rand { return rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64())) }

// deal lays the mines around the first click.
func deal(r *web.Request, game *mines.Game, first mines.Point) error {
	if game.Mode != mines.NoGuess {
		return game.Lay(mines.RandomLayout(game.Size, first, true, newRandom()))
	}
	grade, err := generate.ParseGrade(game.Grade)
	if err != nil {
		return err
	}
	return r.Solve(func(ctx context.Context) error {
		layout, _, err := generate.NoGuess(ctx, game.Size, first, grade, newRandom())
		if errors.Is(err, generate.ErrNotFound) {
			return web.Invalid(err)
		} else if err != nil {
			return err
		}
		return game.Lay(layout)
	})
}

// playFair moves the mines, if need be, so that a guess gets what it deserves.
func playFair(r *web.Request, game *mines.Game, targets []mines.Point) error {
	return r.Solve(func(ctx context.Context) error {
		layout, err := generate.Fair(ctx, game.Layout(), game.View(), targets, newRandom())
		if errors.Is(err, solver.ErrBudget) {
			// Refusing would leave the player with no move at all.
			r.Notify("This position is too tangled to judge, so that click was played by the classic rules.")
			return nil
		} else if err != nil {
			return err
		}
		return game.Lay(layout)
	})
}
