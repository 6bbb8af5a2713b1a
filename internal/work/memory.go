package work

import (
	"errors"
	"sync"
)

// ErrMemory means that a reservation would pass the memory ceiling.
var ErrMemory = errors.New("the server has no memory to spare for this just now; try again in a moment")

// Memory is the ceiling that jobs and caches share. It counts what they say
// they will use, before they allocate it.
type Memory struct {
	ceiling int64

	mu       sync.Mutex
	reserved int64
	evict    func() bool
}

// Reserve takes bytes from the ceiling, evicting from the cache if need be, or
// returns ErrMemory. Calls of release after the first do nothing.
func (m *Memory) Reserve(bytes int64) (release func(), err error) {
	return m.reserveWithin(bytes, m.ceiling)
}

// ReserveForLong is [Memory.Reserve] for work that may last minutes, and leaves an eighth
// of the ceiling free. Otherwise two exploding patterns could leave none for anyone's Undo.
func (m *Memory) ReserveForLong(bytes int64) (release func(), err error) {
	return m.reserveWithin(bytes, m.ceiling-m.ceiling/8)
}

func (m *Memory) reserveWithin(bytes, limit int64) (release func(), err error) {
	for bytes <= limit {
		m.mu.Lock()
		fits, evict := m.reserved+bytes <= limit, m.evict
		if fits {
			m.reserved += bytes
		}
		m.mu.Unlock()
		if fits {
			return sync.OnceFunc(func() {
				m.mu.Lock()
				defer m.mu.Unlock()
				m.reserved -= bytes
			}), nil
		}
		if evict == nil || !evict() {
			break
		}
	}
	return nil, ErrMemory
}

// OnShortage registers the cache. Reserve calls evict to have it release one
// idle entry, until it returns false; so the cache must not hold its own lock
// while it reserves.
func (m *Memory) OnShortage(evict func() bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.evict = evict
}

// Ceiling returns the most that can be reserved.
func (m *Memory) Ceiling() int64 { return m.ceiling }

// Reserved returns how much is reserved now.
func (m *Memory) Reserved() int64 {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.reserved
}
