// Package universes keeps Life's running universes in memory between requests,
// and shares the processor among them.
//
// Each visitor has an entry: one universe with its engines warm, and snapshots
// of where it has been. Both are filed by the moment that the visitor's session
// names, so an entry is never stale, whatever other instances have done. Entries
// count against the server's memory ceiling and are dropped, the longest unused
// first, when something else needs the room. That costs time and nothing else.
package universes

import (
	"container/list"
	"context"
	"runtime"
	"sync"
	"time"

	"github.com/cellar-games/cellar/internal/store"
	"github.com/cellar-games/cellar/internal/work"
)

const (
	// idleLife is how long an unused entry stays, so that an idle server shrinks.
	idleLife = 5 * time.Minute
	// entryOverhead is what an entry costs beyond its cells.
	entryOverhead = 8 << 10
)

// A Cache holds the entries of one server.
type Cache struct {
	store *store.Store
	pools *work.Pools
	turns chan struct{} // a token for each universe that may run at once

	mu      sync.Mutex
	entries map[string]*entry
	idle    list.List // of *entry, the longest unused first
}

type entry struct {
	key string

	// Guarded by the cache's lock.
	users int
	idle  *list.Element
	used  time.Time

	accounting sync.Mutex
	release    func() // gives back the memory reserved for it

	snapshots snapshots
	engine    engine
}

// New returns an empty cache, which tidies itself until ctx ends.
func New(ctx context.Context, db *store.Store, pools *work.Pools) *Cache {
	// However many universes run, they leave a core to everybody's clicks.
	turns := max(1, (runtime.GOMAXPROCS(0)-1)/pools.Threads)
	c := &Cache{store: db, pools: pools, turns: make(chan struct{}, turns), entries: map[string]*entry{}}
	pools.Memory.OnShortage(func() bool { return c.evict(0) })
	go func() {
		for tick := time.Tick(time.Minute); ctx.Err() == nil; {
			select {
			case <-ctx.Done():
			case <-tick:
				for c.evict(idleLife) {
				}
			}
		}
	}()
	return c
}

// Open returns the entry with this key, which stays in memory until it is
// closed. The key "" gives one that is not kept.
func (c *Cache) Open(key string) *Lease {
	c.mu.Lock()
	defer c.mu.Unlock()
	e := c.entries[key]
	if e == nil {
		e = &entry{key: key, release: func() {}}
		e.snapshots.budget = c.pools.Memory.Ceiling() / 16
		e.engine.free = make(chan struct{}, 1)
		if key != "" {
			c.entries[key] = e
		}
	}
	if e.users++; e.idle != nil {
		c.idle.Remove(e.idle)
		e.idle = nil
	}
	return &Lease{cache: c, entry: e}
}

// A reserver is one of the ways in which [work.Memory] gives out memory.
type reserver func(bytes int64) (release func(), err error)

// account replaces an entry's reservation with one of its present size.
func (e *entry) account(reserve reserver) error {
	e.accounting.Lock()
	defer e.accounting.Unlock()
	e.release()
	release, err := reserve(e.bytes())
	if err != nil {
		release = func() {}
	}
	e.release = release
	return err
}

func (c *Cache) close(e *entry) {
	fits := e.account(c.pools.Memory.Reserve) == nil
	c.mu.Lock()
	defer c.mu.Unlock()
	switch e.users--; {
	case e.users > 0:
	case fits && e.key != "":
		e.used, e.idle = time.Now(), c.idle.PushBack(e)
	default:
		delete(c.entries, e.key)
		e.release()
	}
}

// bytes counts what the entry holds, and the room promised to a run under way.
func (e *entry) bytes() int64 { return entryOverhead + e.snapshots.bytes() + e.engine.bytes.Load() }

// evict drops the entry longest unused, if that is for at least the time given.
func (c *Cache) evict(unused time.Duration) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	oldest := c.idle.Front()
	if oldest == nil || time.Since(oldest.Value.(*entry).used) < unused {
		return false
	}
	e := c.idle.Remove(oldest).(*entry)
	delete(c.entries, e.key)
	e.release()
	return true
}
