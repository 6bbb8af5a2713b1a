// Package review goes through a game of Minesweeper and says, for each move,
// whether the player could have known it was right, and where the time went.
//
// A move is judged by the position before it, never by how it turned out. What
// is proved stays proved as more cells open, so one analysis by the solver
// vouches for all the moves that follow from it, and the next is made only when
// a move goes beyond that. An expert game takes a few dozen.
package review

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/games/mines/solver"
)

// A Class is what a move amounted to.
type Class uint8

// The classes of move.
const (
	FirstClick    Class = iota // safe by the rules, or the board's marked start
	Given                      // an imported board came with this cell open or flagged
	Certain                    // every cell it opened was provably safe
	ForcedGuess                // no cell was provably safe
	NeedlessGuess              // another cell was
	Mistake                    // it opened a provable mine
	ProvenFlag
	UnprovenFlag
	WrongFlag
	Unflag   // it took a flag or a question mark away
	Wasted   // it changed nothing
	Unjudged // the work budget ran out
)

// IsRisk reports whether the move opened a cell that could have been a mine.
func (c Class) IsRisk() bool { return c == ForcedGuess || c == NeedlessGuess || c == Mistake }

// A Step is a move and the judgement on it.
type Step struct {
	mines.Move
	Class  Class
	Odds   float64       // of a mine in the riskiest cell it opened, or under its flag
	Pause  time.Duration // since the move before
	Solved int           // the 3BV cleared once it was made
}

// A Review is a step for each move of a game.
type Review []Step

// DefaultBudget is, in the solver's steps, about a second's work: many times
// what an expert game takes.
const DefaultBudget = 1_000_000_000

// Of reviews a game. Moves that the budget does not reach are [Unjudged]; it
// fails only when the context ends.
func Of(ctx context.Context, game *mines.Game, budget int) (Review, error) {
	steps := make(Review, 0, len(game.Moves()))
	judge := judge{ctx: ctx, budget: budget}
	progress := newProgress(game.Layout())
	var previous time.Duration
	for before, move := range game.Replay() {
		if len(steps) > 0 {
			steps[len(steps)-1].Solved = progress.solved(before)
		}
		step, err := judge.step(before, move)
		if err != nil {
			return nil, err
		}
		step.Pause, previous = move.Time-previous, move.Time
		steps = append(steps, step)
	}
	if len(steps) > 0 {
		steps[len(steps)-1].Solved = progress.solved(game)
	}
	return steps, nil
}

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
	case len(targets) == 0:
		step.Class = Wasted
	case before.State() == mines.Ready && isSafeStart(before, move.At):
		step.Class = FirstClick
	default:
		step.Class, step.Odds, err = j.dig(before, targets)
	}
	if errors.Is(err, solver.ErrBudget) {
		return Step{Move: move, Class: Unjudged}, nil
	}
	return step, err
}

// cameWithBoard reports whether a move only sets up an imported board. A file's
// flags, which are all right, and then its open cells are recorded as moves at
// time 0. The first cell to open looks the same whoever chose it, and is left
// to count as the first click.
func cameWithBoard(game *mines.Game, move mines.Move) bool {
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

func (j *judge) dig(before *mines.Game, targets []mines.Point) (Class, float64, error) {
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
	case odds == 1:
		return Mistake, 1, nil
	case len(j.latest.Safe()) > 0:
		return NeedlessGuess, odds, nil
	}
	return ForcedGuess, odds, nil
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
	for grant := firstGrantPerCell * game.Size.Area(); grant <= min(j.budget, maxGrant); grant *= grantGrowth {
		j.budget -= grant
		analysis, err := solver.Analyse(j.ctx, game.View(), grant)
		if errors.Is(err, solver.ErrBudget) {
			continue
		}
		j.latest, j.opened = analysis, game.Opened()
		return err
	}
	return solver.ErrBudget
}

// Count is how many moves are of these classes.
func (r Review) Count(classes ...Class) (count int) {
	for _, step := range r {
		if slices.Contains(classes, step.Class) {
			count++
		}
	}
	return count
}

// Time adds up the pauses before the moves of these classes.
func (r Review) Time(classes ...Class) (total time.Duration) {
	for _, step := range r {
		if slices.Contains(classes, step.Class) {
			total += step.Pause
		}
	}
	return total
}

// Slowest gives the indexes of the n moves with the longest pauses, longest first.
func (r Review) Slowest(n int) []int {
	var slow []int
	for i, step := range r {
		if step.Pause > 0 {
			slow = append(slow, i)
		}
	}
	slices.SortStableFunc(slow, func(a, b int) int { return cmp.Compare(r[b].Pause, r[a].Pause) })
	return slow[:min(n, len(slow))]
}
