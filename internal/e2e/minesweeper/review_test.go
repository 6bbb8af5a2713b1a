package minesweeper_test

import (
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/cellar-games/cellar/internal/e2e/browser"
	"github.com/cellar-games/cellar/internal/e2e/steps"
)

func TestAReplaysButtonsShowBesideItsBoardOnAShortPhone(t *testing.T) {
	t.Parallel()
	tab, _ := steps.Visit(t, "/", browser.Options{Phone: true})
	tab.Do(chromedp.EmulateViewport(360, 600, chromedp.EmulateMobile, chromedp.EmulateTouch))
	tab.Post("/mines/import", "board=09+09+00+01+08+08")
	tab.Post("/mines/move", "cell=0,0")
	tab.Visit("/mines")
	tab.Follow("#review")
	wantInWindow(t, tab, "a beginner's replay", "#frame, #play-pause")
	tab.CheckAccessible()
	tab.Click("#first")
	tab.WaitFor("#frame[data-state=ready]")
}

func TestFromAReviewToPlayAndAnalysis(t *testing.T) {
	t.Parallel()
	tab, _ := steps.Visit(t, "/mines", browser.Options{})
	tab.Do(chromedp.EmulateViewport(1280, 720))
	steps.OpenBoard(tab, steps.WorkedBoard)
	for _, cell := range []string{steps.MineCell(0, 0), steps.MineCell(6, 0), steps.MineCell(3, 0)} {
		tab.Click(cell)
	}
	tab.Follow("#review")
	tab.Wait(`document.querySelector("#moves").offsetHeight >= 6 * document.querySelector("#moves a").offsetHeight`)
	tab.Keys(kb.Home + kb.ArrowRight)
	tab.WaitFor(`#frame[data-made="1"]`)
	tab.Wait(`location.search.startsWith("?move=1&")`)
	address := browser.Eval[string](tab, `location.pathname.replace("/games", "") + location.search`)

	tab.Follow("#play-from-here")
	steps.WantCells(tab, "001HHHH 001HHHH 111HHHH HHHHHHH")
	tab.WaitText(".facts", "Practice")
	tab.Keys("s")
	tab.WaitText("#status", "at least one cell is provably safe")
	tab.WaitText(".facts", "Assisted")

	tab.Visit(address)
	tab.Keys(kb.End)
	tab.WaitFor("#frame[data-state=lost]")
	tab.Follow("#analyse-position")
	tab.WaitFor(steps.MineCell(6, 0) + `[aria-label="G1, blank"]`)
	tab.WaitFor(steps.MineCell(3, 0) + `[aria-label^="D1, covered"]`)
}
