package universes

import (
	"context"
	"math/big"
	"time"

	"github.com/cellar-games/cellar/games/life/workbench"
)

// A Leg is a snapshot on the way to a generation, and the time it took to reach.
type Leg struct {
	workbench.Snapshot
	Cost time.Duration
}

// A Journey runs towards a generation in legs, so that a jump leaves a
// population plot and checkpoints behind it. It may be carried on in any number
// of calls of [Journey.Go], with a different start each time.
type Journey struct {
	// Stride is the generations in a leg, or nil to go in one. It grows if taking
	// snapshots proves slower than running.
	Stride *big.Int
	// Penultimate asks for a stop at the generation before the last, which shows
	// what cells are newborn.
	Penultimate bool

	unspent time.Duration // worked since the last leg, with no generation to show yet
}

// StrideFor returns a stride that cuts so many generations into at most 256
// legs. It is a power of two, which HashLife crosses in one step.
func StrideFor(generations *big.Int) *big.Int {
	return new(big.Int).Lsh(big.NewInt(1), uint(max(generations.BitLen()-8, 0)))
}

// Go runs for about budget at most, and returns the legs that it completed,
// even with an error.
func (j *Journey) Go(ctx context.Context, l *Lease, from workbench.Snapshot, to *big.Int, budget time.Duration) (legs []Leg, err error) {
	for start := time.Now(); err == nil && from.Generation.Cmp(to) < 0; {
		began := time.Now()
		if len(legs) > 0 && began.Sub(start) >= budget {
			break
		}
		goal := j.nextStop(from.Generation, to)
		var reached workbench.Snapshot
		var ran time.Duration
		reached, ran, err = l.Run(ctx, from, goal, max(budget-began.Sub(start), 1))
		if j.unspent += ran; !reached.Equal(from.Moment) {
			legs, from, j.unspent = append(legs, Leg{reached, j.unspent}), reached, 0
		}
		if reached.Generation.Cmp(goal) < 0 {
			break
		}
		if overhead := time.Since(began) - ran; j.Stride != nil && overhead > max(ran/4, time.Millisecond) {
			j.Stride = new(big.Int).Lsh(j.Stride, 1)
		}
	}
	return legs, err
}

func (j *Journey) nextStop(from, to *big.Int) *big.Int {
	if before := new(big.Int).Sub(to, big.NewInt(1)); j.Penultimate && from.Cmp(before) < 0 {
		to = before
	}
	if j.Stride != nil {
		if next := new(big.Int).Add(from, j.Stride); next.Cmp(to) < 0 {
			return next
		}
	}
	return to
}
