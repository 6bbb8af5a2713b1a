package train_test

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
	// A click at 0,3 shows wallNumbers, which settle the second row and not the first.
	wallBoard   = "5x4x3\nMHHHH\nHMHMH\nHHHHH\nHHHHH"
	wallNumbers = "HHHHH\nHHHHH\n11211\n00000\n"

	// A click at 7,0 shows that C1 is a mine and H4 safe. Nothing can ever tell A1 from B1.
	sealedBoard = "8x4x4\nMHMHHHHH\nHHMHHHHH\nHHHHHHHH\nHHHHHHMH"

	day = 24 * time.Hour
)

// playBoard opens a board and then some cells, and returns the last answer.
func playBoard(v *sitetest.Visitor, board string, cells ...string) (last sitetest.Reply) {
	v.Must("/mines/import", "board", board)
	for _, cell := range cells {
		last = v.Must("/mines/move", "cell", cell)
	}
	return last
}

// numbers is the visitor's puzzle without its flags.
func numbers(v *sitetest.Visitor) string {
	return strings.ReplaceAll(v.Position("/train").String(), "F", "H")
}

func wantNoMistake(t *testing.T, v *sitetest.Visitor, status int, words string) {
	t.Helper()
	if reply := v.Post("/train/next", "topic", "mistakes"); reply.Status != status || !strings.Contains(reply.Text, words) {
		t.Fatalf("want %d and %q; got %d: %.300s", status, words, reply.Status, reply.Text)
	}
}

func download(v *sitetest.Visitor) string { return v.Get("/records/export").Text }

func TestAMistakeComesBackUntilItIsLearned(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, db *store.Store) {
		clock := sitetest.NewClock("2030-06-01T12:00:00Z")
		site := sitetest.Start(t, handlers.Config{Store: db, Now: clock.Now})
		v := sitetest.NewVisitor(t, site)
		answer := func(cell, state, says string) {
			t.Helper()
			v.Must("/train/next", "topic", "mistakes")
			if got := numbers(v); got != wallNumbers {
				t.Fatalf("the puzzle is\n%s", got)
			}
			wantState(t, v.Must("/train/move", "cell", cell), state, says)
		}
		wantNoMistake(t, v, http.StatusUnprocessableEntity, "no mistakes to practise")
		playBoard(v, wallBoard, "0,3", "1,1")

		answer("4,0", "failed", "This puzzle comes back in 10 minutes.") // safe, but only by luck
		clock.Advance(time.Minute)
		answer("2,1", "solved", "This puzzle comes back in 9 minutes.")
		clock.Advance(9 * time.Minute)
		answer("2,1", "solved", "This puzzle comes back in 1 day.")
		clock.Advance(19 * time.Hour)
		wantNoMistake(t, v, http.StatusUnprocessableEntity, "comes back in 5 hours")
		clock.Advance(5 * time.Hour)
		answer("0,1", "solved", "This puzzle comes back in 3 days.")

		// The schedule goes along to another player, by a file and by a link.
		file := download(v)
		v = sitetest.NewVisitor(t, site)
		v.Upload("/records/import", file)
		wantNoMistake(t, v, http.StatusUnprocessableEntity, "comes back in 3 days")
		clock.Advance(3 * day)
		answer("2,1", "solved", "This puzzle comes back in 7 days.")
		other := sitetest.NewVisitor(t, site)
		playBoard(other, wallBoard, "0,3", "3,1")
		v.Submit(other.Submit("/move").Header.Get("Location"))
		wantNoMistake(t, other, http.StatusUnprocessableEntity, "comes back in 7 days")

		clock.Advance(7 * day)
		answer("2,1", "solved", "This puzzle comes back in 21 days.")
		clock.Advance(21 * day)
		answer("2,1", "solved", "will not come back")
		wantNoMistake(t, v, http.StatusUnprocessableEntity, "learned every mistake")
		v.Submit("/records/delete", "confirm", "yes")
		wantNoMistake(t, v, http.StatusUnprocessableEntity, "no mistakes to practise")
	})
}

func TestNextGoesThroughEveryMistakeOfAGame(t *testing.T) {
	v := newVisitor(t)
	playBoard(v, wallBoard, "0,3", "4,0", "2,0") // two needless guesses, both lucky
	v.Must("/mines/new")
	dealt := map[string]int{}
	for range 4 {
		v.Must("/train/next", "topic", "mistakes")
		dealt[numbers(v)]++
	}
	if dealt[wallNumbers] != 2 || dealt["HHHH1"+wallNumbers[5:]] != 2 {
		t.Errorf("dealt %v", dealt)
	}
	if got := v.Get("/train").Find("[value=mistakes]").Text(); got != "Your mistakes 2 due" {
		t.Errorf("the menu says %q", got)
	}
}

func TestAMistakesPuzzleIsAboutThatMistake(t *testing.T) {
	v := newVisitor(t)
	retry := playBoard(v, sealedBoard, "7,0", "2,0").Find("#retry").AttrOr("formaction", "")
	label := func(cell string) string {
		return v.Get("/train").Find(`#cells [value="`+cell+`"]`).AttrOr("aria-label", "")
	}
	for _, miss := range []string{"/train/answer", "/train/move?cell=1,0"} {
		v.Must(retry)
		page := v.Get("/train")
		wantState(t, page, "playing", "shaded area")
		if mine, start := label("2,0"), page.Find("#cells").AttrOr("data-last", ""); mine != "C1, covered, look here" || start != "3,0" {
			t.Errorf("the mine is %q, and the keyboard starts at %s", mine, start)
		}
		if other := label("1,0"); other != "B1, covered, look here" {
			t.Errorf("the shade gives the mine away, since the cell beside it is %q", other)
		}
		v.Must(miss)
		if mine, other := label("2,0"), label("7,3"); mine != "C1, covered, provably a mine" || other != "H4, covered" {
			t.Errorf("%s shows %q and %q", miss, mine, other)
		}
	}
	v.Must(retry)
	wantState(t, v.Must("/train/move", "cell", "7,3"), "solved", "Solved.")
}

func TestWithoutScriptALargeBoardOpensAtTheMistake(t *testing.T) {
	v := newVisitor(t)
	v.Submit(playBoard(v, "20x1x2\nHHHHHHHHHHHHHHHHMHMH", "0,0", "16,0").Find("#retry").AttrOr("formaction", ""))
	if got := v.Get("/train").Find("#cells [autofocus]").AttrOr("value", ""); got != "15,0" {
		t.Errorf("the focus is on %q", got)
	}
}

func TestAGameGoesOnWhileAnotherTabWaitsForAMistake(t *testing.T) {
	t.Parallel()
	pools := work.New(sitetest.Limits())
	allowStudy, err := pools.Studies.Wait(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	v := sitetest.NewVisitor(t, sitetest.Start(t, handlers.Config{Work: pools}))
	playBoard(v, wallBoard, "0,3", "1,1")
	v.Must("/mines/new")
	dealt := make(chan sitetest.Reply)
	go func() { dealt <- v.At(v.Site).Post("/train/next", "topic", "mistakes") }()
	// If a click had to wait for the search, the search would give up before it was allowed.
	for range 5 {
		v.Must("/mines/move", "cell", "0,0", "action", "flag")
	}
	allowStudy()
	wantState(t, <-dealt, "playing", "Find one")
}

func TestOneButtonTriesALostPositionAgain(t *testing.T) {
	t.Parallel()
	// The button needs no study, and its answer is not lost to one that comes later.
	pools := work.New(sitetest.Limits())
	allowStudy, err := pools.Studies.Wait(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	v := sitetest.NewVisitor(t, sitetest.Start(t, handlers.Config{Work: pools}))
	button := func(reply sitetest.Reply) string { return reply.Find("#retry").AttrOr("formaction", "") }

	retry := button(playBoard(v, wallBoard, "0,3", "1,1"))
	records := v.Get("/records/export?format=csv").Text
	if reply := v.Submit(retry); reply.Header.Get("Location") != "/train" || numbers(v) != wallNumbers {
		t.Fatalf("status %d, and the puzzle\n%s", reply.Status, numbers(v))
	}
	wantState(t, v.Must("/train/move", "cell", "2,1"), "solved", "This puzzle comes back in 1 day.")
	if button(v.Get("/mines")) != retry || v.Get("/records/export?format=csv").Text != records {
		t.Error("the puzzle changed the game or the records")
	}
	if reply := sitetest.NewVisitor(t, v.Site).Post(retry); reply.Status != http.StatusUnprocessableEntity {
		t.Errorf("somebody else's loss: status %d", reply.Status)
	}

	v.Submit(button(playBoard(v, sealedBoard, "7,0", "0,0")))
	wantState(t, v.Get("/train"), "playing", "was no mistake")
	v.Must("/train/answer")
	v.Submit(button(playBoard(v, "4x2x1\nHHHM\nHHHH", "0,0", "3,0")))
	wantState(t, v.Get("/train"), "playing", "best guess")
	v.Must("/train/answer")
	allowStudy()
	wantNoMistake(t, v, http.StatusUnprocessableEntity, "comes back in 1 day")

	for name, cells := range map[string][]string{"a win": {"0,0", "3,1"}, "a first click": {"3,0"}} {
		if retry := button(playBoard(v, "4x2x1\nHHHM\nHHHH", cells...)); retry != "" {
			t.Errorf("%s can be tried again", name)
		}
	}
	if reply := v.Post("/train/next", "topic", "mistakes", "replay", "\x00"); reply.Status != http.StatusNotFound {
		t.Errorf("no such replay: status %d", reply.Status)
	}
}

func TestNoPuzzleShowsADailyBoardThatIsSecret(t *testing.T) {
	t.Parallel()
	clock := sitetest.NewClock("2030-06-01T12:00:00Z")
	site := sitetest.Start(t, handlers.Config{Now: clock.Now})
	finished, v := sitetest.NewVisitor(t, site), sitetest.NewVisitor(t, site)
	finished.Must("/daily/new")
	retry := finished.Lose("/daily").Find("#retry").AttrOr("formaction", "")
	finished.Must(retry)
	secret := numbers(finished)

	v.Upload("/records/import", download(finished))
	loaded := strings.TrimPrefix(v.Get("/records").Find("#history tbody a").AttrOr("href", ""), "/replays/")
	for _, moment := range []string{"before the attempt", "during it"} {
		wantNoMistake(t, v, http.StatusForbidden, "stays hidden")
		for _, path := range []string{retry, "/train/next?topic=mistakes&replay=" + loaded} {
			if reply := v.Post(path); reply.Status != http.StatusForbidden {
				t.Errorf("%s, %s gives status %d", moment, path, reply.Status)
			}
		}
		v.Must("/daily/new")
	}
	v.Win("/daily")
	v.Must("/train/next", "topic", "mistakes")
	if numbers(v) != secret {
		t.Errorf("after the attempt, the puzzle is\n%s", numbers(v))
	}
}
