package life_test

import (
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/cellar-games/cellar/games/life/quad"
	"github.com/cellar-games/cellar/internal/e2e/browser"
	"github.com/cellar-games/cellar/internal/e2e/rig"
)

func TestEscapeInTheGoToFieldStopsAJump(t *testing.T) {
	t.Parallel()
	tab := openLife(t, rig.Start(t).URL, browser.Options{})
	tab.receive("paste", "x = 3, y = 3, rule = B34/S34:T200,200\n9o$obob5o$2o2b3obo$9o$o3bob3o$b5ob2o!")
	tab.Fill("#life-target", "1e18")
	tab.Keys(kb.Enter)
	tab.WaitText("#life-job", "Going to 10¹⁸")
	tab.expectFocus("#life-target")
	tab.Keys(kb.Escape)
	tab.finish()
}

func TestCutAndPasteWorkInsideThePageWhenTheClipboardRefuses(t *testing.T) {
	t.Parallel()
	tab := openLife(t, rig.Start(t).URL, browser.Options{})
	browser.Eval[bool](tab.Tab, `Boolean(document.execCommand = () => false)`)
	tab.Keys("ax", chromedp.ModifierCtrl)
	tab.expect("0", "0")
	tab.WaitText("#life-status", "only for pasting in this page")
	tab.receive("paste", "What the system's clipboard held before.")
	tab.MoveTo(tab.place(2, 2))
	tab.Keys(kb.Enter)
	tab.expectCells(quad.Sketch(firstGlider))

	// After a visit to another window, the page's copy still beats an empty clipboard.
	tab.do("#life-drop")
	browser.Eval[bool](tab.Tab, `dispatchEvent(new Event("blur"))`)
	tab.receive("paste", "")
	tab.WaitFor("#life-ghost")
}

func TestNothingHidesASelectionOnAPhone(t *testing.T) {
	t.Parallel()
	tab := openLife(t, rig.Start(t).URL, browser.Options{Phone: true})
	tab.do("#life-more summary", "[name=all]", "#life-more summary", "#life-more [formaction$='/identify']")
	tab.WaitText("#life-finding", "lider")
	for _, id := range []string{"life-selection-tools", "life-finding"} {
		tab.Wait(`((a, board) => a.bottom <= board.top + 1 || a.top >= board.bottom - 1)(
			document.getElementById(%q).getBoundingClientRect(), document.getElementById("life-board").getBoundingClientRect())`, id)
	}
	tab.do("#life-dismiss", "#life-deselect", "#life-step")
	tab.expect("1", "5")
}

// doubleClick clicks a control, and then whatever has taken its place, which it returns.
func (tab lifeTab) doubleClick(selector string) browser.Point {
	at := tab.Centre(selector)
	// The second press is made beforehand, so that its time is never too late on a busy machine.
	browser.Eval[bool](tab.Tab, `Boolean(window.second = ["pointerdown", "pointerup", "click"].map(type =>
		new PointerEvent(type, {bubbles: true, isPrimary: true, pointerId: 1, detail: 2, clientX: %v, clientY: %v})))`, at.X, at.Y)
	tab.do(selector)
	browser.Eval[bool](tab.Tab, `second.every(event => document.elementFromPoint(event.clientX, event.clientY).dispatchEvent(event))`)
	tab.Settle()
	return at
}

func TestADoubleClickOnAButtonThatGoesAwayDrawsNothing(t *testing.T) {
	t.Parallel()
	tab := openLife(t, rig.Start(t).URL, browser.Options{})
	tab.do("#life-more summary", "[name=all]")
	at := tab.doubleClick("#life-deselect")
	tab.do("#life-more summary")
	tab.doubleClick("#life-follow")
	tab.expectCells(quad.Sketch(firstGlider))

	tab.doubleClick(".life-extras [href='#life-help']")
	tab.WaitFor("#life-help[open]")
	tab.do("#life-help .life-close")

	tab.ClickAt(at)
	tab.expect("0", "6")
}

func TestALongCensusShowsThatItScrollsAndKeepsClearOfTheZoom(t *testing.T) {
	t.Parallel()
	tab := openLife(t, rig.Start(t).URL, browser.Options{Phone: true})
	tab.postUnseen("soup", "width=400&height=400")
	tab.Visit("/life")
	tab.do("#life-more summary", "#life-more [formaction$='/settle']")
	tab.WaitFor(".life-census")
	tab.Wait(`(list => list.scrollHeight > list.clientHeight && getComputedStyle(list).backgroundImage.includes("gradient"))(
		document.querySelector(".life-census"))`)

	tab.Do(chromedp.EmulateViewport(360, 600))
	tab.Wait(`innerWidth === 360 &&
		document.getElementById("life-finding").getBoundingClientRect().right < document.querySelector(".life-zooms").getBoundingClientRect().left`)
}

func TestADialogSaysThatTheConnectionIsLost(t *testing.T) {
	t.Parallel()
	server := rig.Start(t)
	tab := openLife(t, server.URL, browser.Options{ExpectRefusals: true})
	server.Kill()
	tab.Click("#life-panel [href='#life-keep']")
	tab.WaitText("#life-keep [data-refusal]", "connection is lost")
	server.Restart()
	tab.WaitFor("#life-embed-line")
	tab.WaitFor("#life-keep [data-refusal]:empty")
	tab.WaitFor("#life-keep #announcer")
}
