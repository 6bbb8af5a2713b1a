package solver

import (
	"context"
	"errors"

	"github.com/cellar-games/cellar/games/mines"
)

// ErrCleared says that there is nothing to open: every covered cell is a mine.
var ErrCleared = errors.New("every covered cell is a mine")

// A Reason says why a cell is the one to open next.
type Reason uint8

// The reasons. Only Certain is not a guess.
const (
	Certain     Reason = iota // it is provably safe
	Unavoidable               // nothing can ever decide it, so waiting only wastes what it would show
	Endgame                   // a search of every layout and every line of play says that it wins most often
	Promising                 // it has the best blend of being safe and making the next move safe
)

// A Choice is the cell to open next. A good guess need not have the lowest odds.
type Choice struct {
	At     mines.Point
	Odds   float64 // of a mine there
	Reason Reason
}

// Best chooses the cell to open next: a provably safe one if there is any, or
// else the best guess. It fails as [Analyse] does, or with [ErrCleared].
func Best(ctx context.Context, view mines.View, budget int) (Choice, error) {
	a, err := Analyse(ctx, view, budget)
	if err != nil {
		return Choice{}, err
	}
	best := Choice{Odds: 1}
	for p := range view.Points() {
		if !view.At(p).IsOpen() && a.Odds(p) < best.Odds {
			best = Choice{p, a.Odds(p), Promising}
		}
	}
	switch best.Odds {
	case 1:
		return Choice{}, ErrCleared
	case 0:
		best.Reason = Certain
	}
	return best, nil
}
