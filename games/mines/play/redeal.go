package play

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/games/mines/notation"
	"github.com/cellar-games/cellar/games/mines/solver"
)

// Redeal returns a practice game that stands at a position whose mines are not known.
// They are drawn evenly from the layouts that fit its numbers, so every cell has the
// odds that it had.
func Redeal(ctx context.Context, id string, view mines.View, random *rand.Rand, now time.Time) (*Game, error) {
	open := slices.IndexFunc(view.Cells, mines.Cell.IsOpen)
	if open < 0 {
		return nil, fmt.Errorf("%w: no cell is open", solver.ErrImpossible)
	}
	layout, err := solver.Draw(ctx, view, view.Point(open), false, random, solver.DefaultBudget)
	if err != nil {
		return nil, err
	}
	game, err := mines.NewGame(mines.Description{}, layout)
	if err != nil {
		return nil, err
	}
	board := notation.Board{Layout: layout}
	for p := range view.Points() {
		if view.At(p).IsOpen() {
			board.Opened = append(board.Opened, p)
		} else if view.At(p) == mines.Flagged {
			board.Flagged = append(board.Flagged, p)
		}
	}
	if err := setUp(game, board, now); err != nil {
		return nil, err
	}
	return Resume(id, game, len(game.Moves()), now)
}
