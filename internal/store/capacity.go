package store

import (
	"context"
	"sync/atomic"
)

// capacity enforces the cap on stored bytes. The database is measured now and
// then, which counts every table and every instance; between measurements,
// claims are added to the last figure.
type capacity struct {
	max  int64
	used atomic.Int64
}

func (c *capacity) claim(bytes int64) error {
	if used := c.used.Add(bytes); c.max > 0 && used > c.max {
		c.used.Add(-bytes)
		return ErrFull
	}
	return nil
}

// Claim counts bytes that are about to be stored against the cap, or returns
// ErrFull. Whatever a visitor can make large or many must claim its bytes.
func (s *Store) Claim(bytes int) error { return s.capacity.claim(int64(bytes)) }

// Measure brings the count of stored bytes up to date.
func (s *Store) Measure(ctx context.Context) error {
	size, err := s.db.size(ctx)
	if err == nil {
		s.capacity.used.Store(size)
	}
	return err
}

// Bytes returns the last measurement plus the claims made since.
func (s *Store) Bytes() int64 { return s.capacity.used.Load() }
