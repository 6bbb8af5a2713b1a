package minesweeper_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/cellar-games/cellar/internal/e2e/browser"
	"github.com/cellar-games/cellar/internal/e2e/steps"
)

// longVerdictBoard gives a board of any size on which a click on E4 gets a verdict of 280 characters.
func longVerdictBoard(width, height int) string {
	rows := strings.Fields("001MHMHHH 0012MHHMH 0002HHHMH 1111MHHMM HMHHHMMHH HHHHMMHHH HHMHMMHMH HHHHHHMHH HHHHHHHHH")
	board := fmt.Sprintf("%dx%dx18\n", width, height)
	for y := range height {
		row := ""
		if y < len(rows) {
			row = rows[y]
		}
		board += row + strings.Repeat("H", width-len(row)) + "\n"
	}
	return board
}

// wantInWindow fails for each element that lies partly below the unscrolled window.
func wantInWindow(t *testing.T, tab *browser.Tab, where, selector string) {
	t.Helper()
	below := browser.Eval[string](tab, `(all => all.length === 0 ? "nothing matches" : all
		.map(e => [e, Math.round(e.getBoundingClientRect().bottom + scrollY)])
		.filter(([, bottom]) => bottom > innerHeight)
		.map(([e, bottom]) => (e.id || e.className) + " ends at " + bottom).join(", "))([...document.querySelectorAll(%q)])`, selector)
	if below != "" {
		t.Errorf("%s: %s", where, below)
	}
}

func TestALongVerdictFitsALaptop(t *testing.T) {
	t.Parallel()
	tab, _ := steps.Visit(t, "/mines", browser.Options{})
	tab.Do(chromedp.EmulateViewport(1280, 800))
	for _, size := range [][2]int{{9, 9}, {16, 16}, {30, 16}} {
		browser.Eval[bool](tab, `fetch("mines/import", { method: "POST", body: new URLSearchParams({ board: %q }) }).then(r => r.ok)`,
			longVerdictBoard(size[0], size[1]))
		tab.Visit("/mines")
		board := tab.Centre("#game")
		tab.Click(steps.MineCell(4, 3))
		tab.WaitText("#status", "1-2-1 pattern")
		wantInWindow(t, tab, fmt.Sprint(size), ".said, .figures, #tools .button")
		if moved := tab.Centre("#game"); moved != board {
			t.Errorf("%v: the verdict moved the board from %v to %v", size, board, moved)
		}
	}
}

func TestTheSwitchFitsALaptopWithoutScript(t *testing.T) {
	t.Parallel()
	tab, _ := steps.Visit(t, "/mines", browser.Options{NoScript: true})
	tab.Do(chromedp.EmulateViewport(1280, 800))
	for _, level := range []string{"beginner", "intermediate", "expert"} {
		tab.Navigating(func() { tab.Click("#level-" + level) })
		wantInWindow(t, tab, level, ".switch, #tools .button")
	}
	tab.Visit("/daily")
	tab.Navigating(func() { tab.Click("#start") })
	wantInWindow(t, tab, "daily", ".switch")
}
