package minesweeper_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/cellar-games/cellar/internal/e2e/browser"
	"github.com/cellar-games/cellar/internal/e2e/steps"
)

func TestRapidClicksOverABadConnectionLandOnceInOrder(t *testing.T) {
	t.Parallel()
	// The line lets every move through to the server, but loses each third answer.
	var mu sync.Mutex
	var arrived []string
	posts := 0
	tab := visitOverLine(t, browser.Options{ExpectRefusals: true}, func(moves string, pass func()) {
		mu.Lock()
		posts++
		lost := posts%3 == 0
		arrived = append(arrived, strings.Fields(moves)...)
		mu.Unlock()
		pass()
		if lost {
			panic(http.ErrAbortHandler)
		}
	})
	tab.Click("#level-expert")
	tab.WaitFor(steps.MineCell(29, 15))
	tab.SetLatency(100 * time.Millisecond)
	var places []browser.Point
	var clicked []string
	for x := range 30 {
		places = append(places, tab.Centre(steps.MineCell(x, 0)))
		clicked = append(clicked, tab.Attribute(steps.MineCell(x, 0), "value"))
	}
	for _, at := range places {
		tab.Press(browser.Right, at)
		tab.Release(browser.Right, at)
	}
	steps.WantCells(tab, strings.Repeat("F", 30)+strings.Repeat("H", 450))
	mu.Lock()
	defer mu.Unlock()
	cells := make([]string, len(clicked))
	for _, move := range arrived {
		var number int
		var rest string
		if _, err := fmt.Sscanf(move, "%d:flag:%s", &number, &rest); err != nil {
			t.Fatal(move, err)
		}
		cells[number-1], _, _ = strings.Cut(rest, "@")
	}
	if len(arrived) == len(clicked) || !slices.Equal(cells, clicked) {
		t.Errorf("want each cell in order, and some resent: %v", arrived)
	}
}

func TestGameOutlivesReloadBackAndKill(t *testing.T) {
	t.Parallel()
	tab, server := steps.Visit(t, "/mines", browser.Options{ExpectRefusals: true})
	steps.OpenBoard(tab, steps.WorkedBoard)
	tab.Click(steps.MineCell(0, 0))
	const opened = "001HHHH 001HHHH 111HHHH HHHHHHH"
	steps.WantCells(tab, opened)
	tab.Navigating(func() { tab.Click(".brand") })
	tab.Navigating(tab.Back)
	steps.WantCells(tab, opened)

	board := tab.Centre("#game")
	server.Kill()
	tab.Click(steps.MineCell(6, 0))
	tab.WaitText("#notice", "connection is lost")
	if moved := tab.Centre("#game"); moved != board {
		t.Errorf("the notice moved the board from %v to %v", board, moved)
	}
	server.Restart()
	const both = "001H100 001H100 111H100 HHHH100"
	steps.WantCells(tab, both)
	tab.WaitFor("#notice:empty")
	tab.Do(chromedp.Reload())
	steps.WantCells(tab, both)
}

func TestClickInATabWithAnOlderGame(t *testing.T) {
	t.Parallel()
	stale, _ := steps.Visit(t, "/mines", browser.Options{ExpectRefusals: true})
	stale.Click(steps.MineCell(4, 4))
	stale.Settle()
	current := stale.Another()
	current.Visit("/mines")
	steps.OpenBoard(current, steps.WorkedBoard)

	stale.Click(steps.MineCell(3, 0))
	stale.WaitText("#notice", "older game")
	steps.WantCells(stale, strings.Repeat("H", 28))
	stale.Click(steps.MineCell(0, 0))
	steps.WantCells(stale, "001HHHH 001HHHH 111HHHH HHHHHHH")
}

func TestClickRightAfterTheFaceGoesToTheNewGame(t *testing.T) {
	t.Parallel()
	tab, _ := steps.Visit(t, "/mines", browser.Options{})
	tab.Click(steps.MineCell(4, 4))
	tab.Settle()
	tab.SetLatency(150 * time.Millisecond)
	tab.Keys("n")
	clickWith(tab, browser.Right, steps.MineCell(4, 4))
	steps.WantCells(tab, strings.Repeat("H", 40)+"F"+strings.Repeat("H", 40))
}

func TestWaitingMovesShareAPostButNeverPassANewGame(t *testing.T) {
	t.Parallel()
	tab, server := steps.Visit(t, "/mines", browser.Options{ExpectRefusals: true})
	clickWith(tab, browser.Right, steps.MineCell(8, 8))
	tab.WaitFor(steps.MineCell(8, 8) + `[aria-label$="flagged"]`)
	server.Kill()
	clickWith(tab, browser.Right, steps.MineCell(8, 8))
	tab.WaitFor(steps.MineCell(8, 8) + " [data-mark=H]") // the flag goes without waiting for an answer
	clickWith(tab, browser.Right, steps.MineCell(7, 8))
	tab.Keys("n")
	for x := range 9 {
		clickWith(tab, browser.Right, steps.MineCell(x, 0))
	}
	server.Restart()
	steps.WantCells(tab, strings.Repeat("F", 9)+strings.Repeat("H", 72))
	const answered = `performance.getEntriesByType("resource").filter(e => /(move|new)$/.test(e.name) && e.responseStatus === 200)
		.map(e => e.name.split("/").pop()).join(" ")`
	if posts := browser.Eval[string](tab, "%s", answered); !strings.HasSuffix(posts, "move new move") {
		t.Errorf("the posts were %s, want the new game after the first flags, and one post for the nine flags", posts)
	}
}

func TestASlowSearchForABoardIsExplained(t *testing.T) {
	t.Parallel()
	tab, _ := steps.Visit(t, "/mines", browser.Options{})
	tab.Click("#mode-no-guess")
	tab.WaitFor("#mode-no-guess[aria-pressed=true]")
	tab.Settle()
	// The answer is held back until the page has explained the wait.
	browser.Eval[bool](tab, `(send => Boolean(window.fetch = (...request) =>
		new Promise(release => { window.release = release; }).then(() => send(...request))))(fetch)`)
	tab.Click(steps.MineCell(4, 4))
	tab.WaitText("#status", "Looking for a board")
	browser.Eval[bool](tab, `!release()`)
	tab.Settle()
	if status := tab.Text("#status"); strings.Contains(status, "Looking") {
		t.Errorf("after the answer the status is still %q", status)
	}
}
