package insight

import (
	"context"
	"errors"
	"time"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/games/mines/coach"
	"github.com/cellar-games/cellar/games/mines/puzzle"
	"github.com/cellar-games/cellar/games/mines/review"
	"github.com/cellar-games/cellar/games/mines/solver"
)

const (
	// maxPause is the most that one pause counts for. The player may have left the room.
	maxPause = 30 * time.Second

	// maxProvedCells bounds the proofs sought in one game, each of which looks at the
	// whole board. An expert game needs a few dozen of the 2,000 that this allows.
	maxProvedCells = 1_000_000
)

// timePatterns charges the pause before each proven move to the simplest pattern
// that proves it.
//
// It keeps in mind what the player has worked out so far. A mine that a pattern
// once proved is known from then on, flagged or not, so the pattern is charged once.
// The other moves that the same pattern gives are not timed at all. Most moves need
// only one number, which their neighbours show; the coach is asked about the rest.
func timePatterns(ctx context.Context, game *mines.Game, steps review.Review) (map[puzzle.Topic]sample, error) {
	pauses := map[puzzle.Topic]sample{}
	known := knowledge{proved: map[mines.Point]bool{}, proofsLeft: maxProvedCells / game.Size.Area()}
	for before, move := range game.Replay() {
		step := steps[0]
		steps = steps[1:]
		var cell mines.Point
		switch step.Class {
		case review.Certain:
			cell = before.Targets(move.Kind, move.At)[0]
		case review.ProvenFlag:
			cell = move.At
			if move.Kind == mines.FlagAround {
				cell = before.View().MinesAround(move.At)[0]
			}
		default:
			continue
		}
		known.view = before.View()
		topic, err := known.topicOf(ctx, cell, step.Class == review.ProvenFlag)
		if err != nil {
			return nil, err
		}
		if topic != "" {
			pauses[topic] = pauses[topic].plus(sampleOf(min(step.Pause, maxPause).Milliseconds()))
		}
	}
	return pauses, nil
}

// knowledge is what a player has worked out in a game so far.
type knowledge struct {
	view       mines.View
	proved     map[mines.Point]bool // the cells that a pattern has settled: true for a mine
	proofsLeft int
}

// topicOf names what proves a certain cell. It is "" if an earlier pattern did, or
// if finding out is too much work.
func (k *knowledge) topicOf(ctx context.Context, cell mines.Point, mined bool) (puzzle.Topic, error) {
	_, settled := k.proved[cell]
	switch {
	case settled:
		return "", nil
	case mined && k.isObviousMine(cell), !mined && k.isObviouslySafe(cell):
		return puzzle.OneNumber, nil
	case k.proofsLeft == 0:
		return "", nil
	}
	k.proofsLeft--
	proof, err := coach.Prove(ctx, k.flagged(), cell)
	if errors.Is(err, solver.ErrBudget) {
		k.proofsLeft = 0 // the next position is likely to be as tangled
		return "", nil
	}
	for _, p := range proof.Safe {
		k.proved[p] = false
	}
	for _, p := range proof.Mines {
		k.proved[p] = true
	}
	return puzzle.TopicOf(proof), err
}

// flagged returns the view with flags on the mines that patterns have proved, and on no others.
func (k *knowledge) flagged() mines.View {
	view := k.view.Clone()
	for i, cell := range view.Cells {
		view.Cells[i] = min(cell, mines.Covered)
	}
	for p, mined := range k.proved {
		if mined {
			view.Cells[view.Index(p)] = mines.Flagged
		}
	}
	return view
}

// isObviousMine reports whether a number beside the cell touches just as many covered cells.
func (k *knowledge) isObviousMine(cell mines.Point) bool {
	return k.touchesNumberOf(cell, func(mines.Point) bool { return true })
}

// isObviouslySafe reports whether a number beside the cell has all its mines.
func (k *knowledge) isObviouslySafe(cell mines.Point) bool {
	return k.touchesNumberOf(cell, func(p mines.Point) bool { return k.proved[p] || k.isObviousMine(p) })
}

// touchesNumberOf reports whether a number beside the cell equals the count of
// its own covered neighbours that pass a test.
func (k *knowledge) touchesNumberOf(cell mines.Point, passes func(mines.Point) bool) bool {
	for number := range k.view.Neighbours(cell) {
		if !k.view.At(number).IsOpen() {
			continue
		}
		var count mines.Cell
		for p := range k.view.Neighbours(number) {
			if !k.view.At(p).IsOpen() && passes(p) {
				count++
			}
		}
		if count == k.view.At(number) {
			return true
		}
	}
	return false
}
