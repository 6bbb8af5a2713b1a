package site_test

import (
	"testing"
	"time"

	"github.com/cellar-games/cellar/internal/e2e/browser"
	"github.com/cellar-games/cellar/internal/e2e/steps"
)

func TestVisitWaitsForTheNewPageWhileTheOldRewritesItsAddress(t *testing.T) {
	t.Parallel()
	tab, _ := steps.Visit(t, "/settings", browser.Options{})
	tab.SetLatency(50 * time.Millisecond)
	// The rewrite has to come within a moment of the visit's start, so it gets many chances.
	for range 10 {
		browser.Eval[int](tab, `setInterval(() => history.replaceState(null, "", "?at=" + Date.now()))`)
		tab.Visit("/settings")
		if got := browser.Eval[string](tab, `location.search + document.readyState`); got != "complete" {
			t.Fatalf("Visit returned at %s", got)
		}
	}
}
