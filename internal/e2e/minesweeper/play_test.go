package minesweeper_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/cellar-games/cellar/internal/e2e/browser"
	"github.com/cellar-games/cellar/internal/e2e/steps"
)

func clickWith(tab *browser.Tab, button browser.Button, selector string) {
	at := tab.Centre(selector)
	tab.Press(button, at)
	tab.Release(button, at)
}

func TestMinesByMouse(t *testing.T) {
	t.Parallel()
	tab, _ := steps.Visit(t, "/mines", browser.Options{})
	steps.OpenBoard(tab, steps.WorkedBoard)
	count := func(selector string) int {
		return browser.Eval[int](tab, `document.querySelectorAll(%q).length`, selector)
	}

	// The pressed look follows the pointer, and a release off the board does nothing.
	tab.Press(browser.Left, tab.Centre(steps.MineCell(3, 0)))
	tab.WaitFor(steps.MineCell(3, 0) + "[data-pressed]")
	tab.WaitFor(".face[data-pressed]")
	tab.MoveTo(browser.Point{X: 5, Y: 400})
	tab.Release(browser.Left, browser.Point{X: 5, Y: 400})
	tab.Press(browser.Left, tab.Centre(steps.MineCell(3, 0)))
	tab.MoveTo(tab.Centre(steps.MineCell(0, 0)))
	if count(steps.MineCell(0, 0)+"[data-pressed]") != 1 || count("#cells [data-pressed]") != 1 || count("[data-state=ready]") != 1 {
		t.Error("only the cell under the pointer should look pressed, and nothing be open")
	}
	tab.Release(browser.Left, tab.Centre(steps.MineCell(0, 0)))
	steps.WantCells(tab, "001HHHH 001HHHH 111HHHH HHHHHHH")
	if label := tab.Attribute(steps.MineCell(2, 0), "aria-label"); label != "C1, 1" {
		t.Errorf("an opened cell is labelled %q", label)
	}

	// The 1.5 click: the flag comes on the press, and the first release chords.
	tab.Press(browser.Right, tab.Centre(steps.MineCell(3, 3)))
	steps.WantCells(tab, "001HHHH 001HHHH 111HHHH HHHFHHH")
	number := tab.Centre(steps.MineCell(2, 2))
	tab.MoveTo(number)
	tab.Press(browser.Left, number)
	if got := count("#cells [data-pressed]"); got != 4 {
		t.Errorf("%d cells sink under the chord, want 4", got)
	}
	tab.Release(browser.Left, number)
	tab.MoveTo(tab.Centre(steps.MineCell(6, 0)))
	tab.Release(browser.Right, tab.Centre(steps.MineCell(6, 0)))
	steps.WantCells(tab, "001HHHH 0011HHH 1111HHH H11FHHH")

	clickWith(tab, browser.Middle, steps.MineCell(3, 2))
	steps.WantCells(tab, "001HHHH 00111HH 11111HH H11F1HH")
	tab.Click(steps.MineCell(4, 2))
	tab.WaitFor("[data-state=won]")
	tab.WaitText("#status", "5 clicks")
	tab.CheckAccessible()

	tab.Click("#again")
	tab.WaitFor("[data-state=ready]")
	tab.Click(steps.MineCell(3, 0))
	steps.WantCells(tab, "HHHXHHH HHHHHHH HHHHHHH MHHMHHH")
	tab.CheckAccessible()
	tab.Click("#face")
	tab.WaitFor("[data-state=ready]")
}

func TestMinesByTouch(t *testing.T) {
	t.Parallel()
	tab, _ := steps.Visit(t, "/mines", browser.Options{Phone: true})
	tab.CheckAccessible()
	steps.OpenBoard(tab, steps.WorkedBoard)
	tab.Click(steps.MineCell(0, 0))

	// A long press flags while the finger is still down, and lifting it does nothing more.
	tab.TouchStart(tab.Centre(steps.MineCell(3, 3)))
	steps.WantCells(tab, "001HHHH 001HHHH 111HHHH HHHFHHH")
	tab.TouchEnd()

	tab.Click(".switch label:nth-child(2)")
	tab.Click(steps.MineCell(3, 0))
	tab.Click(steps.MineCell(2, 2)) // a number chords in either mode
	steps.WantCells(tab, "001FHHH 0011HHH 1111HHH H11FHHH")
	tab.TouchStart(tab.Centre(steps.MineCell(6, 0)))
	tab.WaitFor("[data-state=won]")
	tab.TouchEnd()

	tab.Click("#again")
	tab.WaitFor("[data-state=ready]")
	tab.WaitFor(".switch [value=open]:checked")
	thumb := tab.Centre(".switch")
	tab.Click(steps.MineCell(0, 3))
	tab.WaitFor("[data-state=lost]")
	tab.Settle()
	tab.WaitFor("body:not([data-just-ended])")
	tab.ClickAt(thumb) // New game has taken the switch's place
	tab.WaitFor("[data-state=ready]")
}

func TestLargeBoardPansUnderAFingerWithoutPlaying(t *testing.T) {
	t.Parallel()
	tab, _ := steps.Visit(t, "/mines", browser.Options{Phone: true})
	tab.Click(".levels summary")
	tab.Click(".menu-item[value=expert]")
	from := tab.Centre(steps.MineCell(8, 4))
	tab.WaitFor(steps.MineCell(29, 15))
	tab.Swipe(from, -200, 0)
	tab.Wait(`document.querySelector(".mines-field").scrollLeft > 50`)
	tab.Settle()
	tab.Wait(`/^H+$/.test(document.querySelector("[data-codes]").dataset.codes)`)
	tab.Wait(`document.documentElement.scrollWidth === 390 && document.querySelector("#cells button").offsetWidth >= 36`)
}

func TestMinesByKeyboard(t *testing.T) {
	t.Parallel()
	tab, _ := steps.Visit(t, "/mines", browser.Options{})
	steps.OpenBoard(tab, steps.WorkedBoard)
	tab.Do(chromedp.Focus(chromedp.ID("face")))
	right, down := kb.ArrowRight, kb.ArrowDown
	tab.Keys(kb.Tab + kb.Enter + strings.Repeat(right, 9) + kb.Enter + strings.Repeat(kb.ArrowLeft, 3) + down + down + down + " ")
	steps.WantCells(tab, "001H100 001H100 111H100 HHHF100")
	tab.WaitText("#status", "D4 is flagged")

	tab.Keys(kb.Tab)
	tab.WaitFor("#hint:focus") // the board is one tab stop
	tab.Keys(kb.Tab, chromedp.ModifierShift)
	tab.Keys(kb.ArrowLeft + kb.ArrowUp + kb.Enter)
	tab.WaitFor("[data-state=won]")
	tab.WaitFor(steps.MineCell(2, 2) + ":focus")

	tab.Keys("n")
	tab.WaitFor("[data-state=ready]")
	steps.OpenBoard(tab, steps.WorkedBoard)
	tab.Do(chromedp.Focus(chromedp.CSS(steps.MineCell(0, 0))))
	tab.Keys(down + down + down + kb.Enter)
	tab.WaitFor("[data-state=lost]")
}

func TestMinesWithoutScript(t *testing.T) {
	t.Parallel()
	tab, _ := steps.Visit(t, "/mines", browser.Options{NoScript: true})
	click := func(selector string) { tab.Navigating(func() { tab.Click(selector) }) }
	steps.OpenBoard(tab, steps.WorkedBoard)
	click(steps.MineCell(0, 0))
	click(steps.MineCell(6, 0))
	tab.Click(".switch label:nth-child(2)")
	click(steps.MineCell(3, 0))
	click("#hint")
	click(steps.MineCell(3, 3)) // Flag is still chosen
	steps.WantCells(tab, "001F100 001H100 111H100 HHHF100")
	tab.Click(".switch label:nth-child(3)")
	click(steps.MineCell(2, 2))
	tab.WaitFor("[data-state=won]")

	click("#again")
	click(steps.MineCell(3, 0))
	tab.WaitFor("[data-state=lost]")
	click("#level-expert")
	tab.WaitFor(steps.MineCell(29, 15))
}

func TestTimerTicksWithoutRequests(t *testing.T) {
	t.Parallel()
	tab, server := steps.Visit(t, "/mines", browser.Options{})
	steps.OpenBoard(tab, steps.WorkedBoard)
	tab.Click(steps.MineCell(0, 0))
	tab.WaitFor("[data-state=playing]")
	server.Kill()
	shown := tab.Attribute(".timer svg:last-child use:last-child", "href")
	tab.WaitFor(fmt.Sprintf(`.timer svg:last-child use:last-child:not([href=%q])`, shown))
}
