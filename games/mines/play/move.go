package play

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/games/mines/generate"
	"github.com/cellar-games/cellar/games/mines/solver"
)

// A Click is a move that is yet to be played.
type Click struct {
	Kind mines.Kind
	At   mines.Point
	Made time.Time // see [mines.Game.PlayLate]; the zero time means now
}

// An Effect is what a click did.
type Effect struct {
	Opened  int // how many cells
	Flagged int // how many cells [mines.FlagAround] flagged

	// Unjudged is set when a position in fair mode was too tangled for the solver,
	// so that the click was played on the mines as they lay.
	Unjudged bool
}

// Play makes a move by the rules of the game's mode. The first cell to open
// deals the mines, and in fair mode each later one may move them.
//
// It fails, and changes nothing, if the cell is off the board or the context
// ends, or with [generate.ErrNotFound].
func (g *Game) Play(ctx context.Context, click Click, clock func() time.Time, random *rand.Rand) (Effect, error) {
	var effect Effect
	now := clock()
	if click.Made.IsZero() {
		click.Made = now
	}
	targets := g.Targets(click.Kind, click.At)
	if len(targets) > 0 && g.Layout() == nil {
		if err := g.deal(ctx, click.At, random); err != nil {
			return effect, err
		}
		now = clock() // the search for a board is not the player's time
		click.Made = now
	} else if len(targets) > 0 && g.Mode == mines.Fair {
		err := g.makeFair(ctx, targets, random)
		effect.Unjudged = errors.Is(err, solver.ErrBudget) // refusing would leave the player with no move
		if err != nil && !effect.Unjudged {
			return effect, err
		}
	}

	openBefore, leftBefore := g.Opened(), g.MinesLeft()
	if err := g.PlayLate(click.Kind, click.At, click.Made, now); err != nil {
		return effect, err
	}
	effect.Opened = g.Opened() - openBefore
	if click.Kind == mines.FlagAround {
		effect.Flagged = leftBefore - g.MinesLeft()
	}
	g.Hint = NoHint
	g.markAssisted()
	return effect, nil
}

// NeedsSolver reports whether playing a click runs the solver, which can take a second or two.
func (g *Game) NeedsSolver(click Click) bool {
	if len(g.Targets(click.Kind, click.At)) == 0 {
		return false
	}
	if g.Layout() == nil {
		return g.Mode == mines.NoGuess
	}
	return g.Mode == mines.Fair
}

// deal lays the mines around the first click.
func (g *Game) deal(ctx context.Context, first mines.Point, random *rand.Rand) error {
	if g.Mode != mines.NoGuess {
		return g.Lay(mines.RandomLayout(g.Size, first, true, random))
	}
	grade, err := generate.ParseGrade(g.Grade)
	if err != nil {
		return err
	}
	layout, _, err := generate.NoGuess(ctx, g.Size, first, grade, random)
	if err != nil {
		return err
	}
	return g.Lay(layout)
}

// makeFair moves the mines, if need be, so that a forced guess is safe and a needless one fatal.
func (g *Game) makeFair(ctx context.Context, targets []mines.Point, random *rand.Rand) error {
	layout, err := generate.Fair(ctx, g.Layout(), g.View(), targets, random)
	if err != nil {
		return err
	}
	return g.Lay(layout)
}

// KindToMark gives the move that turns a cell into want, which is
// [mines.Covered], [mines.Flagged] or [mines.Questioned]. It is false if the cell
// is so already, or has no flag to turn into a question mark. On an open cell the
// move changes nothing, but counts as a click.
func KindToMark(cell, want mines.Cell) (mines.Kind, bool) {
	switch {
	case cell == want, cell == mines.Covered && want == mines.Questioned:
		return 0, false
	case want == mines.Questioned, cell == mines.Questioned && want == mines.Covered:
		return mines.Mark, true
	}
	return mines.Flag, true
}
