package e2e_test

import (
	"testing"

	"github.com/cellar-games/cellar/internal/e2e/browser"
)

func TestThemeIsKept(t *testing.T) {
	tab, _ := visit(t, "/settings", browser.Options{})
	tab.CheckAccessible()
	tab.Click(`[name=theme][value=dark]`)
	tab.WaitText("#settings-status", "Saved")
	tab.Visit("/settings")
	if got := browser.Eval[string](tab, `getComputedStyle(document.body).backgroundColor`); got != "rgb(23, 22, 19)" {
		t.Errorf("the background is %s, not the dark theme's", got)
	}
}

func TestNotFoundPage(t *testing.T) {
	tab, _ := visit(t, "/nowhere", browser.Options{ExpectRefusals: true})
	tab.WaitText("main", "nothing at this address")
	tab.CheckAccessible()
}
