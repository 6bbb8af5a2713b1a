package records_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/cellar-games/cellar/handlers"
	"github.com/cellar-games/cellar/handlers/sitetest"
	"github.com/cellar-games/cellar/internal/store"
	"github.com/cellar-games/cellar/internal/store/storetest"
	"github.com/cellar-games/cellar/internal/work"
)

const (
	// A click at 0,3 shows 1 1 2 1 1, which settles the second row and not the first.
	wallBoard = "5x4x3\nMHHHH\nHMHMH\nHHHHH\nHHHHH"
	// A click at 0,0 leaves a 50/50 in the last column.
	tossBoard = "4x2x1\nHHHM\nHHHH"
)

// playBoard opens a board, and then each cell after the same pause.
func (p player) playBoard(board string, pause time.Duration, cells ...string) {
	p.clock.Advance(time.Minute)
	p.Must("/mines/import", "board", board)
	for _, cell := range cells {
		p.clock.Advance(pause)
		p.Must("/mines/move", "cell", cell)
	}
}

// studied returns a records page once none of its games waits to be studied.
func (p player) studied(path string) sitetest.Reply {
	for {
		page := p.Get(path)
		if page.Status != http.StatusOK || page.Find("#insight-waiting").Length() == 0 {
			return page
		}
		time.Sleep(5 * time.Millisecond)
	}
}

func words(reply sitetest.Reply, selector string) string {
	return strings.Join(strings.Fields(strings.Join(reply.Find(selector).Map(text), " ")), " ")
}

func (p player) loseInEveryWay() {
	p.playBoard(wallBoard, time.Second, "0,3", "1,1")
	p.playBoard(wallBoard, time.Second, "0,3", "3,1")
	p.playBoard(wallBoard, time.Second, "0,3", "4,0", "0,0")
	p.playBoard(tossBoard, time.Second, "0,0", "3,0")
}

func TestInsightFollowsGamesThroughLoadsAndMerges(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, db *store.Store) {
		newPlayer := newSite(t, db)
		p, copied, joined := newPlayer(), newPlayer(), newPlayer()
		check := func(who string, p player) {
			t.Helper()
			// The first three games go wrong in the same position, and the third in one more.
			const want = "From your last 4 games Mistakes 2 1-2-1: 2 Needless guesses 1 Bad luck 1 Train your weakest: 1-2-1 Practise 2 mistakes"
			if got := words(p.studied("/records"), "#insight-games, .causes li, #insight button"); got != want {
				t.Errorf("%s: %s", who, got)
			}
		}
		p.loseInEveryWay()
		check("played", p)
		copied.Upload("/records/import", p.download())
		check("loaded", copied)
		copied.joinDevice(t, p)
		check("merged with a copy", p)
		joined.Must("/settings", "theme", "dark")
		p.joinDevice(t, joined)
		check("merged into a new player", joined)

		joined.Submit("/records/delete", "confirm", "yes")
		if got := words(joined.Get("/records/insight"), "#insight:not([hidden])"); got != "" {
			t.Errorf("deleted: %s", got)
		}
	})
}

func TestInsightSaysWhatCostsTimeAndWhetherThatImproves(t *testing.T) {
	t.Parallel()
	p := newSite(t, nil)()
	for game := range 20 {
		pause, last := 4*time.Second, "1,1"
		if game >= 10 {
			pause, last = 2*time.Second, "3,0"
		}
		p.playBoard(wallBoard, pause, "0,3", "2,1")
		p.clock.Advance(500 * time.Millisecond)
		p.Must("/mines/move", "cell", "2,0")
		p.clock.Advance(500 * time.Millisecond)
		p.Must("/mines/move", "cell", last)
	}
	p.Must("/mines/new")
	page := p.studied("/records")
	for selector, want := range map[string]string{
		"#slow-patterns td": "1-2-1 3.00 s 2.50 s faster",
		"#slow-patterns p":  "A move that one number proves takes you 0.50 s.",
		"#loss-trend":       "Improving: mistakes and needless guesses now lose 0% of your games, down from 100%.",
	} {
		if got := words(page, selector); got != want {
			t.Errorf("%s says %q, want %q", selector, got, want)
		}
	}
}

func TestANewcomersRecordsHaveNoFigures(t *testing.T) {
	t.Parallel()
	p := newSite(t, nil)()
	p.playBoard(tossBoard, time.Second, "0,0", "3,0")
	if page := p.studied("/records"); page.Find("#insight[hidden]").Length() != 1 {
		t.Errorf("after bad luck: %s", words(page, "#insight"))
	}
	p.playBoard(wallBoard, time.Second, "0,3", "1,1")
	if got := words(p.studied("/records"), "#losses, #slow-patterns, #insight button"); got != "Practise 1 mistake" {
		t.Errorf("after two games: %s", got)
	}
}

func TestNeitherClicksNorRecordsWaitForAStudy(t *testing.T) {
	t.Parallel()
	pools, clock := work.New(sitetest.Limits()), sitetest.NewClock("2030-06-01T12:00:00Z")
	release, err := pools.Studies.Wait(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	p := player{sitetest.NewVisitor(t, sitetest.Start(t, handlers.Config{Work: pools, Now: clock.Now})), clock}
	p.loseInEveryWay()
	waiting := p.Get("/records").Find("#insight-waiting")
	if !strings.HasPrefix(waiting.Text(), "Looking through 4 more games") {
		t.Errorf("the page says %q", waiting.Text())
	}
	release()
	if got := words(p.studied(waiting.AttrOr("hx-get", "")), "#lost-to-bad-luck"); got != "Bad luck 1" {
		t.Errorf("the panel says %q", got)
	}
}

func TestInsightStopsAskingWhenTheStoreIsFull(t *testing.T) {
	t.Parallel()
	db := storetest.OpenConfig(t, store.Config{DataDir: t.TempDir(), MaxBytes: 1 << 20})
	pools := work.New(sitetest.Limits())
	release, err := pools.Studies.Wait(t.Context()) // no game is studied until the store is full
	if err != nil {
		t.Fatal(err)
	}
	clock := sitetest.NewClock("2030-06-01T12:00:00Z")
	p := player{sitetest.NewVisitor(t, sitetest.Start(t, handlers.Config{Store: db, Work: pools, Now: clock.Now})), clock}
	for range 3 {
		p.playBoard(tossBoard, time.Second, "0,0", "3,0")
	}
	for db.Claim(t.Context(), 1) == nil {
	}
	release()
	if got := words(p.studied("/records"), "#insight-stalled"); !strings.Contains(got, "3 more games") {
		t.Errorf("the panel says %q", got)
	}
}
