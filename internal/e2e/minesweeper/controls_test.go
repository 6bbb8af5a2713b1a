package minesweeper_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/cellar-games/cellar/internal/e2e/browser"
	"github.com/cellar-games/cellar/internal/e2e/steps"
)

func TestBoardAndControlsFitAPhoneEitherWayUp(t *testing.T) {
	t.Parallel()
	tab, _ := steps.Visit(t, "/mines", browser.Options{Phone: true})
	steps.OpenBoard(tab, "9x9:7,8,mc0d6254bc6da9d1f40490")
	tab.Keys("hh")
	tab.WaitText("#status", "ticked")
	for _, size := range [][2]int64{{390, 800}, {390, 664}, {375, 553}, {768, 1024}, {844, 390}, {667, 331}} {
		tab.Do(chromedp.EmulateViewport(size[0], size[1], chromedp.EmulateMobile, chromedp.EmulateTouch))
		tab.Wait(`innerHeight === %d`, size[1])
		hidden := browser.Eval[string](tab, `[...document.querySelectorAll("#cells button, #face, .said .conclusion, #tools button, .switch label, .bar summary")]
			.filter(e => {
				const box = [...e.getClientRects()].at(-1);
				return e.checkVisibility() && !e.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));
			}).map(e => e.ariaLabel ?? e.textContent).join("; ")`)
		if hidden != "" {
			t.Errorf("at %v these are out of reach: %s", size, hidden)
		}
	}
}

func TestEnterOnTheSwitchKeepsTheGame(t *testing.T) {
	t.Parallel()
	for _, options := range []browser.Options{{Phone: true}, {NoScript: true}} {
		tab, _ := steps.Visit(t, "/mines", options)
		steps.OpenBoard(tab, steps.WorkedBoard)
		tab.Click(".switch label:nth-child(2)")
		tab.Keys(kb.Enter)
		tab.Click(steps.MineCell(0, 0))
		steps.WantCells(tab, "F"+strings.Repeat("H", 27))
		tab.WaitText(".facts", "Imported")
	}
}

func TestTheKeyboardKeepsItsPlace(t *testing.T) {
	t.Parallel()
	tab, _ := steps.Visit(t, "/mines", browser.Options{})
	tab.Do(chromedp.Focus(chromedp.CSS(".levels summary")))
	tab.Keys(kb.Enter + kb.Tab + "5" + kb.Enter) // a board five wide, which replaces the menu
	tab.WaitFor(`[name=shape][value="5x9"]`)
	tab.WaitFor(steps.MineCell(0, 0) + ":focus")
	tab.Keys(kb.Tab + kb.ArrowDown) // to Hint, and back
	tab.WaitFor(steps.MineCell(0, 0) + ":focus")
}

func TestAPasteReplacesAFileChosenEarlier(t *testing.T) {
	t.Parallel()
	tab, _ := steps.Visit(t, "/mines/analysis", browser.Options{})
	file := filepath.Join(t.TempDir(), "position.mine")
	if err := os.WriteFile(file, []byte("2x1x1\n1H\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	tab.Click("#open summary")
	tab.Do(chromedp.SetUploadFiles(chromedp.CSS("[name=file]"), []string{file}))
	tab.Fill("[name=position]", "3x1x1\nH1H")
	tab.Click("#open button")
	steps.WantCells(tab, "H1H")
}

func TestAnalysisKeepsItsBrushWithoutScript(t *testing.T) {
	t.Parallel()
	tab, _ := steps.Visit(t, "/mines/analysis", browser.Options{NoScript: true})
	tab.Click(`.brushes [title="3"]`)
	tab.Navigating(func() { tab.Click(steps.MineCell(3, 3)) })
	tab.Navigating(func() { tab.Click("#hint") })
	tab.WaitFor(`[name=brush][value="3"]:checked`)
}

func TestALargeBoardComesBackWherePlayLeftOff(t *testing.T) {
	t.Parallel()
	tab, _ := steps.Visit(t, "/mines", browser.Options{Phone: true})
	tab.Click(".levels summary")
	tab.Click(".menu-item[value=expert]")
	tab.Click(steps.MineCell(27, 14))
	tab.WaitFor("[data-state=playing]")
	tab.Visit("/mines")
	tab.WaitFor(steps.MineCell(27, 14) + `[tabindex="0"]`)
	tab.Wait(`(cell => {
		const box = cell.getBoundingClientRect();
		return document.elementFromPoint(box.x + 9, box.y + 9) === cell;
	})(document.querySelector(%q))`, steps.MineCell(27, 14))
}

func TestTheTipSuitsTheInput(t *testing.T) {
	t.Parallel()
	tab, _ := steps.Visit(t, "/mines", browser.Options{Phone: true})
	tip := func(want string) {
		t.Helper()
		tab.Wait(`document.querySelector(".tip").innerText.replaceAll("\n", " ") === %q`, want)
	}
	tip("Avoid the mines: a number counts those around it. Tap to dig, hold to flag.")
	steps.OpenBoard(tab, steps.WorkedBoard)
	tab.Click(steps.MineCell(0, 0))
	tab.Click(".switch label:nth-child(2)")
	tip("Tap to flag, hold to dig. Tap a finished number to clear around it.")
	tab.Do(chromedp.Focus(chromedp.ID("face")))
	tab.Keys(kb.Tab)
	tip("Arrows move, Enter opens, Space flags. Enter on a finished number clears around it.")
}

func TestAPressThatClosesAMenuDoesNotPlay(t *testing.T) {
	t.Parallel()
	for _, phone := range []bool{false, true} {
		tab, _ := steps.Visit(t, "/mines", browser.Options{Phone: phone})
		steps.OpenBoard(tab, steps.WorkedBoard)
		tab.Click(".more > summary")
		tab.WaitFor(".more[open]")
		tab.Click(steps.MineCell(0, 3))
		tab.WaitFor(".more:not([open])")
		tab.Do(chromedp.Focus(chromedp.CSS(steps.MineCell(0, 0))))
		tab.Keys(" ") // posts go in order, so a dig would show by the time this flag does
		steps.WantCells(tab, "F"+strings.Repeat("H", 27))
	}
}

func TestTheEndOfAGameIsSafeFromAHurriedThumb(t *testing.T) {
	t.Parallel()
	tab, _ := steps.Visit(t, "/mines", browser.Options{Phone: true})
	steps.OpenBoard(tab, steps.WorkedBoard)
	tab.Click(steps.MineCell(0, 0))
	tab.WaitFor("[data-state=playing]")
	// The guard is brief, so the page itself looks at what a tap would hit.
	browser.Eval[bool](tab, `(document.addEventListener("htmx:after:swap", () => {
		const box = document.getElementById("next")?.getBoundingClientRect();
		if (box) window.underThumb ??= document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2).id;
	}), true)`)
	tab.Click(steps.MineCell(3, 0))
	tab.Wait(`window.underThumb !== undefined && !("justEnded" in document.body.dataset)`)
	if browser.Eval[string](tab, `underThumb`) == "next" {
		t.Error("a tap meant for the switch would have started a new game")
	}
	tab.Click("#next")
	tab.WaitFor("[data-state=ready]")
}

func TestANewGameStartsInDig(t *testing.T) {
	t.Parallel()
	tab, _ := steps.Visit(t, "/mines", browser.Options{Phone: true})
	steps.OpenBoard(tab, steps.WorkedBoard)
	tab.Click(steps.MineCell(0, 0))
	tab.WaitFor("[data-state=playing]")
	tab.Click(".switch label:nth-child(2)")
	tab.WaitFor(".switch [value=flag]:checked")
	tab.Click("#face")
	tab.WaitFor(".switch [value=open]:checked")
}

func TestTheDailyBoardKeepsThePlayersPlace(t *testing.T) {
	t.Parallel()
	tab, _ := steps.Visit(t, "/daily", browser.Options{})
	tab.Click("#start")
	tab.WaitFor("#cells :focus")
	tab.Do(chromedp.Focus(chromedp.CSS(`#cells [aria-label$="covered"]`)))
	tab.Keys(" ")
	tab.WaitFor(`[data-codes*="F"]`)
	tab.Settle()
	tab.WaitFor(`#cells [aria-label*="flag"]:focus`)
}

func TestQuestionMarkOpensTheHelp(t *testing.T) {
	t.Parallel()
	tab, _ := steps.Visit(t, "/mines", browser.Options{})
	tab.Settle()
	tab.Navigating(func() { tab.Keys("?") })
	tab.WaitText("h1", "How to play")
}
