package records_test

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/internal/e2e/browser"
	"github.com/cellar-games/cellar/internal/e2e/steps"
)

func TestWinItsRecordAndItsReplay(t *testing.T) {
	t.Parallel()
	tab, _ := steps.Visit(t, "/records", browser.Options{})
	tab.CheckAccessible()
	tab.Follow(".message .primary")
	tab.Click("#mode-no-guess")
	tab.WaitFor(`#mode-no-guess[aria-pressed=true]`)
	var seconds string
	for range 2 {
		tab.Click("#face")
		tab.WaitFor("[data-state=ready]")
		tab.Click(steps.MineCell(4, 4))
		steps.WinByLogic(t, tab, mines.Beginner)
		if seconds == "" || strings.Contains(tab.Text("#status"), "personal best") {
			tab.WaitText("#status", "personal best")
			seconds = tab.Text(".figures b")
		}
	}

	tab.Do(chromedp.Func(func(ctx context.Context, target *chromedp.Target) error {
		_, err := cdp.Call(ctx, target, emulation.SetTimezoneOverride, emulation.SetTimezoneOverrideParams{TimezoneID: "Asia/Tokyo"})
		return err
	}))
	tab.Visit("/records")
	finished, err := time.Parse(time.RFC3339, tab.Attribute("#history time", "datetime"))
	if err != nil {
		t.Fatal(err)
	}
	tab.WaitText("#history time", finished.Add(9*time.Hour).Format("2 Jan 2006, 15:04"))
	tab.WaitText("#best-time", seconds)
	tab.WaitText("#win-rate", "2 of 2")
	tab.WaitFor(".plot")
	tab.CheckAccessible()

	tab.Follow(".best-times a")
	tab.WaitText("#verdict", "Cleared in "+seconds)
	tab.CheckAccessible()
	tab.Keys(kb.Home + kb.ArrowRight + kb.ArrowRight + kb.ArrowLeft)
	tab.WaitFor(`#frame[data-made="1"]`)
	tab.WaitFor(`#moves [data-move="1"][aria-current]`)
	tab.Click("#first")
	tab.WaitFor("#frame[data-state=ready]")

	// A busy machine can only make the playback longer.
	started := time.Now()
	tab.Click("#play-pause")
	tab.WaitFor("#frame[data-state=won]")
	if played, err := time.ParseDuration(seconds + "s"); err != nil || time.Since(started) < played {
		t.Errorf("a game of %s s played back in %v", seconds, time.Since(started))
	}
	tab.WaitFor(`#play-pause[aria-label="Play"]`)

	tab.Follow("#play-board")
	tab.WaitText(".facts", "Practice")
}

func TestReplayOfALoss(t *testing.T) {
	t.Parallel()
	tab, server := steps.Visit(t, "/mines", browser.Options{})
	steps.OpenBoard(tab, steps.WorkedBoard)
	for _, cell := range []string{steps.MineCell(0, 0), steps.MineCell(6, 0), steps.MineCell(3, 0)} {
		tab.Click(cell)
	}
	tab.WaitFor("#review")
	replay := strings.TrimPrefix(tab.Attribute("#review", "href"), "/games")

	phone := browser.Open(t, server.URL, browser.Options{Phone: true})
	phone.Visit(replay)
	phone.WaitText("#verdict", "D1")
	phone.Wait(`[...document.querySelectorAll(".ruler")].filter((ruler) => ruler.checkVisibility()).length === 2`)
	phone.Click("#slider")
	phone.WaitFor("#frame[data-state=playing]")
	phone.Click("#risks a:last-child")
	phone.WaitFor("#frame[data-state=lost]")

	plain := browser.Open(t, server.URL, browser.Options{NoScript: true})
	plain.Visit(replay)
	plain.Follow("#back")
	plain.WaitFor(`#frame[data-made="2"]`)
}

func TestReplayCatchesUpOnceTheServerIsBack(t *testing.T) {
	t.Parallel()
	tab, server := steps.Visit(t, "/mines", browser.Options{ExpectRefusals: true})
	steps.OpenBoard(tab, steps.WorkedBoard)
	tab.Click(steps.MineCell(0, 0))
	tab.Click(steps.MineCell(3, 0))
	tab.Follow("#review")
	server.Kill()
	tab.Click("#first")
	tab.WaitText("#notice", "connection is lost")
	server.Restart()
	tab.WaitFor("#frame[data-state=ready]")
	tab.WaitFor("#notice:empty")
}

func TestTwoPlayersOnOneDailyBoard(t *testing.T) {
	t.Parallel()
	winner, server := steps.Visit(t, "/", browser.Options{})
	winner.Follow(".daily-card .button")
	winner.CheckAccessible()
	winner.ClickAt(winner.Centre(".mines-field"))
	winner.WaitFor("#game[data-state=playing]")
	opening := winner.Attribute("[data-codes]", "data-codes")
	steps.WinByLogic(t, winner, mines.Intermediate)
	winner.Fill("#nickname", "<b>Zoë</b>")
	winner.Click("#rename button")
	winner.WaitText("#leaders", "<b>Zoë</b>")
	winner.WaitText("#renamed", "Saved")
	winner.Click("#copy-result")
	winner.WaitFor("#copy-result[data-copied]")
	winner.CheckAccessible()
	replay := strings.TrimPrefix(winner.Attribute("#review", "href"), "/games")

	// A replay's board and controls fit a small laptop's window together.
	winner.Do(chromedp.EmulateViewport(1366, 650))
	winner.Visit(replay)
	winner.Wait(`[".ruler.columns", ".steps"].every((part) => document.querySelector(part).getBoundingClientRect().bottom <= innerHeight)`)
	winner.Visit("/daily")

	rival := browser.Open(t, server.URL, browser.Options{Phone: true, ExpectRefusals: true})
	rival.Visit(replay)
	rival.WaitText("h1", "Finish the daily board first")
	rival.Follow("main a")
	rival.WaitText("#leaders", "<b>Zoë</b>")
	rival.Click("#start")
	rival.WaitFor(`[data-codes="` + opening + `"]`)
	mine := mines.Intermediate.Point(strings.Index(winner.Attribute("[data-codes]", "data-codes"), "F"))
	rival.Click(steps.MineCell(mine.X, mine.Y))
	rival.WaitText("#leaders", "1 of 2 players won")
	rival.CheckAccessible()
	rival.Follow("#leaders a")
	rival.WaitFor("#frame[data-state=won]")
}

func TestDataIsLoadedMovedAndDeleted(t *testing.T) {
	t.Parallel()
	desk, server := steps.Visit(t, "/settings", browser.Options{ExpectRefusals: true})
	desk.Follow(`main a[href$="/records/data"]`)
	file, err := os.ReadFile(filepath.FromSlash("../../playerdata/testdata/version-1.json"))
	if err != nil {
		t.Fatal(err)
	}
	choose := func(text string) {
		browser.Eval[int](desk, `(() => {
			const files = new DataTransfer();
			files.items.add(new File([%q], "cellar.json"));
			return (document.querySelector("[type=file]").files = files.files).length;
		})()`, text)
		desk.Click("#load")
	}
	choose("not a download")
	desk.WaitText("#notice", "not the file")
	choose(string(file))
	desk.WaitText("#done", "Loaded 3 finished games and 1 Life pattern")
	desk.CheckAccessible()
	desk.Follow("#make-link")

	phone := browser.Open(t, server.URL, browser.Options{Phone: true, NoScript: true})
	phone.Visit(strings.TrimPrefix(desk.Text("#address"), desk.Site))
	phone.Follow("#use-link")
	phone.WaitText("#holdings", "3 finished games")
	phone.WaitFor("[data-theme=dark]")
	phone.Click("[name=confirm]")
	phone.Follow("#delete")
	desk.Visit("/records")
	desk.WaitText("main", "No games yet")
}
