// Package sitetest runs the whole site over HTTP for tests, on a real database.
package sitetest

import (
	"log/slog"
	"net/http/httptest"
	"testing"

	"github.com/cellar-games/cellar/handlers"
	"github.com/cellar-games/cellar/internal/store/storetest"
	"github.com/cellar-games/cellar/internal/work"
)

// Start serves the site until the test ends, and returns its address with the
// base path. What config leaves out gets a default, the store a new SQLite.
func Start(t testing.TB, config handlers.Config) string {
	t.Helper()
	if config.Store == nil {
		config.Store = storetest.Open(t)
	}
	if config.Work == nil {
		config.Work = work.New(Limits())
	}
	if config.Logger == nil {
		config.Logger = slog.New(slog.NewTextHandler(t.Output(), nil))
	}
	site, err := handlers.New(t.Context(), config)
	if err != nil {
		t.Fatal(err)
	}
	server := httptest.NewServer(site)
	t.Cleanup(server.Close)
	return server.URL + config.BasePath
}

// Limits are a server's defaults, with so much time for a short job that a busy
// machine cannot change its answer.
func Limits() work.Limits {
	limits := work.DefaultLimits()
	limits.ShortTime = limits.LongTime
	return limits
}
