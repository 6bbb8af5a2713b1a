package minesweeper_test

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/cellar-games/cellar/internal/e2e/browser"
	"github.com/cellar-games/cellar/internal/e2e/steps"
)

func TestPauseAndLevelKeys(t *testing.T) {
	t.Parallel()
	tab, _ := steps.Visit(t, "/mines", browser.Options{})
	steps.OpenBoard(tab, "7x4:0,0,u1000048")
	tab.Do(chromedp.Focus(chromedp.CSS(steps.MineCell(3, 0))))
	steps.StaysPut(t, tab, ".mines-field", func() {
		tab.Keys(" p") // the flag is still on its way
		steps.WantCells(tab, strings.Repeat("H", 28))
		tab.WaitFor("[data-paused] #resume:focus")
		tab.CheckAccessible()
	}, func() {
		tab.Keys("p")
		steps.WantCells(tab, "001FHHH 001HHHH 111HHHH HHHHHHH")
		tab.WaitFor(steps.MineCell(3, 0) + ":focus")
	})

	tab.Keys("3x3")
	tab.WaitText("#notice", "Press 3 again")
	tab.Click(".levels summary")
	tab.Click("[name=width]")
	tab.Keys("22")
	steps.WantCells(tab, "001FHHH 001HHHH 111HHHH HHHHHHH")
	tab.Do(chromedp.Focus(chromedp.CSS(steps.MineCell(3, 0))))
	tab.Keys("33")
	tab.WaitFor("#level-expert[aria-pressed=true]")
	tab.Keys("2") // nothing is under way, so nothing is asked
	tab.WaitFor("#level-intermediate[aria-pressed=true]")

	tab.Click(steps.MineCell(3, 3))
	tab.Do(chromedp.Focus(chromedp.CSS(steps.MineCell(3, 3))))
	tab.Keys("p")
	tab.WaitFor("[data-paused] #resume:focus")
	tab.Keys("n") // the cover goes, and the keyboard must not be lost with it
	tab.WaitFor("[data-state=ready] #cells :focus")
}

func TestFlagIsKeptAndFlagsByNumberUnderAFinger(t *testing.T) {
	t.Parallel()
	tab, _ := steps.Visit(t, "/mines", browser.Options{Phone: true})
	saveSetting(tab, "keep_flag=on&flag_by_number=on")
	tab.Click(".switch label:nth-child(2)")
	steps.OpenBoard(tab, "05 03 00 03 00 00 02 00 04 00")
	tab.WaitFor(".switch [value=flag]:checked")
	tab.Click(steps.MineCell(0, 2))
	steps.WantCells(tab, "HHHHH 12121 00000")
	tab.TouchStart(tab.Centre(steps.MineCell(1, 0)))
	steps.WantCells(tab, "H2HHH 12121 00000")
	tab.TouchEnd()
	tab.Click(steps.MineCell(1, 0))
	steps.WantCells(tab, "F2FHH 12121 00000")
}

// pinch puts two fingers down around a place, one after the other, and slides the
// second until they are so many pixels apart. The first never moves.
func pinch(tab *browser.Tab, at browser.Point, from, to float64) {
	second := func(spread float64) browser.Point { return browser.Point{X: at.X + spread, Y: at.Y} }
	tab.TouchBriefly(at)
	tab.TouchBriefly(at, second(from))
	for _, part := range []float64{0.25, 0.5, 0.75, 1} {
		tab.TouchMove(at, second(from+part*(to-from)))
	}
	tab.TouchEnd()
}

func TestAPinchZoomsTheBoardAloneAndNeverPlays(t *testing.T) {
	t.Parallel()
	tab, _ := steps.Visit(t, "/mines", browser.Options{Phone: true})
	tab.Settle()
	tab.Keys("3")
	tab.WaitFor(steps.MineCell(29, 15))
	const cellWidth = `document.querySelector("#cells button").getBoundingClientRect().width`
	own := browser.Eval[float64](tab, cellWidth)
	at := tab.Centre(steps.MineCell(1, 4))
	const showsAll = `(field => field.scrollWidth <= field.clientWidth && field.scrollHeight <= field.clientHeight)(document.querySelector(".mines-field"))`

	steps.StaysPut(t, tab, ".mines-field", func() {
		tab.TouchStart(at, tab.Centre(steps.MineCell(4, 4)))
		tab.TouchEnd()
		pinch(tab, at, 250, 30)
		tab.Wait(showsAll)
	}, func() {
		tab.Click(steps.MineCell(29, 15))
		tab.WaitText("#status", "AD16")
		tab.Wait(showsAll)
	}, func() {
		pinch(tab, at, 60, 60*own/browser.Eval[float64](tab, cellWidth))
		tab.Wait(`%s === %v && visualViewport.scale === 1`, cellWidth, own)
	})
	tab.Keys("u") // posts go in order, and this takes back the one move that there should be
	steps.WantCells(tab, strings.Repeat("H", 480))
}
