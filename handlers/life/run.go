package life

import (
	"context"
	"math/big"
	"time"

	"github.com/cellar-games/cellar/games/life/workbench"
	"github.com/cellar-games/cellar/internal/universes"
)

// run advances the present cells towards a generation, without changing the bench.
func (b *bench) run(ctx context.Context, journey *universes.Journey, to *big.Int, budget time.Duration) ([]universes.Leg, error) {
	cells, err := b.Cells(ctx)
	if err != nil {
		return nil, err
	}
	return journey.Go(ctx, b.lease, workbench.Snapshot{Moment: b.Now(), Cells: cells}, to, budget)
}

// arrive moves the bench along some legs, and ends its job if they reach its goal.
func (b *bench) arrive(ctx context.Context, legs []universes.Leg) error {
	for _, leg := range legs {
		if b.Job != nil && leg.Generation.Cmp(b.Job.Target) > 0 {
			break
		}
		// Following compares each leg with the last, which must then be at hand.
		if b.Follow {
			b.lease.Remember(leg.Snapshot)
		}
		if err := b.Reach(ctx, leg.Snapshot, leg.Cost); err != nil {
			return err
		}
	}
	if b.Job == nil || b.Now().Generation.Cmp(b.Job.Target) < 0 {
		return nil
	}
	cells, err := b.Cells(ctx)
	if b.Job.Reveal {
		b.Reveal(cells)
	}
	b.Job = nil
	return err
}

// journey plans the run of a bench's job.
func (b *bench) journey() *universes.Journey {
	span := new(big.Int).Sub(b.Job.Target, b.Job.From)
	return &universes.Journey{Stride: universes.StrideFor(span), Penultimate: b.Newborns}
}
