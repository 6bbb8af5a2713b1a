package life_test

import (
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/cellar-games/cellar/games/life/quad"
	"github.com/cellar-games/cellar/games/life/view"
	"github.com/cellar-games/cellar/internal/e2e/browser"
	"github.com/cellar-games/cellar/internal/e2e/rig"
)

func TestLifeDrawStepAndPlayByMouse(t *testing.T) {
	t.Parallel()
	server := rig.Start(t, "--base-path", "/games")
	tab := openLife(t, server.URL, browser.Options{ExpectRefusals: true})
	tab.do("[formaction$='/clear']")
	tab.drag(browser.Left, tab.place(0, 0), tab.place(9, 0))
	tab.drag(browser.Left, tab.place(3, 0), tab.place(12, 0))
	tab.expectCells(quad.Sketch("###"))
	tab.Keys(kb.Enter)
	tab.expect("1", "3")

	tab.do("#life-play")
	tab.waitPast("4")
	tab.drag(browser.Left, tab.place(-8, 5), tab.place(-6, 5))
	tab.WaitText("#life-population", "6")

	server.Restart()
	tab.waitPast(tab.generation() + " + 5")
	tab.do("#life-play")
	tab.finish()
	paused := tab.generation()
	tab.Visit("/life")
	tab.expect(paused, "6")
}

func TestLifePausesOnTheFrameSeenThoughTheServerWasKilled(t *testing.T) {
	t.Parallel()
	server := rig.Start(t)
	tab := openLife(t, server.URL, browser.Options{ExpectRefusals: true})
	tab.do("#life-play")
	tab.waitPast("4")
	// Posts are held back, so that the pause reaches only the next server.
	seen := browser.Eval[string](tab.Tab, `(real => {
		const held = new Promise(go => window.letGo = go);
		fetch = (...request) => held.then(() => real(...request));
		document.getElementById("life-play").click();
		return document.getElementById("life-window").dataset.generation;
	})(fetch)`)
	server.Restart()
	browser.Eval[bool](tab.Tab, `(letGo(), true)`)
	tab.finish()
	tab.Visit("/life")
	tab.expect(seen, "5")
}

func TestLifeAPauseBeforePlayHasBegunKeepsTheStepsBeforeIt(t *testing.T) {
	t.Parallel()
	tab := openLife(t, rig.Start(t).URL, browser.Options{})
	browser.Eval[bool](tab.Tab, `(real => {
		const held = new Promise(go => window.letGo = go);
		return Boolean(fetch = (...request) => held.then(() => real(...request)));
	})(fetch)`)
	for _, button := range []string{"#life-step", "#life-step", "#life-play", "#life-play"} {
		tab.Click(button)
	}
	browser.Eval[bool](tab.Tab, `(letGo(), true)`)
	tab.finish()
	if got := tab.generation(); got != "2" {
		t.Errorf("two steps led to generation %s", got)
	}
}

func TestLifeAStalledStreamIsReportedAndStartedAgain(t *testing.T) {
	t.Parallel()
	var streams atomic.Int64
	tab := openLifeBehind(t, func(_ http.ResponseWriter, r *http.Request) bool {
		if r.URL.Path != "/life/stream" || streams.Add(1) > 1 {
			return false
		}
		<-r.Context().Done()
		return true
	})
	tab.do("#life-play")
	tab.WaitText("#notice", "Waiting for the server")
	tab.waitPast("2")
	tab.WaitFor("#notice:empty")
}

func TestLifeNeverShowsAnEarlierGenerationWhenZoomedDuringPlay(t *testing.T) {
	t.Parallel()
	tab := openLife(t, rig.Start(t).URL, browser.Options{})
	tab.do("#life-play")
	tab.waitPast("4")
	tab.SetLatency(150 * time.Millisecond)
	browser.Eval[bool](tab.Tab, `(window.generations = [], document.addEventListener("htmx:after:swap",
		() => generations.push(Number(document.getElementById("life-window").dataset.generation))), true)`)
	for _, zoom := range []string{"133%", "100%"} {
		tab.Keys("-")
		tab.WaitText("#life-zoom", zoom)
		tab.waitPast(tab.generation() + " + 3")
	}
	if shown := browser.Eval[[]int](tab.Tab, `generations`); len(shown) < 2 || !slices.IsSorted(shown) {
		t.Errorf("the page showed the generations %v", shown)
	}
}

func TestLifeStopsPlayingWhileItsTabIsHidden(t *testing.T) {
	t.Parallel()
	tab := openLife(t, rig.Start(t).URL, browser.Options{})
	setHidden := func(hidden bool) {
		browser.Eval[bool](tab.Tab, `(Object.defineProperty(document, "hidden", {value: %t, configurable: true}),
			document.dispatchEvent(new Event("visibilitychange")))`, hidden)
	}
	tab.do("#life-play")
	tab.waitPast("2")
	setHidden(true)
	// Frames already on their way may still be stored, so it has several tries.
	if !browser.Eval[bool](tab.Tab, `(async () => {
		const stored = () => fetch("life/export?format=json").then(r => r.text());
		for (let tries = 0; tries < 20; tries++) {
			const before = await stored();
			await new Promise(resume => setTimeout(resume, 400));
			if (before === await stored()) return true;
		}
		return false;
	})()`) {
		t.Error("the universe goes on while the tab is hidden")
	}
	setHidden(false)
	tab.waitPast(tab.generation() + " + 3")
}

func TestLifeRapidClicksLandRightAcrossPansAndZooms(t *testing.T) {
	t.Parallel()
	tab := openLife(t, rig.Start(t).URL, browser.Options{})
	tab.do("[formaction$='/clear']")
	tab.SetLatency(100 * time.Millisecond)
	var places []browser.Point
	var want quad.Tree
	for i := range int64(30) {
		places = append(places, tab.place(i%10, i/10))
		want = want.Set(quad.Pt(i%10, i/10), true)
	}
	// The answers are held back, so every click is made on the first picture.
	browser.Eval[bool](tab.Tab, `(real => {
		const held = new Promise(go => window.letGo = go);
		return Boolean(fetch = (...request) => held.then(() => real(...request)));
	})(fetch)`)
	for i, at := range places {
		if i == 10 {
			tab.Keys("--")
		}
		if i >= 20 {
			if i == 20 {
				tab.Keys(kb.ArrowRight)
			}
			at.X -= 48
		}
		tab.ClickAt(at)
	}
	browser.Eval[bool](tab.Tab, `(letGo(), true)`)
	tab.expectCells(want)
	if zoom := tab.viewport().Zoom(); zoom != view.Normal {
		t.Errorf("the zoom is %v", zoom)
	}
}

func TestLifePanZoomAndFit(t *testing.T) {
	t.Parallel()
	tab := openLife(t, rig.Start(t).URL, browser.Options{})
	from := tab.place(2, 1)
	tab.drag(browser.Right, from, browser.Point{X: from.X - 200, Y: from.Y + 90})
	under := tab.place(2, 1)
	if under != (browser.Point{X: from.X - 200, Y: from.Y + 90}) {
		t.Errorf("a cell dragged from %v is at %v", from, under)
	}
	tab.Do(chromedp.MouseEvent("mouseWheel", under.X, under.Y, func(p *input.DispatchMouseEventParams) { p.DeltaX, p.DeltaY = 1, 120 }))
	tab.WaitText("#life-zoom", "133%")
	tab.Settle()
	tab.ClickAt(under)
	tab.expectCells(quad.Sketch(firstGlider).Set(quad.Pt(2, 1), false))
	tab.do("#life-fit")
	tab.WaitText("#life-zoom", "200%")
}

func TestLifeByTouch(t *testing.T) {
	t.Parallel()
	tab := openLife(t, rig.Start(t).URL, browser.Options{Phone: true})
	tab.CheckAccessible()
	tab.do("#life-more summary", "#life-more [formaction$='/clear']")
	tab.Swipe(tab.place(0, 0), 48, 0)
	tab.ClickAt(tab.place(0, 1))
	tab.expectCells(quad.Sketch("### #.."))

	middle := tab.place(1, 4)
	apart := func(by float64) []browser.Point {
		return []browser.Point{{X: middle.X - by, Y: middle.Y}, {X: middle.X + by, Y: middle.Y}}
	}
	tab.TouchStart(apart(90)...)
	tab.TouchMove(apart(60)...)
	tab.TouchEnd()
	tab.WaitText("#life-zoom", "133%")
	tab.expectCells(quad.Sketch("### #.."))

	tab.do("button[data-tool=select]")
	tab.Swipe(tab.place(0, 0), 32, 16)
	tab.do("#life-selection-tools [value=flip]")
	tab.expectCells(quad.Sketch("### ..#"))

	tab.do("#life-patterns")
	tab.CheckAccessible()
	tab.do("[aria-label='Stamp Block']")
	tab.ClickAt(tab.place(6, 1))
	tab.Settle()
	tab.do("#life-place", "#life-drop")
	tab.expectCells(quad.Sketch("###..## ..#..##"))
	tab.do("#life-more summary", "[href='#life-goto']")
	tab.expectFocus("#life-target")
	tab.Keys("100" + kb.Enter)
	tab.WaitText("#life-generation", "100")
	tab.do("#life-play")
	tab.waitPast("103")
}

func TestLifeGreetsANewcomerAndOffersToFollowTheirGlider(t *testing.T) {
	t.Parallel()
	tab := openLife(t, rig.Start(t).URL, browser.Options{Phone: true})
	tab.WaitText("#life-welcome", "press Play")
	tab.do("#life-play")
	tab.Wait(`!document.getElementById("life-welcome")`)
	tab.do("#life-lost")
	tab.waitPast(tab.generation() + " + 8")
	tab.Wait(`!document.getElementById("life-lost").checkVisibility() && document.getElementById("life-follow").ariaPressed === "true"`)
}

func TestLifeDialogsTakeTheFocusAndAClickOutsideOnlyCloses(t *testing.T) {
	t.Parallel()
	tab := openLife(t, rig.Start(t).URL, browser.Options{})
	outside := tab.place(-14, 2)
	for _, dialog := range []string{"life-help", "life-open", "life-export", "life-keep", "life-rules", "life-about-dialog"} {
		opener := "[href='#" + dialog + "']"
		browser.Eval[bool](tab.Tab, `(document.querySelector(%q).focus(), true)`, ":not(.menu-panel) > "+opener)
		tab.Keys(" ") // not Enter, which chromedp would also type into the dialog
		tab.expectFocus("#" + dialog + " *")
		tab.Keys(kb.Escape)
		tab.expectFocus(opener)

		tab.Keys(" ")
		tab.WaitFor("#" + dialog + ":modal")
		tab.ClickAt(outside)
		tab.Wait(`!document.querySelector("dialog[open]")`)
	}
	tab.do("#life-more summary")
	tab.ClickAt(outside)
	tab.expectCells(quad.Sketch(firstGlider))
}

func TestLifeAStampPickedByKeyboardIsPlacedByKeyboard(t *testing.T) {
	t.Parallel()
	tab := openLife(t, rig.Start(t).URL, browser.Options{})
	browser.Eval[bool](tab.Tab, `(document.querySelector("[aria-label='Stamp Block']").focus(), true)`)
	tab.Keys(kb.Enter + strings.Repeat(kb.ArrowRight, 5) + kb.Enter)
	tab.expectCells(quad.Sketch(".... ..#...## ...#..## .###"))
}

func TestLifeByKeyboard(t *testing.T) {
	t.Parallel()
	tab := openLife(t, rig.Start(t).URL, browser.Options{})
	for !browser.Eval[bool](tab.Tab, `document.activeElement.id === "life-board"`) {
		tab.Keys(kb.Tab)
	}
	tab.WaitText("#life-status", "Cursor at 2, 2: dead")
	tab.Wait(`document.getElementById(document.activeElement.getAttribute("aria-activedescendant")).matches("#life-board [role=gridcell]")`)
	tab.Keys(" " + kb.ArrowRight + " ")
	tab.WaitText("#life-status", "3, 2: dead")
	tab.expectCells(quad.Sketch(".... ..#. ..#. .###"))

	tab.Keys(kb.ArrowLeft+kb.ArrowUp, chromedp.ModifierShift)
	tab.WaitText("#life-status", "Selected 2 by 2")
	tab.Keys(kb.Delete)
	tab.expect("0", "3")
	tab.expectCells(quad.Sketch(".... .... .... .###"))
	tab.Keys(kb.Escape + kb.Enter + kb.Enter + "b")
	tab.Wait(`!document.getElementById("life-selection")`)
	tab.finish()
	tab.expect("1", "3")
	tab.Keys("zz", chromedp.ModifierCtrl)
	tab.expect("0", "5")

	tab.Keys("?")
	tab.WaitText("#life-help[open]", "Play or pause")
	tab.CheckAccessible()
	tab.Keys(kb.Escape + "g" + kb.Backspace + "1e18" + kb.Enter) // chromedp types even a key that the page has taken
	tab.WaitText("#life-generation", "10¹⁸")
}

func TestLifeWithoutScript(t *testing.T) {
	t.Parallel()
	tab := openLife(t, rig.Start(t).URL, browser.Options{NoScript: true})
	press := func(selector string) { tab.Navigating(func() { tab.Click(selector) }) }
	press("[formaction$='/clear']")
	press("[aria-label='Pan right']")
	press("#life-out")
	for x := range int64(3) {
		at := tab.place(x, 0)
		tab.Navigating(func() { tab.ClickAt(at) })
	}
	press("#life-step")
	tab.expect("1", "3")
	tab.Fill("#life-target", "1000")
	tab.Navigating(func() { tab.Keys(kb.Enter) })
	tab.expect("1000", "3")
	tab.Click("#life-rule")
	press("#life-rules [value='B2/S']")
	tab.WaitText("#life-rule", "B2/S")
	press(".life-entry[value=pulsar]")
	tab.expect("0", "48")
}

func TestLifeTabThatShowsAnOlderUniverseCatchesUp(t *testing.T) {
	t.Parallel()
	old := openLife(t, rig.Start(t).URL, browser.Options{ExpectRefusals: true})
	old.do("#life-step")
	other := lifeTab{old.Another(), t}
	other.Visit("/life")
	other.do(".life-entry[value=pulsar]")
	old.ClickAt(old.place(-5, -5))
	old.WaitText("#notice", "Another tab")
	old.expect("0", "48")
}

// BenchmarkLifeFrames counts the frames of a 200×120 soup that are painted in a
// second, at 60 generations a second and 50 ms of latency.
func BenchmarkLifeFrames(b *testing.B) { benchmarkFrames(b, "B3/S23") }

func BenchmarkLifeFramesBriansBrain(b *testing.B) { benchmarkFrames(b, "/2/3") }

func benchmarkFrames(b *testing.B, rule string) {
	tab := openLife(b, rig.Start(b).URL, browser.Options{})
	const post = `fetch("life/%s", {method: "POST", body: new URLSearchParams(%q)}).then(r => r.ok)`
	if !browser.Eval[bool](tab.Tab, post, "rule", "rule="+rule) {
		b.Fatal("the rule was refused")
	}
	if !browser.Eval[bool](tab.Tab, post, "soup", "width=200&height=120&size=984,696") || !browser.Eval[bool](tab.Tab, post, "options", "speed=6") {
		b.Fatal("the soup was refused")
	}
	tab.Visit("/life")
	tab.SetLatency(50 * time.Millisecond)
	tab.do("#life-play")
	tab.waitPast("1")
	var frames int
	for b.Loop() {
		frames += browser.Eval[int](tab.Tab, `new Promise(done => {
			const seen = new Set(), end = performance.now() + 1000;
			(function look() {
				seen.add(document.getElementById("life-window").dataset.generation);
				performance.now() < end ? requestAnimationFrame(look) : done(seen.size - 1);
			})();
		})`)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(frames)/float64(b.N), "frames/s")
}

func TestLifeCanStepBackAfterDrawingWhileItPlays(t *testing.T) {
	t.Parallel()
	tab := openLife(t, rig.Start(t).URL, browser.Options{})
	tab.do("#life-play")
	tab.waitPast("0")
	tab.drag(browser.Left, tab.place(-5, -5), tab.place(-3, -5))
	tab.waitPast(tab.generation()) // until a frame follows the stroke there is nothing to go back over
	tab.Wait(`document.getElementById("life-population").textContent === "8" && !document.getElementById("life-back").ariaDisabled`)
	tab.do("#life-back")
	tab.Wait(`!document.getElementById("life").hasAttribute("data-playing")`)
}
