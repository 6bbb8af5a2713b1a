// Package storetest opens real, empty databases for tests.
package storetest

import (
	"testing"

	"github.com/cellar-games/cellar/internal/store"
)

// Open returns an SQLite store in a temporary folder.
func Open(t testing.TB) *store.Store {
	t.Helper()
	return OpenConfig(t, store.Config{DataDir: t.TempDir()})
}

// OpenConfig opens a store that is closed when the test ends.
func OpenConfig(t testing.TB, config store.Config) *store.Store {
	t.Helper()
	s, err := store.Open(t.Context(), config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := s.Close(); err != nil {
			t.Error(err)
		}
	})
	return s
}

// Each runs a test on SQLite and on PostgreSQL.
func Each(t *testing.T, test func(*testing.T, *store.Store)) {
	t.Helper()
	EachConfig(t, func(t *testing.T, config store.Config) { test(t, OpenConfig(t, config)) })
}

// EachConfig is Each for a test that opens the database itself.
func EachConfig(t *testing.T, test func(*testing.T, store.Config)) {
	t.Helper()
	t.Run("sqlite", func(t *testing.T) { test(t, store.Config{DataDir: t.TempDir()}) })
	t.Run("postgres", func(t *testing.T) { test(t, store.Config{URL: PostgresURL(t)}) })
}
