package life_test

import (
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/cellar-games/cellar/games/life/quad"
	"github.com/cellar-games/cellar/internal/e2e/browser"
	"github.com/cellar-games/cellar/internal/e2e/rig"
)

const wikiGun = "#N Gosper glider gun\r\n#O Bill Gosper\r\nx = 36, y = 9, rule = B3/S23\r\n" +
	"24bo11b$22bobo11b$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o14b$2o8b\r\no3bob2o4bobo11b$10bo5bo7bo11b$11bo3bo20b$12b2o!"

func (tab lifeTab) goTo(generation string) {
	tab.t.Helper()
	tab.Fill("#life-target", generation)
	tab.do("#life-go")
	tab.finish()
}

func TestLifeCollisionFromStampsThenUndoAndStepBack(t *testing.T) {
	t.Parallel()
	tab := openLife(t, rig.Start(t).URL, browser.Options{})
	tab.CheckAccessible()
	tab.do("[formaction$='/clear']")
	browser.Eval[bool](tab.Tab, `(document.querySelector(".life-entries").scrollTo(0, 1e6), true)`)
	tab.WaitFor(".life-entry[value=lidka]")
	tab.Fill("#life-search input", "glider")
	tab.Wait(`!document.querySelector(".life-entry[value=pulsar]")`)
	tab.do("[aria-label='Stamp Glider']")
	tab.ClickAt(tab.place(1, 1))
	tab.Settle()
	tab.do("#life-stamp-tools [value=rotate]", "#life-stamp-tools [value=rotate]")
	tab.CheckAccessible()
	tab.ClickAt(tab.place(9, 9))
	tab.do("#life-drop")
	pair := quad.Sketch(".#. ..# ### . . . . ........ ........### ........#.. .........#.")
	tab.expectCells(pair)

	tab.goTo("60")
	tab.Wait(`document.getElementById("life-window").dataset.population !== "10"`)
	tab.do("#life-undo")
	tab.expectCells(pair)
	tab.do("#life-undo")
	tab.expect("0", "5")
	tab.do("#life-redo", "#life-redo", "#life-back")
	tab.WaitText("#life-generation", "59")

	slider := tab.Centre("#life-scrub")
	tab.drag(browser.Left, slider, browser.Point{X: slider.X - 200, Y: slider.Y})
	tab.expect("0", "10")
	tab.drag(browser.Left, slider, browser.Point{X: slider.X + 200, Y: slider.Y})
	tab.WaitText("#life-generation", "60")
	tab.do("#life-reset")
	tab.expectCells(pair)
}

func TestLifeIdentifyAPulsarAndShareIt(t *testing.T) {
	t.Parallel()
	site := rig.Start(t).URL
	ann := openLife(t, site, browser.Options{})
	ann.do(".life-entry[value=pulsar]", "#life-step")
	ann.expect("1", "56")
	ann.do("[formaction$='/identify']")
	ann.WaitText("#life-finding", "Pulsar: an oscillator with period 3")
	ann.do("[href='#life-keep']", "#life-share")
	ann.WaitFor("#life-kept")
	ann.CheckAccessible()
	link := ann.Attribute("#life-link input", "value")

	bob := openLife(t, site, browser.Options{Dark: true})
	bob.ClickAt(bob.place(0, 0))
	bob.expect("0", "6")
	bob.Visit(strings.TrimPrefix(link, ann.Site))
	bob.expect("1", "56")
	bob.WaitText("#life-welcome", "A shared pattern")
	if bob.place(0, 0) != ann.place(0, 0) {
		t.Errorf("the link shows the origin at %v, not %v", bob.place(0, 0), ann.place(0, 0))
	}
	bob.do("#life-step")
	bob.expect("2", "72")
	bob.Wait(`location.pathname === "/life"`)
	bob.do("#life-kept .life-entry")
	bob.expect("0", "6")

	ann.Keys(kb.Escape)
	ann.WaitFor("#life-list [aria-current]")
	ann.ClickAt(ann.place(6, 6))
	ann.Wait(`!document.querySelector("#life-list [aria-current]")`)
}

func TestLifeSelectCutAndPasteThroughTheClipboard(t *testing.T) {
	t.Parallel()
	tab := openLife(t, rig.Start(t).URL, browser.Options{})
	tab.do("button[data-tool=select]")
	tab.drag(browser.Left, tab.place(3, 3), tab.place(1, 1))
	tab.drag(browser.Left, tab.place(2, 2), tab.place(1, 1))
	tab.expectCells(quad.Sketch(".#. ..# ###"))
	tab.CheckAccessible()

	browser.Eval[bool](tab.Tab, `(real => Boolean(DataTransfer.prototype.setData = function (type, text) {
		real.call(this, type, window.copied = text);
	}))(DataTransfer.prototype.setData)`)
	tab.Keys("x", chromedp.ModifierCtrl)
	tab.expect("0", "0")
	copied := browser.Eval[string](tab.Tab, `copied`)
	if !strings.Contains(copied, "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!") {
		t.Fatalf("the clipboard has %q", copied)
	}
	tab.receive("paste", copied)
	tab.MoveTo(tab.place(2, 2))
	tab.Keys(kb.Enter)
	tab.expectCells(quad.Sketch(firstGlider))
}

func TestLifeOpensWhatIsPastedOrDroppedAndSaysWhatIsWrong(t *testing.T) {
	t.Parallel()
	tab := openLife(t, rig.Start(t).URL, browser.Options{ExpectRefusals: true})
	tab.receive("paste", wikiGun)
	tab.goTo("150")
	tab.expect("150", "61")
	tab.do("#life-name .button")
	tab.WaitText("#life-about", "Bill Gosper")
	tab.CheckAccessible()

	before := tab.place(0, 0)
	tab.receive("drop", "x = 3, y = 1, rule = NoSuchWorld\n3A!")
	tab.WaitText("#notice", "NoSuchWorld")
	tab.expect("150", "61")
	if tab.place(0, 0) != before {
		t.Error("the refusal moved the board")
	}
	tab.receive("drop", "xp2_7")
	tab.expect("0", "3")

	tab.do("[href='#life-open']")
	tab.Fill("#life-open textarea", "Nothing but prose.")
	tab.do("#life-open .primary")
	tab.WaitText("#life-open [data-refusal]", "pattern")
	tab.WaitFor("#notice:empty")
	tab.CheckAccessible()
	browser.Eval[bool](tab.Tab, `(chosen => {
		chosen.items.add(new File(["More prose."], "refused.txt"));
		return Boolean(document.getElementById("life-file").files = chosen.files);
	})(new DataTransfer())`)
	tab.Fill("#life-open textarea", "x = 2, y = 2, rule = B3/S23:T9,9\n2o$2o!")
	tab.do("#life-open .primary")
	tab.WaitFor(".life-edge")

	tab.do("#life-rule")
	tab.CheckAccessible()
	tab.do("#life-rules button[value='B36/S23']", "[href='#life-export']")
	tab.WaitText("#life-rule", "B36/S23")
	tab.CheckAccessible()
	tab.do("[aria-label='Copy as Macrocell']")
	tab.WaitText("#life-status", "Copied")
}

func TestLifeLongWorkShowsProgressAndStops(t *testing.T) {
	t.Parallel()
	tab := openLife(t, rig.Start(t).URL, browser.Options{})
	tab.receive("paste", "x = 3, y = 3, rule = B34/S34:T200,200\n9o$obob5o$2o2b3obo$9o$o3bob3o$b5ob2o!")
	tab.Fill("#life-target", "1e18")
	tab.do("#life-go")
	tab.WaitText("#life-job", "Going to 10¹⁸")
	tab.waitPast(tab.generation())
	tab.do("#life-stop")
	tab.Wait(`!document.getElementById("life-job")`)
	tab.waitPast("0")
}

func TestLifeKeysWaitForTheSelectionThatTheyActOn(t *testing.T) {
	t.Parallel()
	tab := openLife(t, rig.Start(t).URL, browser.Options{})
	tab.SetLatency(300 * time.Millisecond)
	tab.Keys("a", chromedp.ModifierCtrl)
	tab.Keys("x")
	tab.Wait(`document.getElementById("life-undo").dataset.tip.includes("flip")`)
	tab.expectCells(quad.Sketch(".... ..#. .#.. .###"))
}

func TestLifeAPasteWaitsForTheCutBeforeIt(t *testing.T) {
	t.Parallel()
	tab := openLife(t, rig.Start(t).URL, browser.Options{})
	tab.SetLatency(300 * time.Millisecond)
	tab.Keys("ax", chromedp.ModifierCtrl)
	tab.receive("paste", wikiGun) // what the clipboard held before
	tab.Keys(kb.ArrowRight + kb.Enter)
	tab.Wait(`document.getElementById("life-undo").dataset.tip.includes("stamp")`)
	tab.expectCells(quad.Sketch("..... ...#. ....# ..###"))
}

func TestLifeEnterInTheSearchGoesToWhatItFinds(t *testing.T) {
	t.Parallel()
	tab := openLife(t, rig.Start(t).URL, browser.Options{})
	tab.Fill("#life-search input", "acorn")
	tab.Keys(kb.Enter)
	tab.WaitText(".life-entry:focus", "Acorn")
	tab.Keys(kb.Enter)
	tab.expect("0", "7")
}
