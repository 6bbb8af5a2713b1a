package workbench

import (
	"context"
	"math/big"
	"time"
)

// checkpointCost is how much running may pile up before the cells are stored.
// It bounds the wait after a restart, or on another instance.
const checkpointCost = 500 * time.Millisecond

// LastGeneration is 10^100. Each generation reached is kept in the record, so
// their length needs a bound.
var LastGeneration = new(big.Int).Exp(big.NewInt(10), big.NewInt(100), nil)

// ErrLastGeneration refuses to go past [LastGeneration].
var ErrLastGeneration = Refusal("that is too far: the last generation is 10^100")

// A Job is work that goes on after its request has been answered.
type Job struct {
	Task     Task     `json:"task"`
	From     *big.Int `json:"from"`               // the generation at which it began
	Target   *big.Int `json:"target,omitempty"`   // the generation to reach
	Searched *big.Int `json:"searched,omitempty"` // the generation that a search has looked up to
	Back     bool     `json:"back,omitempty"`     // it is replaying up to an earlier generation
	Reveal   bool     `json:"reveal,omitempty"`   // it ends by bringing the pattern into view
	Beat     int64    `json:"beat"`               // when a server last worked on it, in Unix seconds
}

// A Task is a kind of job.
type Task string

// The tasks. Their names are stored.
const (
	Running     Task = "run"
	Identifying Task = "identify"
	Settling    Task = "settle"
)

// Timeline returns the generation of the latest edit, and the furthest that
// has been reached since.
func (b *Bench) Timeline() (first, last *big.Int) {
	run, now := b.History[b.Done-1], b.Now().Generation
	if run.Kind != ran {
		return now, now
	}
	if run.Furthest != nil {
		now = run.Furthest
	}
	return b.moment(b.Done - 2).Generation, now
}

// Reach moves to a snapshot of the present line, which took cost to compute.
func (b *Bench) Reach(ctx context.Context, reached Snapshot, cost time.Duration) error {
	if reached.Equal(b.Now()) {
		return nil
	}
	if b.Follow {
		before, err := b.Cells(ctx)
		if err != nil {
			return err
		}
		b.View = b.View.Follow(before.Bounds(), reached.Cells.Bounds())
	}
	if b.History[b.Done-1].Kind != ran {
		b.push(change{Kind: ran, Label: "run", Generation: b.Now().Generation})
	}
	_, furthest := b.Timeline()
	b.History, b.trail = b.History[:b.Done], b.trail[:min(len(b.trail), b.Done-1)]
	run := &b.History[b.Done-1]
	run.Generation, run.Furthest = reached.Generation, nil
	if furthest.Cmp(reached.Generation) > 0 {
		run.Furthest = furthest
	}
	if run.Cost += cost; b.replayCost() >= checkpointCost+storingCost(run.Base) {
		if err := b.checkpoint(run, reached); err != nil {
			return err
		}
	}
	b.Plot.add(reached.Generation, reached.Cells)
	return b.trim(ctx)
}

// Checkpoint stores the present cells if they would take any time to replay.
func (b *Bench) Checkpoint(ctx context.Context) error {
	run := &b.History[b.Done-1]
	if run.Kind != ran || b.replayCost() < checkpointCost/8 {
		return nil
	}
	cells, err := b.Cells(ctx)
	if err != nil {
		return err
	}
	return b.checkpoint(run, Snapshot{b.Now(), cells})
}

// storingCost spaces out the checkpoints of a large pattern, so that running
// one writes at most about a megabyte a second.
func storingCost(last Blob) time.Duration { return time.Duration(last.Size) * time.Microsecond }

func (b *Bench) checkpoint(run *change, at Snapshot) error {
	blob, err := b.putCells(at.Cells)
	if err == nil {
		run.Base, run.SavedAt, run.Cost = blob, at.Generation, 0
	}
	return err
}

// replayCost adds up the running since the cells were last stored whole.
func (b *Bench) replayCost() (cost time.Duration) {
	for i := b.Done - 1; b.History[i].Kind != opened; i-- {
		if cost += b.History[i].Cost; b.History[i].SavedAt != nil {
			break
		}
	}
	return cost
}

// Approach moves, without running the rule, as near to a generation as it can
// without passing it. The caller runs the rest of the way.
func (b *Bench) Approach(ctx context.Context, generation *big.Int) error {
	if generation.Cmp(LastGeneration) > 0 {
		return ErrLastGeneration
	}
	switch first, _ := b.Timeline(); {
	case generation.Cmp(first) >= 0:
	case first.Sign() == 0:
		return Refusal("there is nothing before generation 0")
	default:
		return refuse("time goes back only to generation %v, where the pattern was last changed; Undo and Reset go further", first)
	}
	if generation.Cmp(b.Now().Generation) >= 0 {
		return nil
	}
	from, err := b.nearest(ctx, b.Done-1, generation)
	if err != nil {
		return err
	}
	if err := b.Reach(ctx, from, 0); err != nil {
		return err
	}
	// Behind its checkpoint, a run would be replayed from its very beginning.
	run := &b.History[b.Done-1]
	if run.SavedAt == nil || run.SavedAt.Cmp(from.Generation) <= 0 {
		return nil
	}
	if b.rewound() {
		run.Base, run.SavedAt, run.Cost = Blob{}, nil, 0
		return nil
	}
	return b.checkpoint(run, from)
}

// CanReset reports whether the pattern has run since it was opened.
func (b *Bench) CanReset() bool {
	last := b.Done - 1
	if b.rewound() {
		last--
	}
	return b.start(last) < last || b.History[b.origin(last)].Start != nil
}

// Reset returns to the pattern as it was before it first ran.
func (b *Bench) Reset(ctx context.Context) error {
	b.Halt()
	if !b.CanReset() {
		return nil
	}
	start := b.History[b.origin(b.Done-1)].Start
	if start == nil {
		flat, err := b.flatten(ctx, b.start(b.Done-1))
		if err != nil {
			return err
		}
		start = &flat
	}
	cells, err := b.replace(ctx, "reset", *start)
	b.Reveal(cells)
	return err
}

// A Speed is a place on the speed control, counted from the default.
type Speed int

// The ends of the speed control. At the fastest, steps double each frame.
const (
	Slowest Speed = -4
	Fastest Speed = 9
)

var paces = [Fastest - Slowest + 1]struct{ frames, generations int }{
	{1, 1}, {2, 1}, {4, 1}, {8, 1}, {15, 1}, {30, 1}, {60, 1}, {60, 2}, {60, 4},
	{32, 1 << 5}, {32, 1 << 8}, {32, 1 << 11}, {32, 1 << 15}, {10, 0},
}

// Pace returns the frames in a second and the generations in a frame, which
// are 0 when they double.
func (s Speed) Pace() (frames, generations int) {
	pace := paces[min(max(s, Slowest), Fastest)-Slowest]
	return pace.frames, pace.generations
}
