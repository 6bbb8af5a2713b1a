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
	tab.SetLatency(300 * time.Millisecond)
	browser.Eval[int](tab, `setInterval(() => history.replaceState(null, "", "?at=" + Date.now()), 60)`)
	tab.Visit("/records")
	if got := browser.Eval[string](tab, `location.pathname + " " + document.readyState`); got != "/games/records complete" {
		t.Errorf("Visit returned at %s", got)
	}
}
