package records_test

import (
	"encoding/json"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/PuerkitoBio/goquery"

	"github.com/cellar-games/cellar/handlers"
	"github.com/cellar-games/cellar/handlers/sitetest"
	"github.com/cellar-games/cellar/internal/store"
	"github.com/cellar-games/cellar/internal/store/storetest"
)

// A player is a visitor to a site whose clock the test moves.
type player struct {
	*sitetest.Visitor
	clock *sitetest.Clock
}

func newSite(t *testing.T, db *store.Store) (newPlayer func() player) {
	clock := sitetest.NewClock("2030-06-01T12:00:00Z")
	site := sitetest.Start(t, handlers.Config{Store: db, Now: clock.Now})
	return func() player { return player{sitetest.NewVisitor(t, site), clock} }
}

// begin starts a beginner game that logic can win, and lets some seconds pass.
func (p player) begin(seconds time.Duration) {
	p.clock.Advance(time.Minute)
	// A board that one click clears would take no time; a hard one never is.
	p.Must("/mines/new", "level", "beginner", "mode", "no-guess", "grade", "hard")
	p.Must("/mines/move", "cell", "4,4")
	p.clock.Advance(seconds * time.Second)
}

func (p player) win(seconds time.Duration) sitetest.Reply {
	p.begin(seconds)
	return p.Win("/mines")
}

// standing reads the best time, the win rate and the streaks off the records page.
func (p player) standing() string {
	return strings.Join(p.Get("/records?level=beginner&mode=no-guess").Find(".totals dd").Map(text), " | ")
}

type exported struct {
	Won          bool
	Outcome      string
	Milliseconds int
	ThreeBV      int `json:"three_bv"`
}

func (p player) games(t *testing.T) []exported {
	t.Helper()
	var file struct{ Games []exported }
	if err := json.Unmarshal([]byte(p.Get("/records/export?format=json").Text), &file); err != nil || file.Games == nil {
		t.Fatalf("the download has no list of games: %v", err)
	}
	return file.Games
}

func TestWhatCountsAsARecord(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, db *store.Store) {
		p := newSite(t, db)()
		for _, game := range []struct {
			seconds time.Duration
			best    bool
		}{{20, true}, {30, false}, {20, false}, {10, true}} {
			// The winning click, one too many, and the page loaded again.
			for i, reply := range []sitetest.Reply{p.win(game.seconds), p.Must("/mines/move", "cell", "0,0"), p.Get("/mines")} {
				if strings.Contains(reply.Text, "personal best") != game.best {
					t.Errorf("answer %d to a win in %d s should say personal best: %t", i, game.seconds, game.best)
				}
			}
		}

		// None of these three counts, though each is faster.
		board := p.Get("/mines/export?format=id").Text
		p.Must("/mines/again")
		p.Must("/mines/move", "cell", "4,4")
		p.Win("/mines")
		p.Must("/mines/import", "board", board)
		p.Win("/mines")
		p.begin(1)
		p.Must("/mines/hint")
		if strings.Contains(p.Win("/mines").Text, "personal best") {
			t.Error("an assisted game was a personal best")
		}
		if got := p.standing(); got != "10.000 s | 100% 4 of 4 | 4 | 4" {
			t.Errorf("after four wins: %s", got)
		}
		if got := p.Get("/records?level=beginner&mode=classic").Find("#best-time").Text(); got != "–None yet" {
			t.Errorf("an imported board set the best time %q", got)
		}

		p.begin(3)
		p.Must("/mines/move", "cell", "4,4")
		p.Must("/mines/new") // abandons it
		p.Must("/mines/new") // this one had not begun
		p.begin(1)
		p.Lose("/mines")
		p.Must("/mines/undo")
		p.Win("/mines") // it stays a loss
		p.win(40)
		if got := p.standing(); got != "10.000 s | 71% 5 of 7 | 1 | 4" {
			t.Errorf("after two losses: %s", got)
		}
		games := p.games(t)
		if len(games) != 11 || games[0] != (exported{true, "won", 20_000, games[0].ThreeBV}) || games[0].ThreeBV == 0 ||
			games[7].Outcome != "abandoned" {
			t.Errorf("the download lists %+v", games)
		}
	})
}

func TestEachEndingAfterAnUndoHasItsOwnReplay(t *testing.T) {
	t.Parallel()
	newPlayer := newSite(t, nil)
	p := newPlayer()
	p.begin(1)
	label := p.Get("/mines").Find("[name=game]").AttrOr("value", "")
	ends := func(reply sitetest.Reply, want string) {
		t.Helper()
		if got := p.Get(reply.Find("#review").AttrOr("href", "")).Find("h1").Text(); got != want {
			t.Errorf("the review is of %q, not %q", got, want)
		}
		p.clock.Advance(time.Second)
		p.Must("/mines/undo", "game", label)
	}
	ends(p.Lose("/mines"), "Lost · Beginner · No guessing")
	ends(p.Lose("/mines"), "Lost · Beginner · No guessing · assisted")
	ends(p.Win("/mines"), "Won · Beginner · No guessing · assisted")

	p.begin(1)
	p.Lose("/mines")
	p.Must("/mines/undo")
	p.Must("/mines/new") // the loss is all there is to keep
	moved := newPlayer()
	moved.Upload("/records/import", p.Get("/records/export").Text)
	for _, v := range []player{p, moved} {
		if got, games := v.standing(), v.games(t); got != "–None yet | 0% 0 of 2 | 0 | 0" || len(games) != 4 {
			t.Errorf("the records show %s, and the history %+v", got, games)
		}
	}
}

func TestResultIsStoredOnceWhenInstancesRace(t *testing.T) {
	t.Parallel()
	storetest.EachConfig(t, func(t *testing.T, config store.Config) {
		p := newSite(t, storetest.OpenConfig(t, config))()
		instances := []*sitetest.Visitor{p.Visitor, p.At(newSite(t, storetest.OpenConfig(t, config))().Site)}
		const rounds = 5
		for range rounds {
			p.Must("/mines/import", "board", "03 01 00 01 01 00") // a mine between two cells
			p.Must("/mines/move", "cell", "0,0")
			var clicks sync.WaitGroup
			for i := range 6 {
				clicks.Go(func() { instances[i%2].Post("/mines/move", "cell", "2,0") })
			}
			clicks.Wait()
		}
		if games, shown := p.games(t), p.Get("/records").Find("nav.categories .muted").Text(); len(games) != rounds || shown != "5 games" {
			t.Errorf("%d wins were stored as %d, and shown as %q", rounds, len(games), shown)
		}
	})
}

func TestLastMoveIsRefusedWhenItsResultCannotBeStored(t *testing.T) {
	t.Parallel()
	db := storetest.OpenConfig(t, store.Config{DataDir: t.TempDir(), MaxBytes: 1 << 20})
	p := newSite(t, db)()
	p.Must("/mines/import", "board", "03 01 00 01 01 00")
	p.Must("/mines/move", "cell", "0,0")
	for db.Claim(t.Context(), 100) == nil {
	}
	if reply := p.Post("/mines/move", "cell", "2,0"); reply.Status != http.StatusServiceUnavailable {
		t.Fatalf("status %d", reply.Status)
	}
	if p.Get("/mines").Find("[data-state=playing]").Length() != 1 || len(p.games(t)) != 0 {
		t.Error("the move and its result were not refused together")
	}
}

func TestHistoryPagesListEachGameOnce(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, db *store.Store) {
		p := newSite(t, db)()
		const games = 45
		for range games { // all in the same millisecond
			p.Must("/mines/import", "board", "03 01 00 01 01 00")
			p.Must("/mines/move", "cell", "1,0")
		}
		seen, rows := map[string]bool{}, 0
		for path := "/records"; path != ""; {
			page := p.Get(path)
			for _, link := range page.Find("#history tbody a").EachIter() {
				seen[link.AttrOr("href", "")] = true
				rows++
			}
			path, _, _ = strings.Cut(page.Find("[rel=next]").AttrOr("href", ""), "#")
		}
		if rows != games || len(seen) != games {
			t.Errorf("%d rows lead to %d replays, not %d", rows, len(seen), games)
		}
	})
}

func TestLookingStoresNothing(t *testing.T) {
	t.Parallel()
	db := storetest.Open(t)
	p := newSite(t, db)()
	for _, path := range []string{
		"/", "/records", "/records/data", "/records/export?format=json", "/records/export?format=csv",
		"/daily", "/daily/export", "/daily/archive",
	} {
		if reply := p.Get(path); reply.Status != http.StatusOK || reply.Header.Get("Set-Cookie") != "" {
			t.Errorf("%s: status %d, cookie %q", path, reply.Status, reply.Header.Get("Set-Cookie"))
		}
	}
	if _, err := db.DailyBoard(t.Context(), "2030-06-01"); err == nil {
		t.Error("the day's board was made")
	}
}

func TestOddAddressesAreRefused(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, db *store.Store) {
		p := newSite(t, db)()
		p.win(1)
		for path, want := range map[string]int{
			"/records?level=%00&mode=%ff": 200, "/records?before=%00": 404, "/records/export?format=xml": 422,
			"/replays/%00": 404, "/replays/aaaaaaaaaaaaaaaa": 404, "/move/%ff": 410,
			"/daily/archive/%00": 404, "/daily/archive?before=%00": 200,
		} {
			if got := p.Get(path).Status; got != want {
				t.Errorf("%s: status %d, not %d", path, got, want)
			}
		}
	})
}

func text(_ int, element *goquery.Selection) string { return element.Text() }

func TestATimeIsShortenedAlikeOnEveryPage(t *testing.T) {
	t.Parallel()
	p := newSite(t, nil)()
	p.begin(9)
	p.clock.Advance(970 * time.Millisecond)
	p.Win("/mines")
	for _, path := range []string{"/", "/mines"} {
		if shown := p.Get(path).Find("main").Text(); !strings.Contains(shown, " 9.9 s") {
			t.Errorf("%s does not give 9.970 s as 9.9 s", path)
		}
	}
}
