package minesweeper_test

import (
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/games/mines/notation"
	"github.com/cellar-games/cellar/games/mines/puzzle"
	"github.com/cellar-games/cellar/internal/e2e/browser"
	"github.com/cellar-games/cellar/internal/e2e/steps"
)

func TestALessonByTouch(t *testing.T) {
	t.Parallel()
	tab, _ := steps.Visit(t, "/", browser.Options{Phone: true})
	tab.Follow("#learn")
	tab.Follow(`[href$="/learn/chords"]`)
	tap := func(selector, until string) func() {
		return func() { tab.Click(selector); tab.WaitText("#status", until) }
	}
	hold := func() {
		tab.TouchStart(tab.Centre(steps.MineCell(5, 2)))
		tab.WaitText("#status", "Chord on each")
		tab.TouchEnd()
	}
	steps.StaysPut(t, tab, "#game", tap(steps.MineCell(5, 2), "That cell is a mine"), tab.CheckAccessible,
		tap(steps.MineCell(3, 2), "Chord on it too"), tap(steps.MineCell(2, 3), "Flag it"), hold,
		tap(steps.MineCell(5, 1), "F2 opened"), tap(steps.MineCell(4, 2), "other safe cells"), tap(steps.MineCell(6, 2), "G3 opened"), tap(steps.MineCell(6, 3), "Cleared"))
	tab.CheckAccessible()

	tab.WaitFor("body:not([data-just-ended])")
	tab.Follow("#next")
	tab.WaitFor("#game[data-state=ready]")
	tab.WaitText(".modes", "No guessing")
}

func TestAPuzzleByKeyboard(t *testing.T) {
	t.Parallel()
	tab, _ := steps.Visit(t, "/train", browser.Options{})
	safeCell := func() mines.Point {
		view, err := notation.ReadPosition(strings.NewReader(browser.Eval[string](tab, `fetch("train/export").then(r => r.text())`)))
		if err != nil {
			t.Fatal(err)
		}
		safe, _, err := puzzle.Answers(t.Context(), view)
		if err != nil {
			t.Fatal(err)
		}
		return safe[0]
	}
	press := func(key string) {
		at := safeCell()
		tab.Keys(kb.Home + kb.PageUp + strings.Repeat(kb.ArrowRight, at.X) + strings.Repeat(kb.ArrowDown, at.Y) + key)
	}

	tab.Keys(kb.ArrowDown)
	steps.StaysPut(t, tab, "#game", func() { press(" "); tab.WaitFor("[data-state=failed]") })
	tab.WaitText("#status", "That cell is safe")
	tab.WaitFor(`#cells [aria-label$="provably safe"]`)
	tab.CheckAccessible()

	// The keyboard keeps its place on the board from one puzzle to the next.
	for range 3 {
		tab.Keys("n")
		tab.WaitFor("[data-state=playing] #cells :focus")
		tab.Settle()
		press(kb.Enter)
		tab.WaitFor("[data-state=solved]")
	}
	tab.WaitText("#status", "You have reached level 2")

	tab.Do(chromedp.Focus(chromedp.CSS(".topics summary")))
	tab.Keys(kb.Enter)
	tab.Do(chromedp.Focus(chromedp.CSS(`.topics [value="1-2-1"]`)))
	tab.Keys(kb.Enter)
	tab.WaitText("#status", "Look for a 1-2-1")
	tab.WaitFor("#cells :focus")
}

func TestTheProofOfAMistakeOnALargeBoardStaysInSight(t *testing.T) {
	t.Parallel()
	tab, _ := steps.Visit(t, "/", browser.Options{})
	tab.Post("/mines/import", "board=30x1x2%0A"+strings.Repeat("H", 26)+"MHMH")
	tab.Post("/mines/move", "cell=0,0")
	tab.Post("/mines/move", "cell=26,0")
	tab.Visit("/mines")
	tab.Follow("#retry")

	// Next takes the place of Show me, but not the second half of a double click there.
	tab.Click("#give-up")
	tab.WaitFor("[data-state=failed]")
	clickAs(tab, tab.Centre("#next"), time.Now(), 2)
	tab.WaitFor("[data-state=failed]")
	if browser.Eval[bool](tab, `document.getElementById("status").getBoundingClientRect().right > document.getElementById("next").getBoundingClientRect().left`) {
		t.Error("Next lies over the proof")
	}

	// Show me, pressed before the next puzzle has come, does not give that one up.
	tab.Post("/train/next", "topic=1-1")
	tab.Visit("/train")
	browser.Eval[bool](tab, `["skip-puzzle", "give-up"].every((id) => !document.getElementById(id).click())`)
	tab.Settle()
	tab.WaitFor("[data-state=playing]")

	tab.Do(chromedp.EmulateViewport(390, 800))
	tab.Post("/train/next", "topic=mistakes")
	tab.Visit("/train")
	browser.Eval[bool](tab, `!document.querySelector(".mines-field").scrollTo(0, 0)`)
	tab.Click("#give-up")
	tab.Wait(`document.querySelector('#cells [aria-label$="provably a mine"]')?.getBoundingClientRect().right <= innerWidth`)
}
