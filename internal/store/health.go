package store

import (
	"context"
	"time"
)

type failure struct {
	at  time.Time
	err error
}

// failureMemory is how long a lost change fails the health check, whose own
// change is so small that it may fit on a disk where a move does not.
const failureMemory = 3 * time.Second

// Check reports whether the store can take a change. It makes one, because a
// full disk still answers reads.
func (s *Store) Check(ctx context.Context) error {
	if last := s.failed.Load(); last != nil && time.Since(last.at) < failureMemory {
		return last.err
	}
	return s.db.transact(ctx, true, exec(`INSERT INTO health (id, checks) VALUES (1, 1)
			ON CONFLICT (id) DO UPDATE SET checks = health.checks + 1`))
}
