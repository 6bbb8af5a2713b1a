package minesweeper_test

import (
	"bytes"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/cellar-games/cellar/internal/e2e/browser"
	"github.com/cellar-games/cellar/internal/e2e/rig"
	"github.com/cellar-games/cellar/internal/e2e/steps"
)

// A line carries one post of moves. It calls pass to let the server play them,
// and the answer goes back when it returns. If it does not, the answer is a 429.
type line func(moves string, pass func())

// visitOverLine opens Minesweeper through a proxy that gives each post of moves to carry.
func visitOverLine(t testing.TB, options browser.Options, carry line) *browser.Tab {
	target, _ := url.Parse(rig.Start(t).URL)
	proxy := httputil.NewSingleHostReverseProxy(target)
	proxy.ErrorHandler = func(http.ResponseWriter, *http.Request, error) { panic(http.ErrAbortHandler) }
	front := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		r.Body = io.NopCloser(bytes.NewReader(body))
		fields, _ := url.ParseQuery(string(body))
		if !fields.Has("moves") {
			proxy.ServeHTTP(w, r)
			return
		}
		answer := httptest.NewRecorder()
		answer.Code = http.StatusTooManyRequests
		carry(fields.Get("moves"), func() { proxy.ServeHTTP(answer, r) })
		maps.Copy(w.Header(), answer.Header())
		w.WriteHeader(answer.Code)
		_, _ = answer.Body.WriteTo(w) // the page may have given the post up
	}))
	t.Cleanup(front.Close)
	tab := browser.Open(t, front.URL, options)
	tab.Visit("/mines")
	return tab
}

// visitOverSwitchedLine opens the worked board over a line that drops moves while down is set.
func visitOverSwitchedLine(t *testing.T) (tab *browser.Tab, down *atomic.Bool) {
	down = new(atomic.Bool)
	tab = visitOverLine(t, browser.Options{ExpectRefusals: true}, func(_ string, pass func()) {
		if down.Load() {
			panic(http.ErrAbortHandler)
		}
		pass()
	})
	steps.OpenBoard(tab, steps.WorkedBoard)
	return tab, down
}

// keepBehind stops a tab from catching up by itself, as if it had never left view.
func keepBehind(tab *browser.Tab) {
	browser.Eval[bool](tab, `Boolean(Object.defineProperty(document, "hidden", { value: true, configurable: true }))`)
}

func twoMinesTabs(t *testing.T) (ahead, behind *browser.Tab) {
	behind, _ = steps.Visit(t, "/mines", browser.Options{ExpectRefusals: true})
	steps.OpenBoard(behind, steps.WorkedBoard)
	behind.Click(steps.MineCell(0, 0))
	behind.Settle()
	keepBehind(behind)
	ahead = behind.Another()
	ahead.Visit("/mines")
	return ahead, behind
}

func TestTwoMinesTabsActOnWhatEachShows(t *testing.T) {
	t.Parallel()
	ahead, behind := twoMinesTabs(t)
	clickWith(ahead, browser.Right, steps.MineCell(3, 3))
	ahead.Settle()
	clickWith(behind, browser.Right, steps.MineCell(3, 3))
	steps.WantCells(behind, "001HHHH 001HHHH 111HHHH HHHFHHH")

	ahead.Click(steps.MineCell(4, 0))
	clickWith(ahead, browser.Right, steps.MineCell(5, 0))
	ahead.Settle()
	behind.Click(steps.MineCell(4, 0))
	steps.WantCells(behind, "001H1FH 001HHHH 111HHHH HHHFHHH")

	ahead.Click(steps.MineCell(3, 1))
	ahead.Settle()
	behind.Click("#undo")
	behind.WaitText("#notice", "earlier position")
	steps.WantCells(behind, "001H1FH 0011HHH 111HHHH HHHFHHH")
	behind.Click("#undo")
	steps.WantCells(behind, "001H1FH 001HHHH 111HHHH HHHFHHH")
}

func TestAMinesTabCatchesUpWhenItComesBackButNotUnderAPress(t *testing.T) {
	t.Parallel()
	ahead, behind := twoMinesTabs(t)
	const comeBack = `Object.defineProperty(document, "hidden", { value: false }) && dispatchEvent(new Event("focus"))`
	ahead.Click(steps.MineCell(4, 0))
	clickWith(ahead, browser.Right, steps.MineCell(5, 0))
	ahead.Settle()

	// The press brings the window forward. Had the number appeared under it, it would chord and lose.
	at := behind.Centre(steps.MineCell(4, 0))
	behind.Press(browser.Left, at)
	browser.Eval[bool](behind, comeBack)
	browser.Eval[bool](behind, `new Promise(done => setTimeout(done, 400, true))`)
	behind.Release(browser.Left, at)
	steps.WantCells(behind, "001H1FH 001HHHH 111HHHH HHHHHHH")

	ahead.Click("#level-intermediate")
	ahead.Settle()
	ahead.Click("#level-expert") // the first may have been refused, since the other tab had clicked
	ahead.WaitFor(steps.MineCell(29, 15))
	browser.Eval[bool](behind, comeBack)
	behind.WaitFor(steps.MineCell(29, 15))
}

func TestMovesMadeOfflineKeepTheirMeaningAndOutliveAReload(t *testing.T) {
	t.Parallel()
	tab, down := visitOverSwitchedLine(t)
	down.Store(true)
	clickWith(tab, browser.Right, steps.MineCell(5, 0))
	tab.Keys("s") // asking changes no cell, so the moves after it are kept too
	tab.Click(steps.MineCell(4, 0))
	tab.Click(steps.MineCell(4, 0)) // beside the wrong flag, a chord would lose
	tab.WaitText("#notice", "connection is lost")
	tab.Do(chromedp.Reload())
	tab.WaitFor(steps.MineCell(5, 0) + " [data-mark=F]")
	clickWith(tab, browser.Right, steps.MineCell(3, 3))
	down.Store(false)
	steps.WantCells(tab, "HHHH1FH HHHHHHH HHHHHHH HHHFHHH")
	tab.WaitFor("[data-state=playing]")
	tab.Wait(`!document.querySelector("#cells [data-mark]") && sessionStorage.getItem("moves:/mines") === "[]"`)
}

func TestAChordBegunBeforeItsNumberShowsLeavesNoFlag(t *testing.T) {
	t.Parallel()
	tab, down := visitOverSwitchedLine(t)
	steps.OpenBoard(tab, "04 03 00 01 00 00") // 4 × 3, with a mine at A1
	clickWith(tab, browser.Right, steps.MineCell(0, 0))
	down.Store(true)
	tab.Click(steps.MineCell(1, 1))
	at := tab.Centre(steps.MineCell(1, 1))
	tab.Press(browser.Right, at)
	tab.Press(browser.Left, at)
	tab.Release(browser.Left, at)
	tab.Release(browser.Right, at)
	down.Store(false)
	tab.WaitText("#status", "3 clicks")
	tab.WaitFor("[data-state=won]")
}

func TestUndoWaitsForTheMovesBeforeItAndGoesBeforeThoseAfter(t *testing.T) {
	t.Parallel()
	tab, down := visitOverSwitchedLine(t)
	down.Store(true)
	tab.Click(steps.MineCell(0, 0))
	tab.Click(steps.MineCell(6, 0))
	tab.Keys("u")
	clickWith(tab, browser.Right, steps.MineCell(3, 3))
	tab.Click(steps.MineCell(1, 3))
	down.Store(false)
	steps.WantCells(tab, "001HHHH 001HHHH 111HHHH H1HFHHH")
}

func TestAMoveDoesNotWaitForAnEarlierAnswer(t *testing.T) {
	t.Parallel()
	release := make(chan struct{})
	defer close(release)
	tab := visitOverLine(t, browser.Options{}, func(moves string, pass func()) {
		pass()
		if !strings.Contains(moves, " ") {
			<-release
		}
	})
	// These are a new visitor's first posts, so neither has a cookie.
	clickWith(tab, browser.Right, steps.MineCell(0, 0))
	clickWith(tab, browser.Right, steps.MineCell(1, 0))
	steps.WantCells(tab, "FF"+strings.Repeat("H", 79))
	tab.Visit("/mines")
	steps.WantCells(tab, "FF"+strings.Repeat("H", 79))
}

func TestMovesOutlastTheRateLimit(t *testing.T) {
	t.Parallel()
	var allowed atomic.Bool
	tab := visitOverLine(t, browser.Options{ExpectRefusals: true}, func(_ string, pass func()) {
		if allowed.Load() {
			pass()
		}
	})
	for x := range 9 {
		clickWith(tab, browser.Right, steps.MineCell(x, 0))
	}
	tab.WaitText("#notice", "slower pace")
	allowed.Store(true)
	steps.WantCells(tab, strings.Repeat("F", 9)+strings.Repeat("H", 72))
	tab.WaitFor("#notice:empty")
}

func TestQuestionMarksAreDrawnAtOnce(t *testing.T) {
	t.Parallel()
	tab, down := visitOverSwitchedLine(t)
	saveSetting(tab, "question_marks=on")
	down.Store(true)
	for _, mark := range []string{"F", "Q", "H", "F", "Q"} {
		clickWith(tab, browser.Right, steps.MineCell(0, 0))
		tab.WaitFor(steps.MineCell(0, 0) + " [data-mark=" + mark + "]")
	}
	down.Store(false)
	steps.WantCells(tab, "Q"+strings.Repeat("H", 27))
}

// saveSetting changes a setting behind the back of the page, which then comes back into view.
func saveSetting(tab *browser.Tab, setting string) {
	controls := tab.Attribute("[name=controls]", "value")
	browser.Eval[bool](tab, `fetch("settings", { method: "POST", body: new URLSearchParams(%q) }).then(() => dispatchEvent(new Event("focus")))`, setting)
	tab.Wait(`document.querySelector("[name=controls]").value !== %q`, controls)
}
