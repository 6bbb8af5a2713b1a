package minesweeper_test

import (
	"context"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/cellar-games/cellar/internal/e2e/browser"
	"github.com/cellar-games/cellar/internal/e2e/steps"
)

// clickAs makes a click that says when it happened, and which of a series it is,
// so that a double click does not depend on how fast the test runs.
func clickAs(tab *browser.Tab, at browser.Point, when time.Time, count int64) {
	for _, kind := range []input.DispatchMouseEventType{"mousePressed", "mouseReleased"} {
		tab.Do(chromedp.Func(func(ctx context.Context, target *chromedp.Target) error {
			_, err := cdp.Call(ctx, target, input.DispatchMouseEvent, input.DispatchMouseEventParams{
				Type: kind, X: at.X, Y: at.Y, Button: "left", ClickCount: count,
				Timestamp: input.TimeSinceEpoch(float64(when.UnixMilli()) / 1000),
			})
			return err
		}))
	}
	tab.Settle()
}

func wantRevision(t *testing.T, tab *browser.Tab, want string) {
	t.Helper()
	if got := tab.Attribute("#game [name=revision]", "value"); got != want {
		t.Errorf("the game is at revision %s, want %s", got, want)
	}
}

func TestADoubleClickOnWhatCoveredTheBoardDoesNotPlay(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		path        string
		width       int64
		menu, place string
	}{
		{"/daily", 1280, "", ".mines-field"}, // the covered board is part of Start
		{"/mines", 1280, ".levels summary", ".custom button"},
		{"/mines", 390, ".modes summary", "#face"}, // Classic lies over it
	} {
		tab, _ := steps.Visit(t, test.path, browser.Options{})
		tab.Do(chromedp.EmulateViewport(test.width, 800))
		if test.menu != "" {
			tab.Click(test.menu)
		}
		at := tab.Centre(test.place)
		first := time.Now()
		clickAs(tab, at, first, 1)
		tab.Wait(`document.elementFromPoint(%f, %f).closest("#game button")`, at.X, at.Y)
		clickAs(tab, at, first.Add(300*time.Millisecond), 2)
		wantRevision(t, tab, "1")
		clickAs(tab, at, first.Add(time.Second), 1)
		wantRevision(t, tab, "2")
	}
}

func TestADoubleClickOnALinkToTheBoardDoesNotPlay(t *testing.T) {
	t.Parallel()
	tab, _ := steps.Visit(t, "/mines", browser.Options{})
	at := tab.Centre(steps.MineCell(4, 4))
	clickAs(tab, at, time.Now(), 2) // its first half was on the page before
	wantRevision(t, tab, "0")
	clickAs(tab, at, time.Now(), 1)
	wantRevision(t, tab, "1")
}

func TestADoubleClickOnAModeStillSaysThatTheGameWasAbandoned(t *testing.T) {
	t.Parallel()
	tab, _ := steps.Visit(t, "/mines", browser.Options{})
	steps.OpenBoard(tab, "7x4:0,0,u1000048")
	at, first := tab.Centre("#mode-fair"), time.Now()
	clickAs(tab, at, first, 1)
	clickAs(tab, at, first.Add(300*time.Millisecond), 2)
	tab.WaitText("#status", "abandoned")
}
