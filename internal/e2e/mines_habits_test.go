package e2e_test

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/cellar-games/cellar/internal/e2e/browser"
)

func TestPauseAndLevelKeys(t *testing.T) {
	t.Parallel()
	tab, _ := visit(t, "/mines", browser.Options{})
	openBoard(tab, "7x4:0,0,u1000048")
	tab.Do(chromedp.Focus(chromedp.CSS(mineCell(3, 0))))
	staysPut(t, tab, ".mines-field", func() {
		tab.Keys(" p") // the flag is still on its way
		wantCells(tab, strings.Repeat("H", 28))
		tab.WaitFor("[data-paused] #resume:focus")
		tab.CheckAccessible()
	}, func() {
		tab.Keys("p")
		wantCells(tab, "001FHHH 001HHHH 111HHHH HHHHHHH")
		tab.WaitFor(mineCell(3, 0) + ":focus")
	})

	tab.Keys("3x3")
	tab.WaitText("#notice", "Press 3 again")
	tab.Click(".levels summary")
	tab.Click("[name=width]")
	tab.Keys("22")
	wantCells(tab, "001FHHH 001HHHH 111HHHH HHHHHHH")
	tab.Do(chromedp.Focus(chromedp.CSS(mineCell(3, 0))))
	tab.Keys("33")
	tab.WaitFor("#level-expert[aria-pressed=true]")
	tab.Keys("2") // nothing is under way, so nothing is asked
	tab.WaitFor("#level-intermediate[aria-pressed=true]")

	tab.Click(mineCell(3, 3))
	tab.Do(chromedp.Focus(chromedp.CSS(mineCell(3, 3))))
	tab.Keys("p")
	tab.WaitFor("[data-paused] #resume:focus")
	tab.Keys("n") // the cover goes, and the keyboard must not be lost with it
	tab.WaitFor("[data-state=ready] #cells :focus")
}

func TestFlagIsKeptAndFlagsByNumberUnderAFinger(t *testing.T) {
	t.Parallel()
	tab, _ := visit(t, "/mines", browser.Options{Phone: true})
	saveSetting(tab, "keep_flag=on&flag_by_number=on")
	tab.Click(".switch label:nth-child(2)")
	openBoard(tab, "05 03 00 03 00 00 02 00 04 00")
	tab.WaitFor(".switch [value=flag]:checked")
	tab.Click(mineCell(0, 2))
	wantCells(tab, "HHHHH 12121 00000")
	tab.TouchStart(tab.Centre(mineCell(1, 0)))
	wantCells(tab, "H2HHH 12121 00000")
	tab.TouchEnd()
	tab.Click(mineCell(1, 0))
	wantCells(tab, "F2FHH 12121 00000")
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
	tab, _ := visit(t, "/mines", browser.Options{Phone: true})
	tab.Settle()
	tab.Keys("3")
	tab.WaitFor(mineCell(29, 15))
	const cellWidth = `document.querySelector("#cells button").getBoundingClientRect().width`
	own := browser.Eval[float64](tab, cellWidth)
	at := tab.Centre(mineCell(1, 4))
	const showsAll = `(field => field.scrollWidth <= field.clientWidth && field.scrollHeight <= field.clientHeight)(document.querySelector(".mines-field"))`

	staysPut(t, tab, ".mines-field", func() {
		tab.TouchStart(at, tab.Centre(mineCell(4, 4)))
		tab.TouchEnd()
		pinch(tab, at, 250, 30)
		tab.Wait(showsAll)
	}, func() {
		tab.Click(mineCell(29, 15))
		tab.WaitText("#status", "AD16")
		tab.Wait(showsAll)
	}, func() {
		pinch(tab, at, 60, 60*own/browser.Eval[float64](tab, cellWidth))
		tab.Wait(`%s === %v && visualViewport.scale === 1`, cellWidth, own)
	})
	tab.Keys("u") // posts go in order, and this takes back the one move that there should be
	wantCells(tab, strings.Repeat("H", 480))
}
