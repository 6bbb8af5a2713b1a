package e2e_test

import (
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/cellar-games/cellar/internal/e2e/browser"
	"github.com/cellar-games/cellar/internal/e2e/rig"
)

func TestThemeIsKept(t *testing.T) {
	tab, _ := visit(t, "/settings", browser.Options{})
	tab.Click(`[name=theme][value=dark]`)
	tab.WaitText("#settings-status", "Saved")
	tab.Visit("/settings")
	if got := browser.Eval[string](tab, `getComputedStyle(document.body).backgroundColor`); got != "rgb(23, 22, 19)" {
		t.Errorf("the background is %s, not the dark theme's", got)
	}
}

func TestSkipLinkLeadsPastTheControls(t *testing.T) {
	tab, _ := visit(t, "/", browser.Options{})
	for path, target := range map[string]string{
		"/mines": "[role=gridcell]", "/life": "#life-board", "/daily": "#start", "/settings": "#content",
	} {
		tab.Visit(path)
		tab.Settle()
		tab.Keys(kb.Tab + kb.Enter)
		tab.WaitFor(target + ":focus")
	}
}

func TestFirstVisitIsSmall(t *testing.T) {
	site := rig.Start(t).URL
	for _, path := range []string{"/mines", "/life"} {
		tab := browser.Open(t, site, browser.Options{})
		tab.Visit(path)
		tab.Settle()
		bytes := browser.Eval[int](tab, `performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0)`)
		t.Logf("%s transfers %d bytes", path, bytes)
		if bytes < 15_000 || bytes > 60_000 { // htmx alone is nearly the lower figure
			t.Errorf("%s transfers %d bytes, want under 60,000", path, bytes)
		}
	}
}
