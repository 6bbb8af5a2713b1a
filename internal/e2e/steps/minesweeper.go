package steps

import (
	"fmt"
	"strings"
	"testing"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/games/mines/solver"
	"github.com/cellar-games/cellar/internal/e2e/browser"
)

// WorkedBoard is this board, as MBF:
//
//	0 0 1 * 1 0 0
//	0 0 1 1 1 0 0
//	1 1 1 1 1 0 0
//	* 1 1 * 1 0 0
const WorkedBoard = "07 04 00 03 03 00 00 03 03 03"

// MineCell selects the button of a cell.
func MineCell(x, y int) string { return fmt.Sprintf(`#cells [value="%d,%d"]`, x, y) }

// OpenBoard goes through the page's menu to play a known board.
func OpenBoard(tab *browser.Tab, board string) {
	tab.Click(".more summary")
	tab.Click(".open-board summary")
	tab.Fill("[name=board]", board)
	tab.Click(".open-board button")
	tab.WaitText(".facts", "Imported")
	tab.Settle()
}

// WantCells waits for the board's rows to show these codes.
func WantCells(tab *browser.Tab, rows string) {
	tab.WaitFor(fmt.Sprintf(`[data-codes="%s"]`, strings.ReplaceAll(rows, " ", "")))
	tab.Settle()
}

// WinByLogic wins a started no-guess game.
func WinByLogic(t *testing.T, tab *browser.Tab, size mines.Size) {
	t.Helper()
	playByLogic(t, tab, size, (*solver.Analysis).Safe)
	tab.WaitFor("[data-state=won]")
}

// LoseByLogic loses a started no-guess game, on a mine that logic has found.
func LoseByLogic(t *testing.T, tab *browser.Tab, size mines.Size) {
	t.Helper()
	playByLogic(t, tab, size, func(a *solver.Analysis) []mines.Point { return append(a.Mines(), a.Safe()...)[:1] })
	tab.WaitFor("[data-state=lost]")
}

// playByLogic clicks the cells that choose picks until a started no-guess game is over.
func playByLogic(t *testing.T, tab *browser.Tab, size mines.Size, choose func(*solver.Analysis) []mines.Point) {
	t.Helper()
	for tab.Settle(); tab.Attribute("#game", "data-state") == "playing"; tab.Settle() {
		view := mines.NewView(size)
		for i, code := range tab.Attribute("[data-codes]", "data-codes") {
			if code != 'H' {
				view.Cells[i] = mines.Cell(code - '0')
			}
		}
		analysis, err := solver.Analyse(t.Context(), view, solver.DefaultBudget)
		if err != nil || len(analysis.Safe()) == 0 {
			t.Fatalf("logic has run out (%v):\n%s", err, view)
		}
		for _, cell := range choose(analysis) {
			tab.Click(MineCell(cell.X, cell.Y))
		}
	}
}
