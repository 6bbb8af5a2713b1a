package life_test

import (
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"

	"github.com/cellar-games/cellar/games/life/pattern"
	"github.com/cellar-games/cellar/games/life/states"
	"github.com/cellar-games/cellar/internal/e2e/browser"
	"github.com/cellar-games/cellar/internal/e2e/rig"
	"github.com/cellar-games/cellar/internal/e2e/steps"
)

// In this rule a seed grows into a flower, which stays. Its colours are those that a theme most easily loses.
const gardenRule = `@RULE Garden
@TABLE
n_states:4
neighborhood:vonNeumann
symmetries:none
1,0,0,0,0,2
@COLORS
1 255 255 255
2 255 255 0
3 1 1 1
@NAMES
0 soil
1 seed
2 <b>flower</b>
3 stone
`

func (tab lifeTab) setRule(rule string) {
	tab.t.Helper()
	tab.do("#life-rule")
	tab.Fill("#life-rules .input", rule)
	tab.do("#life-rules .primary")
}

// expectStates compares the universe with a drawing whose corner is the origin.
func (tab lifeTab) expectStates(drawing string) {
	tab.t.Helper()
	want := states.Sketch(drawing)
	// A key may be waiting for its turn.
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(50 * time.Millisecond) {
		tab.Settle()
		text := browser.Eval[string](tab.Tab, `fetch("life/export").then(r => r.text())`)
		got, err := pattern.ReadAny(tab.t.Context(), strings.NewReader(text), pattern.Options{AllStates: true})
		if err == nil && got.Cells.Equal(want) {
			return
		}
		if time.Now().After(deadline) {
			tab.t.Fatalf("got (%v):\n%v\nwant:\n%v", err, got.Cells, want)
		}
	}
}

func (tab lifeTab) expectNoSidewaysScroll(selector string) {
	tab.t.Helper()
	if browser.Eval[bool](tab.Tab, `(e => e.scrollWidth > e.clientWidth)(document.querySelector(%q))`, selector) {
		tab.t.Errorf("%s is wider than its box", selector)
	}
}

func TestLifeDrawAWireWorldCircuitAndRunIt(t *testing.T) {
	t.Parallel()
	tab := openLife(t, rig.Start(t).URL, browser.Options{})
	if browser.Eval[bool](tab.Tab, `Boolean(document.querySelector("#life-palette, #life-other-rules button"))`) {
		t.Error("a newcomer gets the palette, or the rules of other families")
	}
	tab.do("[formaction$='/clear']", "#life-rule")
	browser.Eval[bool](tab.Tab, `(document.querySelector(".life-known").scrollTo(0, 1e6), true)`)
	tab.WaitFor("#life-other-rules button")
	tab.CheckAccessible()
	tab.do("#life-other-rules [value=WireWorld]", steps.Pen(3))
	tab.drag(browser.Left, tab.place(0, 0), tab.place(6, 0))
	tab.expectStates("3333333")

	// The pen and the stroke's colour do not wait for the server, and its answers leave the pen alone.
	tab.SetLatency(200 * time.Millisecond)
	tab.Click(steps.Pen(2))
	tab.Press(browser.Left, tab.place(0, 0))
	tab.Wait(`getComputedStyle(document.querySelector("#life-ink .draw")).fill === getComputedStyle(document.querySelector(%q)).stroke`, steps.Pen(2)+" + * path")
	tab.Release(browser.Left, tab.place(0, 0))
	tab.Keys("1")
	tab.expectStates("2333333")
	tab.ClickAt(tab.place(1, 0))
	tab.expectStates("2133333")
	tab.SetLatency(0)

	tab.do("#life-step", "#life-step", "#life-step")
	tab.expectStates("3332133")
	tab.ClickAt(tab.place(4, 0)) // it has the pen's state
	tab.expectStates("3332.33")
	tab.CheckAccessible()
	tab.CheckForcedColours()
	tab.do("#life-undo", "#life-play")
	tab.waitPast("8")
	tab.do("#life-play")
	tab.expectStates("3333333")
}

func TestLifeADroppedRuleBringsItsNamesAndColours(t *testing.T) {
	t.Parallel()
	tab := openLife(t, rig.Start(t).URL, browser.Options{})
	tab.do("[formaction$='/clear']")
	tab.receiveNamed("drop", "Garden.rule", gardenRule)
	tab.WaitText("#life-rule", "Garden")
	tab.WaitText("#life-palette", "<b>flower</b>")
	tab.ClickAt(tab.place(0, 0))
	tab.WaitText("#life-status", "seed")
	tab.do("#life-step")
	tab.expectStates("2")

	tab.Keys("c")
	tab.WaitText("#life-status", "Cursor at")
	tab.Keys("c")
	tab.WaitText("#announcer", "Cursor off")
	tab.Keys("c3 ")
	tab.WaitText("#life-status", "stone")
	tab.CheckAccessible()
}

func TestLifeAPatternDroppedWithABadRuleIsNotOpened(t *testing.T) {
	t.Parallel()
	tab := openLife(t, rig.Start(t).URL, browser.Options{ExpectRefusals: true})
	dropWithRule := func(cells, rule string) {
		browser.Eval[bool](tab.Tab, `((cells, rule) => {
			const dataTransfer = new DataTransfer();
			dataTransfer.items.add(new File(["x = 0, y = 0, rule = Garden\n" + cells], "bed.rle"));
			dataTransfer.items.add(new File([rule], "Garden.rule"));
			return document.body.dispatchEvent(new DragEvent("drop", {bubbles: true, cancelable: true, dataTransfer}));
		})(%q, %q)`, cells, rule)
		tab.Settle()
	}
	dropWithRule("C!", gardenRule)
	tab.expectStates("3")

	// The earlier file of that name would do for the pattern, and hide the fault.
	dropWithRule("B!", strings.Replace(gardenRule, "1,0,0,0,0,2", "1,0,0,0,0,9", 1))
	tab.WaitText("#notice", "no state")
	tab.expectStates("3")
}

func TestLifeTrailsComeAndGo(t *testing.T) {
	t.Parallel()
	tab := openLife(t, rig.Start(t).URL, browser.Options{})
	tab.do("#life-more > summary", "#life-trails")
	tab.WaitFor("#life-trails[aria-pressed=true]")
	tab.goTo("4")
	tab.expectStates("..... ..2.. .221. .2221 ..111")
	tab.WaitFor("#life-window[data-population='5'] [data-state='2']")
	tab.Wait(`!document.getElementById("life-palette")`)
	tab.CheckAccessible()
	tab.do("#life-more > summary", "#life-trails")
	tab.expectStates("..... ..... ...1. ....1 ..111")
}

func TestLifePaletteOf256States(t *testing.T) {
	t.Parallel()
	site := rig.Start(t).URL
	for name, options := range map[string]browser.Options{"desktop": {}, "phone": {Phone: true}} {
		t.Run(name, func(t *testing.T) {
			tab := openLife(t, site, options)
			tab.receive("drop", "x = 1, y = 1, rule = /2/256\nA!")
			tab.do(steps.Pen(255))
			tab.ClickAt(tab.place(1, 0))
			tab.WaitFor("#life-window [data-state='255']")
			tab.expectNoSidewaysScroll("html")
			if height := browser.Eval[int](tab.Tab, `document.getElementById("life-palette").offsetHeight`); height > 130 {
				t.Errorf("the palette covers %d pixels of the board", height)
			}
			browser.Eval[bool](tab.Tab, `(document.querySelector(%q).focus(), true)`, steps.Pen(255))
			tab.Keys(kb.ArrowLeft)
			tab.ClickAt(tab.place(1, 0))
			tab.WaitFor("#life-window [data-state='254']")

			tab.receive("drop", "x = 1, y = 1, rule = WireWorld\nC!")
			tab.WaitText("#life-palette", "wire")
			tab.expectNoSidewaysScroll(".life-pens")
			tab.CheckAccessible()
		})
	}
}

func TestLifePaletteWithoutScript(t *testing.T) {
	t.Parallel()
	tab := openLife(t, rig.Start(t).URL, browser.Options{NoScript: true})
	tab.Navigating(func() { tab.Click("[formaction$='/clear']") })
	tab.Click("#life-rule")
	tab.Navigating(func() { tab.Click("#life-other-rules a") })
	tab.Navigating(func() { tab.Click("#life-other-rules [value=WireWorld]") })
	tab.Click(steps.Pen(3))
	for x := range int64(2) {
		tab.Navigating(func() { tab.ClickAt(tab.place(x, 0)) })
	}
	tab.WaitFor("#life-window[data-population='2'] [data-state='3']")
	tab.Wait(`!document.querySelector("#life-window [data-state='1']")`)
}

func TestLifeALongRuleKeepsToItsPlace(t *testing.T) {
	t.Parallel()
	tab := openLife(t, rig.Start(t).URL, browser.Options{Phone: true})
	tab.setRule("MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA/3")
	tab.WaitText("#life-rule", "MAP")
	tab.expectNoSidewaysScroll(".life-stats")
	tab.expectNoSidewaysScroll("html")
	tab.do("#life-more > summary", "#life-more [href='#life-about-dialog']")
	tab.WaitText("#life-about", "MAP")
	tab.expectNoSidewaysScroll("#life-about-dialog")
}

func TestLifeShowsFileControlsOnceAndNoPlotOfNothing(t *testing.T) {
	t.Parallel()
	tab := openLife(t, rig.Start(t).URL, browser.Options{})
	const shown = `[...document.querySelectorAll(%q)].filter(e => e.checkVisibility()).length === %d`
	const fileControls = "[href='#life-open'], [href='#life-export'], [href='#life-keep']"
	tab.do("#life-more > summary")
	tab.Wait(shown, fileControls, 3)
	tab.do("#life-fold", "#life-more > summary")
	tab.Wait(shown, fileControls, 3)

	tab.do("#life-step")
	tab.Wait(shown, "#life-chart", 1)
	tab.do("[formaction$='/clear']", "#life-step", "#life-step")
	tab.expect("2", "0")
	tab.Wait(shown, "#life-chart", 0)
}
