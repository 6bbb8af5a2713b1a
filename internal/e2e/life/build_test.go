package life_test

import (
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/cellar-games/cellar/games/life/quad"
	"github.com/cellar-games/cellar/internal/e2e/browser"
	"github.com/cellar-games/cellar/internal/e2e/rig"
)

func TestLifeIdentifyAGunThenFindTheGlidersOfACensus(t *testing.T) {
	t.Parallel()
	tab := openLife(t, rig.Start(t).URL, browser.Options{})
	tab.do(".life-entry[value=gosper-glider-gun]", "#life-step")
	tab.Keys("i")
	tab.WaitText("#life-finding", "a gun with period 30. In each period it emits 1 glider.")
	tab.Wait(`!document.querySelector("[formaction$='/settle']:not([hidden])")`)

	tab.do(".life-entry[value=pulsar]")
	tab.Keys("i")
	tab.WaitText("#life-finding", "Bounding box 15×15, heat 42.7, volatility 0.73.")

	tab.receive("paste", "b2o$2o$bo!")
	tab.Keys("i")
	tab.do("#life-settle")
	tab.finish()
	tab.do("[name=row][value='2']")
	tab.WaitText("[name=row][aria-pressed=true]", "Glider")
	tab.Wait(`(marks => {
		const [inner, outer] = [marks.getBoundingClientRect(), document.getElementById("life-board").getBoundingClientRect()];
		const inView = inner.left > document.getElementById("life-finding").getBoundingClientRect().right && inner.right < outer.right && inner.top > outer.top && inner.bottom < outer.bottom;
		return inView && marks.getAttribute("d").match(/M/g).length === 6;
	})(document.getElementById("life-marks"))`)
	tab.CheckAccessible()
}

func TestLifeTimeATwoGliderCollision(t *testing.T) {
	t.Parallel()
	tab := openLife(t, rig.Start(t).URL, browser.Options{})
	tab.Fill("#life-search input", "glider")
	tab.Wait(`!document.querySelector(".life-entry[value=pulsar]")`)
	tab.do("[aria-label='Stamp Glider']")
	tab.Keys("rraa")
	tab.WaitText("#life-stamp-rewind", "+2")
	tab.Keys("A", chromedp.ModifierShift)
	tab.WaitText("#life-stamp-rewind", "+1")
	tab.MoveTo(tab.place(9, 9))
	tab.WaitText("#life-readout", "9, 9")
	tab.CheckAccessible()
	tab.Keys(kb.Enter + kb.Escape)
	tab.expect("0", "10")
	tab.goTo("60")
	tab.expect("60", "24")

	// With the first glider a generation further on, they make something else.
	tab.do("#life-undo", "button[data-tool=select]")
	tab.Press(browser.Left, tab.place(0, 0))
	tab.MoveTo(tab.place(4, 3))
	tab.WaitText("#life-readout", "4, 3 · 5 × 4")
	tab.Release(browser.Left, tab.place(4, 3))
	tab.do("#life-advance")
	tab.WaitText("#life-selection-size", "5 × 5")
	tab.expect("0", "10")
	tab.goTo("60")
	tab.expect("60", "4")

	tab.do("#life-undo")
	tab.Keys(kb.Delete, chromedp.ModifierShift)
	tab.expectCells(quad.Sketch(". . .#.# ..## ..#."))
}

func TestLifeBuildOnAPhone(t *testing.T) {
	t.Parallel()
	tab := openLife(t, rig.Start(t).URL, browser.Options{Phone: true})
	tab.do("#life-more summary", "[href$='#life-soup']")
	tab.WaitFor("#life-soup [name=seed]")
	for name, value := range map[string]string{"width": "6", "height": "4", "density": "100", "seed": "mine"} {
		tab.Fill("#life-soup [name="+name+"]", value)
	}
	tab.CheckAccessible()
	tab.do("#life-soup .primary")
	tab.expect("0", "24")

	tab.do("button[data-tool=select]")
	tab.TouchStart(tab.place(-3, -2))
	tab.TouchMove(tab.place(-1, -2))
	tab.TouchEnd()
	tab.WaitText("#life-selection-size", "3 × 1")
	tab.WaitText("#life-readout", "-1, -2")
	tab.do("#life-selection-more summary", ".menu-item[value=clear-outside]", "#life-advance")
	tab.WaitText("#life-selection-size", "3 × 3")
	tab.expect("0", "3")

	tab.do("#life-patterns", "[aria-label='Stamp Pulsar']")
	tab.WaitFor("#life-drop")
	if place, done := tab.Centre("#life-place"), tab.Centre("#life-drop"); place.Y != done.Y {
		t.Errorf("the stamp's tools take two lines: Place is at %v, and Done at %v", place, done)
	}
}
