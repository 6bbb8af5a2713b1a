package e2e_test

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
	"github.com/cellar-games/cellar/games/mines/solver"
	"github.com/cellar-games/cellar/internal/e2e/browser"
)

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
			tab.Click(mineCell(cell.X, cell.Y))
		}
	}
}

func winByLogic(t *testing.T, tab *browser.Tab, size mines.Size) {
	t.Helper()
	playByLogic(t, tab, size, (*solver.Analysis).Safe)
	tab.WaitFor("[data-state=won]")
}

func loseByLogic(t *testing.T, tab *browser.Tab, size mines.Size) {
	t.Helper()
	playByLogic(t, tab, size, func(a *solver.Analysis) []mines.Point { return append(a.Mines(), a.Safe()...)[:1] })
	tab.WaitFor("[data-state=lost]")
}

func follow(tab *browser.Tab, selector string) { tab.Navigating(func() { tab.Click(selector) }) }

func TestWinItsRecordAndItsReplay(t *testing.T) {
	t.Parallel()
	tab, _ := visit(t, "/records", browser.Options{})
	tab.CheckAccessible()
	follow(tab, ".message .primary")
	tab.Click("#mode-no-guess")
	tab.WaitFor(`#mode-no-guess[aria-pressed=true]`)
	var seconds string
	for range 2 {
		tab.Click("#face")
		tab.WaitFor("[data-state=ready]")
		tab.Click(mineCell(4, 4))
		winByLogic(t, tab, mines.Beginner)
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

	follow(tab, ".best-times a")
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

	follow(tab, "#play-board")
	tab.WaitText(".facts", "Practice")
}

func TestReplayOfALoss(t *testing.T) {
	t.Parallel()
	tab, server := visit(t, "/mines", browser.Options{})
	openBoard(tab, workedBoard)
	for _, cell := range []string{mineCell(0, 0), mineCell(6, 0), mineCell(3, 0)} {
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
	follow(plain, "#back")
	plain.WaitFor(`#frame[data-made="2"]`)
}

func TestReplayCatchesUpOnceTheServerIsBack(t *testing.T) {
	t.Parallel()
	tab, server := visit(t, "/mines", browser.Options{ExpectRefusals: true})
	openBoard(tab, workedBoard)
	tab.Click(mineCell(0, 0))
	tab.Click(mineCell(3, 0))
	follow(tab, "#review")
	server.Kill()
	tab.Click("#first")
	tab.WaitText("#notice", "connection is lost")
	server.Restart()
	tab.WaitFor("#frame[data-state=ready]")
	tab.WaitFor("#notice:empty")
}

func TestTwoPlayersOnOneDailyBoard(t *testing.T) {
	t.Parallel()
	winner, server := visit(t, "/", browser.Options{})
	follow(winner, ".daily-card .button")
	winner.CheckAccessible()
	winner.ClickAt(winner.Centre(".mines-field"))
	winner.WaitFor("#game[data-state=playing]")
	opening := winner.Attribute("[data-codes]", "data-codes")
	winByLogic(t, winner, mines.Intermediate)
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
	follow(rival, "main a")
	rival.WaitText("#leaders", "<b>Zoë</b>")
	rival.Click("#start")
	rival.WaitFor(`[data-codes="` + opening + `"]`)
	mine := mines.Intermediate.Point(strings.Index(winner.Attribute("[data-codes]", "data-codes"), "F"))
	rival.Click(mineCell(mine.X, mine.Y))
	rival.WaitText("#leaders", "1 of 2 players won")
	rival.CheckAccessible()
	follow(rival, "#leaders a")
	rival.WaitFor("#frame[data-state=won]")
}

func TestDataIsLoadedMovedAndDeleted(t *testing.T) {
	t.Parallel()
	desk, server := visit(t, "/settings", browser.Options{ExpectRefusals: true})
	follow(desk, `main a[href$="/records/data"]`)
	file, err := os.ReadFile(filepath.FromSlash("../playerdata/testdata/version-1.json"))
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
	follow(desk, "#make-link")

	phone := browser.Open(t, server.URL, browser.Options{Phone: true, NoScript: true})
	phone.Visit(strings.TrimPrefix(desk.Text("#address"), desk.Site))
	follow(phone, "#use-link")
	phone.WaitText("#holdings", "3 finished games")
	phone.WaitFor("[data-theme=dark]")
	phone.Click("[name=confirm]")
	follow(phone, "#delete")
	desk.Visit("/records")
	desk.WaitText("main", "No games yet")
}
