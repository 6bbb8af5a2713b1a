// Package work gives a budget to whatever a visitor can make expensive.
//
// Jobs take a slot in a bounded pool and run under a time limit. Each kind of
// work has a pool of its own, so that a hint never waits behind a Life jump.
// Waiting clients are served in turn. Large allocations count against one ceiling.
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
	LongJobs  int           // cores that run Life at once; and players' data being loaded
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
		Streams:   128,
		Uploads:   4,
	}
}

const (
	// streamBytes is what a stream holds while it is open: its frame, bench and buffers.
	streamBytes = 1 << 20
	// maxLifeJobs lets several classes jump at once, and still gives each jump a
	// turn on the processor every few seconds.
	maxLifeJobs = 256
)

// Pools are the budgets that all requests share.
type Pools struct {
	Short, Streams, Uploads *Pool
	// Rules has a slot for each rule file being compiled, which a short job may wait for.
	Rules *Pool
	// Animations has a slot for each GIF being drawn, which can take all of ShortTime.
	Animations *Pool
	// Loads has a slot for each player's data being loaded.
	Loads *Pool
	// Long has a slot for each Life jump or search under way, running or not.
	// LongTime is how long each may have the processor.
	Long     *Pool
	LongTime time.Duration
	// Turns has a slot for each core that may run Life or read replay files, and Frames for each that
	// may draw its frames. Both are held for milliseconds, through [Pool.Wait].
	Turns, Frames *Pool
	// Studies has the one slot in which stored games are searched for mistakes.
	Studies *Pool

	Memory *Memory
	// Threads is how many threads one job may use: half the cores, so that a
	// lone job leaves the rest to clicks.
	Threads int
}

// New returns empty pools.
func New(limits Limits) *Pools {
	cores := runtime.GOMAXPROCS(0)
	// Streams leave a quarter of the memory for the universes that they play.
	streams := min(limits.Streams, max(1, int(limits.Memory/4*3/streamBytes)))
	pools := &Pools{
		Short:    newPool(limits.ShortJobs, 3*time.Second, limits.ShortTime),
		Rules:    newPool(limits.ShortJobs, 3*time.Second, limits.ShortTime),
		Streams:  newPool(streams, 250*time.Millisecond, 0),
		Uploads:  newPool(limits.Uploads, 5*time.Second, 0),
		Loads:    newPool(limits.LongJobs, time.Second, limits.LongTime),
		Long:     newPool(maxLifeJobs, time.Second, 0),
		LongTime: limits.LongTime,
		Turns:    newCorePool(min(limits.LongJobs, cores-1)),
		Frames:   newCorePool(cores),
		Studies:  newCorePool(1),
		Memory:   &Memory{ceiling: limits.Memory},
		Threads:  max(1, cores/2),
	}
	// A class that presses one button together makes a long queue of quick jobs.
	pools.Short.maxWait = 15 * time.Second
	// Its GIFs are drawn one at a time, and the queue may stand still for all of ShortTime.
	pools.Animations = newPool(max(1, limits.ShortJobs/2), 15*time.Second, limits.ShortTime)
	pools.Animations.maxWait = 30 * time.Second
	pools.Streams.reserve = func() (func(), error) { return pools.Memory.Reserve(streamBytes) }
	return pools
}

// newCorePool returns a pool that one client may fill, since its slots soon come free.
func newCorePool(cores int) *Pool {
	pool := newPool(max(1, cores), 0, 0)
	pool.share = pool.slots
	return pool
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
