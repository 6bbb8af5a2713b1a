// Package work gives a budget to whatever a visitor can make expensive.
//
// Jobs take a slot in a bounded pool and run under a time limit. Short and
// long jobs have pools of their own, so that a hint never waits behind a Life
// jump, and a plain click needs no slot at all. No client can hold every slot
// of a pool. Large allocations are reserved from one ceiling first.
package work

import (
	"context"
	"runtime"
	"time"
)

// Limits are the bounds of one server.
type Limits struct {
	Memory    int64         // bytes that jobs and caches may reserve together
	ShortJobs int           // odds, hints, no-guess boards, imports
	ShortTime time.Duration // for one short job
	LongJobs  int           // Life jumps and searches
	LongTime  time.Duration // for one long job
	Streams   int           // Life universes playing at once
	Uploads   int           // large request bodies in memory at once
}

// DefaultLimits suit a machine with two cores and 512 MB.
func DefaultLimits() Limits {
	return Limits{
		Memory:    192 << 20,
		ShortJobs: 4,
		ShortTime: 10 * time.Second,
		LongJobs:  4,
		LongTime:  2 * time.Minute,
		Streams:   96,
		Uploads:   4,
	}
}

// streamBytes is what a stream holds while it is open, mostly its compressor.
const streamBytes = 1 << 20

// Pools are the budgets that all requests share.
type Pools struct {
	Short, Long, Streams, Uploads *Pool
	Memory                        *Memory
	// Threads is how many threads one job may use: half the cores, so that a
	// lone job leaves the rest to clicks.
	Threads int
}

// New returns empty pools.
func New(limits Limits) *Pools {
	pools := &Pools{
		// Short jobs end soon, so a queue of them is worth waiting in.
		Short:   newPool(limits.ShortJobs, 3*time.Second, limits.ShortTime),
		Long:    newPool(limits.LongJobs, time.Second, limits.LongTime),
		Streams: newPool(limits.Streams, 250*time.Millisecond, 0),
		Uploads: newPool(limits.Uploads, 5*time.Second, 0),
		Memory:  &Memory{ceiling: limits.Memory},
		Threads: max(1, runtime.GOMAXPROCS(0)/2),
	}
	pools.Streams.reserve = func() (func(), error) { return pools.Memory.Reserve(streamBytes) }
	return pools
}

type clientKey struct{}

// WithClient names the client whose share the jobs started under ctx count against.
func WithClient(ctx context.Context, client string) context.Context {
	return context.WithValue(ctx, clientKey{}, client)
}

// Client returns the name given by WithClient, or "".
func Client(ctx context.Context) string {
	client, _ := ctx.Value(clientKey{}).(string)
	return client
}
