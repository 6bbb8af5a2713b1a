package universes

import (
	"context"
	"errors"
	"math"
	"math/big"
	"sync/atomic"
	"time"

	"github.com/cellar-games/cellar/games/life"
	"github.com/cellar-games/cellar/games/life/workbench"
	"github.com/cellar-games/cellar/internal/work"
)

const (
	// A run starts with a short spell that needs no turn, so an ordinary frame
	// never waits behind a long jump. After that it queues for each spell.
	freeSpell = 2 * time.Millisecond
	turnSpell = 25 * time.Millisecond

	untilDone = time.Duration(math.MaxInt64)

	// A run is promised four times the memory it holds, and at least this.
	// Spells are short, so the promise keeps ahead of the fastest growth.
	leastAllowance = 8 << 20
)

// An engine is an entry's universe, used by one run at a time.
type engine struct {
	free  chan struct{} // a lock that a context can stop waiting for
	bytes atomic.Int64

	universe *life.Universe
	// at is where the universe is. Its own count of generations only ever rises,
	// so that going back in time keeps all that its engines have learnt.
	at workbench.Snapshot
}

// Run advances a snapshot towards a generation, for at most about budget of the
// processor's time. It returns and remembers what it reached, even with an
// error, and says how much time that took.
func (l *Lease) Run(ctx context.Context, from workbench.Snapshot, to *big.Int, budget time.Duration) (workbench.Snapshot, time.Duration, error) {
	e := &l.entry.engine
	select {
	case e.free <- struct{}{}:
		defer func() { <-e.free }()
	case <-ctx.Done():
		return from, 0, ctx.Err()
	}
	e.load(from)
	left := new(big.Int).Sub(to, from.Generation)
	goal := new(big.Int).Add(e.universe.Generation(), left)

	var spent time.Duration
	var err error
	for least := int64(leastAllowance); err == nil && left.Sign() > 0 && spent < budget; {
		wanted := min(max(least, 4*e.universe.MemoryUsed()), l.Ceiling())
		var allowance int64
		if allowance, err = l.allow(wanted); err != nil {
			break
		}
		var took time.Duration
		took, err = l.spell(ctx, left, spent == 0)
		spent += max(took, 1)
		left.Sub(goal, e.universe.Generation())
		switch {
		case !errors.Is(err, life.ErrMemory):
		case allowance < wanted:
			err = work.ErrMemory // it is the server that is short, not this universe
		case allowance < l.Ceiling():
			least, err = 2*allowance, nil
		}
	}

	if reached := new(big.Int).Sub(to, left); reached.Cmp(from.Generation) > 0 {
		e.at = workbench.Snapshot{Moment: from.At(reached), Cells: e.universe.Cells()}
		l.Remember(e.at)
	}
	e.bytes.Store(e.universe.MemoryUsed())
	if errors.Is(err, life.ErrMemory) || errors.Is(err, work.ErrMemory) {
		e.universe = nil // what is left to do with the pattern needs the room more
		e.bytes.Store(0)
	}
	return e.at, spent, err
}

// load brings the universe to a snapshot, keeping its engines if they fit.
func (e *engine) load(to workbench.Snapshot) {
	switch {
	case e.universe == nil || e.at.Rule != to.Rule ||
		to.Rule.Alternates() && e.universe.Generation().Bit(0) != to.Generation.Bit(0):
		e.universe = life.New(to.Cells, to.Rule, to.Generation, life.Options{})
	case !e.at.Equal(to.Moment):
		e.universe.SetCells(to.Cells)
	}
	e.at = to
}

// Ceiling is the most memory that one universe may use.
func (l *Lease) Ceiling() int64 { return l.cache.pools.Memory.Ceiling() / 2 }

// allow reserves the memory for a spell: what it wants, or as much as there is.
func (l *Lease) allow(wanted int64) (int64, error) {
	e := &l.entry.engine
	used := e.universe.MemoryUsed()
	for allowance := wanted; ; allowance = used + (allowance-used)/4 {
		e.bytes.Store(max(allowance, used))
		reserve := l.cache.pools.Memory.Reserve
		if allowance > leastAllowance {
			reserve = l.cache.pools.Memory.ReserveForLong
		}
		err := l.entry.account(reserve)
		if err == nil {
			e.universe.SetOptions(life.Options{Threads: l.cache.pools.Threads, Memory: allowance})
		}
		if err == nil || allowance-used < 1<<20 {
			return allowance, err
		}
	}
}

// TakeTurns lets work that runs universes of its own share the processor as
// runs do. It calls yield every few milliseconds, and done at its end.
func (l *Lease) TakeTurns(ctx context.Context) (yield, done func()) {
	holding, until := false, time.Now().Add(freeSpell)
	done = func() {
		if holding {
			<-l.cache.turns
			holding = false
		}
	}
	return func() {
		if time.Now().Before(until) {
			return
		}
		done()
		select {
		case l.cache.turns <- struct{}{}:
			holding, until = true, time.Now().Add(turnSpell)
		case <-ctx.Done():
		}
	}, done
}

// spell runs the universe for a few milliseconds.
func (l *Lease) spell(ctx context.Context, by *big.Int, first bool) (time.Duration, error) {
	length := freeSpell
	if !first {
		select {
		case l.cache.turns <- struct{}{}:
			defer func() { <-l.cache.turns }()
		case <-ctx.Done():
			return 0, ctx.Err()
		}
		length = turnSpell
	}
	start := time.Now()
	brief, cancel := context.WithTimeout(ctx, length)
	defer cancel()
	err := l.entry.engine.universe.Advance(brief, by)
	if errors.Is(err, context.DeadlineExceeded) {
		err = ctx.Err()
	}
	return time.Since(start), err
}
