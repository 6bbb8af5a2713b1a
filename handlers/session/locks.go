package session

import (
	"context"
	"sync"

	"golang.org/x/sync/semaphore"
)

// tokenLocks holds a lock for each session in use, and none for the rest.
// Waiters go in the order they came.
type tokenLocks struct {
	mu   sync.Mutex
	held map[string]*tokenLock
}

type tokenLock struct {
	turn  *semaphore.Weighted
	users int
}

func (t *tokenLocks) lock(ctx context.Context, token string) (unlock func(), err error) {
	t.mu.Lock()
	lock := t.held[token]
	if lock == nil {
		if t.held == nil {
			t.held = map[string]*tokenLock{}
		}
		lock = &tokenLock{turn: semaphore.NewWeighted(1)}
		t.held[token] = lock
	}
	lock.users++
	t.mu.Unlock()

	leave := func() {
		t.mu.Lock()
		defer t.mu.Unlock()
		if lock.users--; lock.users == 0 {
			delete(t.held, token)
		}
	}
	if err := lock.turn.Acquire(ctx, 1); err != nil {
		leave()
		return nil, err
	}
	return func() { lock.turn.Release(1); leave() }, nil
}
