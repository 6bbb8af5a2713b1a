package life_test

import (
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"

	"github.com/cellar-games/cellar/games/life/quad"
	"github.com/cellar-games/cellar/internal/e2e/browser"
	"github.com/cellar-games/cellar/internal/e2e/rig"
)

// postUnseen changes the universe as another device would: the page hears nothing of it.
func (tab lifeTab) postUnseen(route, form string) {
	tab.t.Helper()
	browser.Eval[bool](tab.Tab, `fetch(%q, {method: "POST", body: new URLSearchParams(%q)}).then(r => r.ok || Promise.reject(r.status))`,
		tab.Site+"/life/"+route, form)
}

func TestLifeAPageThatIsBehindCatchesUpInsteadOfActing(t *testing.T) {
	t.Parallel()
	tab := openLife(t, rig.Start(t).URL, browser.Options{ExpectRefusals: true})
	tab.do("#life-step", "[href='#life-keep']")
	tab.postUnseen("toggle", "cell=9,9")
	tab.do("#life-share")
	tab.WaitText("#life-keep [data-refusal]", "Another tab")
	tab.expect("1", "6")
	tab.do("#life-share")
	tab.WaitText("#life-kept", "6 cells")
	tab.Keys(kb.Escape)

	tab.do("[href='#life-export']")
	tab.postUnseen("step", "")
	tab.do("a[data-format=rle]")
	tab.WaitText("#life-export [data-refusal]", "Another tab")
	tab.expect("2", "5")
	tab.Keys(kb.Escape)

	// The click means "draw", which the other device has done already.
	tab.postUnseen("toggle", "cell=6,6")
	tab.ClickAt(tab.place(6, 6))
	tab.expect("2", "6")
}

func TestLifeAPageCatchesUpWhenItComesBackIntoView(t *testing.T) {
	t.Parallel()
	tab := openLife(t, rig.Start(t).URL, browser.Options{})
	tab.do("#life-step")
	other := lifeTab{tab.Another(), t}
	other.Visit("/life")
	other.postUnseen("options", "speed=0")
	other.do(".life-entry[value=pulsar]", "[href='#life-keep']", "#life-share")
	browser.Eval[bool](tab.Tab, `dispatchEvent(new Event("focus"))`)
	tab.expect("0", "48")
	tab.WaitText("#life-kept", "Pulsar")
	tab.Wait(`document.getElementById("life-speed").value === "0"`)
}

// Any refusal fails this test, through the error that it leaves in the console.
func TestLifeAPageIsNeverBehindItselfOnASlowLine(t *testing.T) {
	t.Parallel()
	tab := openLife(t, rig.Start(t).URL, browser.Options{})
	tab.SetLatency(150 * time.Millisecond)
	twice := tab.place(8, 8)
	tab.ClickAt(twice)
	tab.ClickAt(twice)
	tab.expectCells(quad.Sketch(firstGlider))

	tab.do("#life-play")
	tab.waitPast("2")
	tab.Click("#life-out")
	tab.ClickAt(tab.place(-8, 4))
	tab.Click("#life-in")
	tab.Settle()
	tab.waitPast(tab.generation())
	tab.do("[href='#life-keep']")
	seen := tab.generation()
	tab.do("#life-keep .button:not([formaction], a)")
	tab.WaitText("#life-kept", "generation "+seen+" ")

	tab.do("#life-reset")
	tab.WaitText("#life-status", "very start")
	tab.WaitFor(`#life-window[data-population="6"]`)
	tab.do("#life-reset")
	tab.expectCells(quad.Sketch(firstGlider))
}

func TestLifeTabbingThroughALinkChangesNothing(t *testing.T) {
	t.Parallel()
	tab := openLife(t, rig.Start(t).URL, browser.Options{})
	tab.do(".life-entry[value=pulsar]", "[href='#life-keep']", "#life-share")
	link := strings.TrimPrefix(tab.Attribute("#life-link input", "value"), tab.Site)
	tab.postUnseen("open", "pattern=glider")
	tab.Visit(link)
	for !browser.Eval[bool](tab.Tab, `document.activeElement.id === "life-board"`) {
		tab.Keys(kb.Tab)
	}
	tab.WaitFor("#life-cursor")
	tab.Keys(kb.ArrowRight + "+")
	tab.WaitText("#life-status", "Zoom")
	tab.WaitText("#life-welcome", "A shared pattern")
	tab.Visit("/life")
	tab.expect("0", "5")
}

func TestLifeWithoutScriptDeleteAsksFirst(t *testing.T) {
	t.Parallel()
	tab := openLife(t, rig.Start(t).URL, browser.Options{NoScript: true})
	tab.Click("[href='#life-keep']")
	tab.Navigating(func() { tab.Click("#life-share") })
	tab.Click(".life-forget summary")
	tab.WaitText(".life-forget[open]", "and end its link?")
	tab.Navigating(func() { tab.Click(".life-forget button") })
	tab.WaitText("#life-status", "Deleted")
	tab.Wait(`!document.querySelector("#life-kept")`)
}

func TestLifeALargeStampIsDrawnWhereverItIsHeld(t *testing.T) {
	t.Parallel()
	tab := openLife(t, rig.Start(t).URL, browser.Options{})
	tab.do("button[data-tool=select]")
	tab.receive("paste", "x = 401, y = 1\n401o!")
	tab.WaitFor("#life-ghost")
	for _, x := range []int64{-15, 15} {
		tab.MoveTo(tab.place(x, 5))
		tab.Wait(`((cells, board, y) => cells.left <= board.left && cells.right >= board.right && Math.abs((cells.top + cells.bottom) / 2 - y) < 2)(
			document.querySelector("#life-ghost path").getBoundingClientRect(), document.querySelector("#life-board").getBoundingClientRect(), %v)`,
			tab.place(x, 5).Y)
	}
}
