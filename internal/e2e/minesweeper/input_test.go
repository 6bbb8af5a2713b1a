package minesweeper_test

import (
	"testing"

	"github.com/cellar-games/cellar/internal/e2e/browser"
	"github.com/cellar-games/cellar/internal/e2e/steps"
)

func TestAHoldChordsWhenATapOnANumberDoesNothing(t *testing.T) {
	t.Parallel()
	tab, _ := steps.Visit(t, "/mines", browser.Options{Phone: true})
	steps.OpenBoard(tab, "7x4:0,0,u1000048")
	saveSetting(tab, "number_click=nothing")
	tab.Click(".switch label:nth-child(2)")
	tab.Click(steps.MineCell(3, 3))
	tab.Click(steps.MineCell(2, 2))
	tab.WaitText("#status", "C3 is already open")
	tab.TouchStart(tab.Centre(steps.MineCell(2, 2)))
	steps.WantCells(tab, "001HHHH 0011HHH 1111HHH H11FHHH")
	tab.TouchEnd()
}

func TestADoubleTapOnNewGameLeavesTheSwitchAtDig(t *testing.T) {
	t.Parallel()
	tab, _ := steps.Visit(t, "/mines", browser.Options{Phone: true})
	steps.OpenBoard(tab, steps.WorkedBoard)
	tab.Click(steps.MineCell(3, 0))
	tab.WaitFor("body:not([data-just-ended]) #next")
	// The guard is brief, so the page itself makes the second tap.
	browser.Eval[bool](tab, `(document.addEventListener("htmx:after:swap", () => {
		document.querySelector(".switch label:nth-child(2)").click();
		window.chosen = document.querySelector(".switch :checked").value;
	}, { once: true }), true)`)
	tab.Click("#next")
	tab.Wait(`window.chosen !== undefined && !("justBegan" in document.body.dataset)`)
	if chosen := browser.Eval[string](tab, `chosen`); chosen != "open" {
		t.Errorf("the switch is at %s", chosen)
	}
	tab.Click(".switch label:nth-child(2)")
	tab.WaitFor(".switch [value=flag]:checked")
}

func TestInAnalysisADigitGoesToTheCellJustClicked(t *testing.T) {
	t.Parallel()
	tab, _ := steps.Visit(t, "/mines/analysis", browser.Options{})
	tab.Click(steps.MineCell(0, 0))
	tab.Keys("3")
	tab.Click(steps.MineCell(1, 0))
	tab.Keys("1") // what the click has painted already
	tab.Settle()
	tab.WaitFor(`[data-codes^="31H"]`)
}

func TestTappingTheChosenModeKeepsTheGame(t *testing.T) {
	t.Parallel()
	tab, _ := steps.Visit(t, "/mines", browser.Options{})
	steps.OpenBoard(tab, "7x4:0,0,u1000048")
	tab.Click("#mode-classic")
	tab.WaitText("#status", "your game goes on")
	steps.WantCells(tab, "001HHHH 001HHHH 111HHHH HHHHHHH")
}
