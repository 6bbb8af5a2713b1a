package minesweeper_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/cellar-games/cellar/internal/e2e/browser"
	"github.com/cellar-games/cellar/internal/e2e/steps"
)

func TestHintOddsVerdictAndUndo(t *testing.T) {
	t.Parallel()
	tab, _ := steps.Visit(t, "/mines", browser.Options{})
	steps.OpenBoard(tab, steps.WorkedBoard)
	tab.Click(steps.MineCell(0, 0))
	tab.WaitFor("[data-state=playing]")
	board := tab.Centre("#game")

	tab.Click("#hint")
	tab.WaitFor(`#cells [aria-label$="look here"]`)
	tab.Keys("h")
	tab.WaitText("#status", "safe")
	tab.WaitFor(`#cells [aria-label$="used by the hint"]`)
	tab.WaitText(".facts", "Assisted")
	tab.CheckAccessible()

	tab.Keys("o")
	tab.WaitFor(steps.MineCell(3, 0) + `[aria-label="D1, covered, 52% risk"]`)
	tab.WaitText(".mines-picture", "52%")
	tab.CheckAccessible()

	tab.Click(steps.MineCell(3, 0))
	tab.WaitText("#status", "Needless guess")
	if moved := tab.Centre("#game"); moved != board {
		t.Errorf("the board moved from %v to %v", board, moved)
	}
	tab.Click("#undo")
	steps.WantCells(tab, "001HHHH 001HHHH 111HHHH HHHHHHH")
}

func TestAnalysisPage(t *testing.T) {
	t.Parallel()
	tab, _ := steps.Visit(t, "/mines/analysis", browser.Options{})
	file := filepath.Join(t.TempDir(), "position.mine")
	if err := os.WriteFile(file, []byte("3x4x3\r\nHHH\r\nHHH\r\n121\r\n000\r\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	tab.Click("#open summary")
	tab.Do(chromedp.SetUploadFiles(chromedp.CSS("[name=file]"), []string{file}))
	tab.Click("#open button")
	tab.WaitFor(steps.MineCell(1, 1) + `[aria-label$="provably safe"]`)
	tab.Click("#hint")
	tab.WaitText("#status", "1-2-1 pattern")
	tab.CheckAccessible()

	tab.Click(`.brushes [title="3"]`)
	tab.Click(steps.MineCell(1, 2))
	tab.WaitFor(steps.MineCell(1, 2) + `[aria-label="B3, 3, clashes"]`)
	tab.Do(chromedp.Focus(chromedp.CSS(steps.MineCell(1, 2))))
	tab.Keys("2")
	tab.WaitText("#status", "1-2-1 pattern")
}
