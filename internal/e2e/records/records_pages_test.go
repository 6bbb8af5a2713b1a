package records_test

import (
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/handlers"
	"github.com/cellar-games/cellar/handlers/sitetest"
	"github.com/cellar-games/cellar/internal/e2e/browser"
	"github.com/cellar-games/cellar/internal/e2e/steps"
)

func TestReloadingAReplayKeepsItsMove(t *testing.T) {
	t.Parallel()
	tab, _ := steps.Visit(t, "/mines", browser.Options{})
	tab.Do(chromedp.EmulateViewport(1280, 800))
	steps.OpenBoard(tab, steps.WorkedBoard)
	for _, cell := range []string{steps.MineCell(0, 0), steps.MineCell(6, 0), steps.MineCell(3, 0)} {
		tab.Click(cell)
	}
	tab.Follow("#review")
	tab.Keys(kb.Home + kb.ArrowRight + kb.ArrowRight)
	tab.Wait(`location.search.startsWith("?move=2&")`)
	tab.Navigating(func() { browser.Eval[bool](tab, `(location.reload(), true)`) })
	tab.WaitFor(`#frame[data-made="2"]`)
	tab.WaitFor(`#moves [data-move="2"][aria-current]`)

	// However long a verdict is, the panel holds all of it, and the controls below.
	tab.Wait(`(() => {
		document.querySelector("#verdict p").textContent = "This cell touches a number that is satisfied. ".repeat(20);
		const bottom = (selector) => document.querySelector(selector).getBoundingClientRect().bottom;
		return bottom("#verdict p") <= bottom(".replay-words") && bottom(".replay-actions") <= bottom(".review") &&
			document.querySelector("#moves").offsetHeight >= 56;
	})()`)
}

func TestOwnRowIsInSightOnALongLeaderboard(t *testing.T) {
	t.Parallel()
	tab, server := steps.Visit(t, "/daily", browser.Options{ExpectRefusals: true})
	tab.Click("#start")
	tab.WaitFor("#game[data-state=playing]")
	// The others begin later and finish sooner, so all of them are faster.
	for range 8 {
		other := sitetest.NewVisitor(t, server.URL)
		other.Must("/daily/new")
		other.Win("/daily")
	}
	steps.WinByLogic(t, tab, mines.Intermediate)
	tab.WaitText("#leaders", "9 of 9 players won")
	tab.Wait(`(() => {
		const list = document.querySelector("#leaders ol"), own = list.querySelector("[aria-current]");
		return own.value === 9 && list.scrollHeight > list.clientHeight &&
			own.getBoundingClientRect().bottom <= list.getBoundingClientRect().bottom + 1;
	})()`)

	tab.Fill("#nickname", "Zoë")
	tab.Click("#save-nickname")
	tab.WaitText("#renamed", "Saved")
	tab.Fill("#nickname", "\u202eZoë")
	tab.Click("#save-nickname")
	tab.WaitText("#notice", "plain text")
	tab.WaitFor("#renamed:empty")
}

func TestARefusalTakesDownTheLastSuccess(t *testing.T) {
	t.Parallel()
	tab, _ := steps.Visit(t, "/records/data?done=loaded&games=3", browser.Options{ExpectRefusals: true})
	tab.WaitText("#done", "Loaded 3")
	browser.Eval[int](tab, `(() => {
		const files = new DataTransfer();
		files.items.add(new File(["not a download"], "cellar.json"));
		return (document.querySelector("[type=file]").files = files.files).length;
	})()`)
	tab.Click("#load")
	tab.WaitText("#notice", "not the file")
	if text := tab.Text("main"); strings.Contains(text, "Loaded") {
		t.Errorf("the page says %q", text)
	}
}

func TestADailyPageLeftOpenOvernightCatchesUp(t *testing.T) {
	t.Parallel()
	clock := sitetest.NewClock("2030-06-01T12:00:00Z")
	tab := browser.Open(t, sitetest.Start(t, handlers.Config{Now: clock.Now}), browser.Options{ExpectRefusals: true})
	tab.Visit("/daily")
	tab.Click("#start")
	tab.WaitFor("#game[data-state=playing]")
	for cell, code := range tab.Attribute("[data-codes]", "data-codes") {
		if code == 'H' {
			clock.Advance(24 * time.Hour)
			tab.Click(steps.MineCell(cell%16, cell/16))
			break
		}
	}
	tab.WaitText("#daily-panel", "Sunday 2 June")
	tab.WaitText("#notice", "has closed")

	clock.Advance(24 * time.Hour)
	tab.Click("#start")
	tab.WaitText("#notice", "clock was not started")
	tab.Click("#start")
	tab.WaitFor("#game[data-state=playing]")
	steps.LoseByLogic(t, tab, mines.Intermediate)
	tab.WaitText("#leaders", "0 of 1 player won")
}
