package life_test

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/chromedp/chromedp"

	"github.com/cellar-games/cellar/games/life/quad"
	"github.com/cellar-games/cellar/internal/e2e/browser"
	"github.com/cellar-games/cellar/internal/e2e/rig"
	"github.com/cellar-games/cellar/internal/e2e/steps"
)

func (tab lifeTab) showWhy() {
	tab.t.Helper()
	tab.do("#life-more summary", "#life-why")
	tab.waitForWhy()
}

// waitForWhy waits for the script and stylesheet that the switch brings.
func (tab lifeTab) waitForWhy() {
	tab.t.Helper()
	tab.WaitFor(".life-asked")
	tab.Wait(`getComputedStyle(document.querySelector("#life-window .life-crosses")).stroke !== "none"`)
}

func TestWhyAnswersThePointerTheCursorAndAFinger(t *testing.T) {
	t.Parallel()
	site := rig.Start(t).URL
	tab := openLife(t, site, browser.Options{})
	// The pointer is on the cell before the switch brings its script.
	tab.MoveTo(tab.place(2, 1))
	tab.WaitText("#life-readout", "2, 1")
	tab.Keys("w")
	tab.WaitText("#life-reason", "This live cell has 1 live neighbour, too few, so it will die")
	tab.waitForWhy()
	tab.CheckAccessible()
	tab.Keys(kb.Enter)
	tab.WaitText("#life-reason", "This empty cell has 2 live neighbours, too few")

	tab.Keys("c" + kb.ArrowLeft)
	tab.WaitText("#life-status", "This live cell has 1 live neighbour")
	tab.WaitText("#life-reason", "This live cell has 1 live neighbour")
	tab.Keys("w")
	tab.Wait(`!document.querySelector(".life-counts, #life-why-card, .life-asked:not([d=''])")`)

	phone := openLife(t, site, browser.Options{Phone: true})
	phone.showWhy()
	phone.do("button[data-tool=pan]")
	phone.ClickAt(phone.place(1, 2))
	phone.WaitText("#life-reason", "This empty cell has 3 live neighbours, so it will be born")
	phone.expectCells(quad.Sketch(firstGlider))
}

func tourCell(x, y int) string { return fmt.Sprintf(`[name=cell][value="%d,%d"]`, x, y) }

func TestTheToursVerdictShowsOnAShortPhoneAndOutlastsAReload(t *testing.T) {
	t.Parallel()
	tab := lifeTab{browser.Open(t, rig.Start(t).URL, browser.Options{Phone: true}), t}
	tab.Do(chromedp.EmulateViewport(360, 600, chromedp.EmulateMobile, chromedp.EmulateTouch))
	tab.Visit("/life/tour")
	height := browser.Eval[int](tab.Tab, `document.body.offsetHeight`)
	steps.StaysPut(t, tab.Tab, "#tour-board", func() { tab.do(tourCell(4, 4), "#tour-step") })
	if got := browser.Eval[int](tab.Tab, `document.body.offsetHeight`); got < height {
		t.Errorf("the verdict shortens the page from %d to %d, which moves the board if it is scrolled", height, got)
	}
	tab.Wait(`document.querySelector("#tour-next.primary").getBoundingClientRect().bottom + scrollY < innerHeight`)

	tab.Wait(`location.search.includes("generation=1")`)
	tab.Visit("/life/tour" + browser.Eval[string](tab.Tab, `location.search`))
	tab.WaitText("#tour-status", "Done")
}

func TestTheToursAddressKeepsUpWithPlay(t *testing.T) {
	t.Parallel()
	tab, _ := steps.Visit(t, "/life/tour?lesson=chaos", browser.Options{})
	tab.Click("#tour-play")
	tab.Wait(`new URLSearchParams(location.search).get("generation") > 2 && document.querySelector("#tour-playing[value=on]")`)
}

func TestANewcomerTakesTheTourAndKeepsTheirUniverse(t *testing.T) {
	t.Parallel()
	tab := openLife(t, rig.Start(t, "--base-path", "/games").URL, browser.Options{})
	tab.WaitFor("#life-welcome a[href='/games/life/tour']")
	tab.ClickAt(tab.place(6, 6))
	tab.expect("0", "6")
	own := tab.Attribute("#life-revision", "value")
	tab.do(steps.Opener("life-help"))
	tab.Follow("#life-tour")
	finishLesson := func(moral string) {
		t.Helper()
		tab.WaitText("#tour-status", moral)
		tab.Follow("#tour-next.primary")
	}
	// Watching two long lessons from their start would take fifteen seconds.
	skipTo := func(generation string) {
		browser.Eval[string](tab.Tab, `document.getElementById("tour-generation").value = %q`, generation)
	}

	tab.do("#tour-step")
	tab.WaitText("#tour-status", "Nothing was born")
	tab.do("#tour-restart", tourCell(5, 4))
	tab.MoveTo(tab.Centre(tourCell(4, 4)))
	tab.WaitText("#tour-reason", "3 live neighbours, so it will be born")
	tab.do("#tour-step")
	finishLesson("Life has no other rule")

	tab.do(tourCell(5, 3), "#tour-step")
	finishLesson("beehive")

	// The keys do not wait for their answers.
	tab.do(tourCell(3, 3))
	tab.Keys(kb.ArrowRight + " " + kb.ArrowRight + " " + kb.Tab + kb.Enter + kb.Enter)
	tab.WaitText("#tour-controls", "Generation 2 · Population 3")
	finishLesson("blinker")

	tab.do("#tour-step", "#tour-step", "#tour-step", "#tour-step")
	finishLesson("same shape")

	skipTo("50")
	tab.do("#tour-play")
	tab.WaitText("#tour-status", "every 30 generations")
	tab.do("#tour-play")
	tab.WaitFor("#tour-play[value=play]")
	finishLesson("grow without end")

	tab.do("[data-outlined]")
	skipTo("900")
	tab.do("#tour-play")
	tab.WaitText("#tour-controls", "Generation 1,103 · Population 116")
	finishLesson("six gliders")

	tab.expect("0", "6")
	if got := tab.Attribute("#life-revision", "value"); got != own {
		t.Errorf("the universe was %s before the tour, and is %s", own, got)
	}
}
