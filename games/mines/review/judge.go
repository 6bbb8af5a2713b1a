package review

import (
	"context"
	"errors"
	"slices"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/games/mines/solver"
)

// Judge gives the class and odds of one move, made on a game as it stands.
func Judge(ctx context.Context, before *mines.Game, move mines.Move) (Step, error) {
	return (&judge{ctx: ctx, budget: DefaultBudget}).step(before, move)
}

type judge struct {
	ctx    context.Context
	budget int

	latest *solver.Analysis // of this position or an earlier one; may be nil
	opened int              // how many cells were open then
}

func (j *judge) step(before *mines.Game, move mines.Move) (step Step, err error) {
	step.Move = move
	cell, targets := before.View().At(move.At), before.Targets(move.Kind, move.At)
	marking := (move.Kind == mines.Flag || move.Kind == mines.Mark) && !cell.IsOpen()
	switch {
	case cameWithBoard(before, move):
		step.Class = Given
	case marking && (cell == mines.Flagged || cell == mines.Questioned && move.Kind == mines.Mark):
		step.Class = Unflag
	case marking:
		step.Class, step.Odds, err = j.flag(before, move.At)
	case move.Kind == mines.FlagAround && len(before.View().MinesAround(move.At)) > 0:
		step.Class, step.Odds = ProvenFlag, 1
	case len(targets) == 0:
		step.Class = Wasted
	case before.State() == mines.Ready && isSafeStart(before, move.At):
		step.Class = FirstClick
	case before.State() == mines.Ready && before.Start != nil && *before.Start != move.At:
		step.Class, step.Odds = NeedlessGuess, float64(before.Size.Mines)/float64(before.Size.Area()-1)
	default:
		step.Class, step.Odds, err = j.dig(before, move, targets)
		if before.Mode == mines.Fair && step.Class.IsRisk() {
			step.Odds = fairOdds(before, targets)
		}
	}
	if errors.Is(err, solver.ErrBudget) {
		return Step{Move: move, Class: Unjudged}, nil
	}
	return step, err
}

// cameWithBoard reports whether a move only sets up an imported board. A file's
// flags, which are all right, and then its open cells are recorded as moves at
// time 0. The first cell to open looks the same whoever chose it, and is left
// to count as the first click. A resumed game has every earlier move at time 0.
func cameWithBoard(game *mines.Game, move mines.Move) bool {
	if game.Origin == mines.Resumed {
		return move.Time == 0 && !slices.ContainsFunc(game.Targets(move.Kind, move.At), game.Layout().IsMine)
	}
	if game.Origin != mines.Imported || move.Time != 0 || game.View().At(move.At) != mines.Covered {
		return false
	}
	if game.State() == mines.Ready {
		return move.Kind == mines.Flag && game.Layout().IsMine(move.At)
	}
	return move.Kind == mines.Open && !game.Layout().IsMine(move.At)
}

// isSafeStart reports whether a first click here was safe before any number showed.
func isSafeStart(game *mines.Game, at mines.Point) bool {
	return (game.Start == nil || *game.Start == at) && !game.Layout().IsMine(at)
}

// fairOdds is the risk of a guess in fair mode, where the rules decide and chance does not.
func fairOdds(game *mines.Game, targets []mines.Point) float64 {
	if slices.ContainsFunc(targets, game.Layout().IsMine) {
		return 1
	}
	return 0
}

func (j *judge) dig(before *mines.Game, move mines.Move, targets []mines.Point) (Class, float64, error) {
	if j.latest != nil && !slices.ContainsFunc(targets, func(p mines.Point) bool { return !j.latest.IsSafe(p) }) {
		return Certain, 0, nil
	}
	if err := j.analyse(before); err != nil {
		return 0, 0, err
	}
	var odds float64
	for _, p := range targets {
		odds = max(odds, j.latest.Odds(p))
	}
	switch {
	case odds == 0:
		return Certain, 0, nil
	case odds == 1, move.Kind == mines.Chord && j.touchesSafeFlag(before.View(), move.At):
		return Mistake, 1, nil
	case len(j.latest.Safe()) == 0:
		return ForcedGuess, odds, nil
	}
	var group []mines.Point
	err := j.withGrant(before, func(grant int) (err error) {
		group, err = solver.SealedGroup(j.ctx, before.View(), targets, grant)
		return err
	})
	if group == nil {
		return NeedlessGuess, odds, err
	}
	return ForcedGuess, odds, nil
}

// touchesSafeFlag reports whether a flag beside a number is provably wrong. A chord
// there is bound to open a mine, even if there is no telling which cell holds it.
func (j *judge) touchesSafeFlag(view mines.View, number mines.Point) bool {
	for p := range view.Neighbours(number) {
		if view.At(p) == mines.Flagged && j.latest.IsSafe(p) {
			return true
		}
	}
	return false
}

func (j *judge) flag(before *mines.Game, at mines.Point) (Class, float64, error) {
	if j.latest == nil || !j.latest.IsMine(at) {
		if err := j.analyse(before); err != nil {
			return 0, 0, err
		}
	}
	odds := j.latest.Odds(at)
	// Until it is proved, a cell in fair mode is neither safe nor a mine.
	settled := before.Mode != mines.Fair && before.Layout() != nil
	switch {
	case odds == 1:
		return ProvenFlag, odds, nil
	case odds == 0 || settled && !before.Layout().IsMine(at):
		return WrongFlag, odds, nil
	}
	return UnprovenFlag, odds, nil
}

const (
	// The solver does not say what it spent, so a position is charged all that it
	// is granted: little at first, and more only if that was too little.
	firstGrantPerCell = 50
	grantGrowth       = 8
	// maxGrant bounds the memory that one position takes, in bytes too.
	maxGrant = 32_000_000
)

// analyse brings latest up to date.
func (j *judge) analyse(game *mines.Game) error {
	if j.latest != nil && j.opened == game.Opened() {
		return nil
	}
	return j.withGrant(game, func(grant int) error {
		analysis, err := solver.Analyse(j.ctx, game.View(), grant)
		if err == nil {
			j.latest, j.opened = analysis, game.Opened()
		}
		return err
	})
}

// withGrant calls solve with ever more of the budget, until it has enough.
func (j *judge) withGrant(game *mines.Game, solve func(grant int) error) error {
	for grant := firstGrantPerCell * game.Size.Area(); grant <= min(j.budget, maxGrant); grant *= grantGrowth {
		j.budget -= grant
		if err := solve(grant); !errors.Is(err, solver.ErrBudget) {
			return err
		}
	}
	return solver.ErrBudget
}
