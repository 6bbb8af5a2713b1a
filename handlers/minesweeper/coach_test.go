package minesweeper_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/games/mines/notation"
	"github.com/cellar-games/cellar/handlers"
	"github.com/cellar-games/cellar/handlers/sitetest"
	"github.com/cellar-games/cellar/internal/work"
)

// noted lists the cells whose marks say note.
func noted(t *testing.T, reply sitetest.Reply, width int, note string) (cells []string) {
	t.Helper()
	var notes map[int]string
	if text := reply.Find("[data-notes]").AttrOr("data-notes", ""); text != "" {
		if err := json.Unmarshal([]byte(text), &notes); err != nil {
			t.Fatal(err)
		}
	}
	for _, i := range slices.Sorted(maps.Keys(notes)) {
		if notes[i] == note {
			cells = append(cells, fmt.Sprintf("%d,%d", i%width, i/width))
		}
	}
	return cells
}

func TestHintsAloneWinANoGuessGame(t *testing.T) {
	t.Parallel()
	visitor := newVisitor(t)
	visitor.Must("/mines/new", "level", "beginner", "mode", "no-guess")
	reply := play(visitor, "open 0,8")
	for stateOf(reply) == "playing" {
		look := visitor.Must("/mines/hint")
		if len(noted(t, look, 9, "look here")) == 0 || len(noted(t, look, 9, "provably safe")) > 0 {
			t.Fatalf("the first step should only show where to look: %s", look.Find("#status").Text())
		}
		safe := noted(t, visitor.Must("/mines/hint"), 9, "provably safe")
		if len(safe) == 0 {
			t.Fatalf("no safe cell on %s", position(visitor))
		}
		reply = play(visitor, "open "+safe[0])
	}
	if stateOf(reply) != "won" {
		t.Errorf("%s: %s", stateOf(reply), position(visitor))
	}
}

func TestHelpMarksTheGameAssisted(t *testing.T) {
	t.Parallel()
	for _, help := range []string{"hint", "safe", "odds", "undo"} {
		visitor := newVisitor(t)
		visitor.Must("/mines/new", "level", "expert")
		if help != "odds" {
			visitor.Must("/mines/" + help) // before the first click there is nothing to give away
		}
		play(visitor, "open 5,5")
		if facts := visitor.Get("/mines").Find(".facts").Text(); strings.Contains(facts, "Assisted") {
			t.Errorf("assisted before any %s", help)
		}
		wantText(t, visitor.Must("/mines/"+help).Find(".facts").Text(), "Assisted")
	}
}

func TestVerdictsAndUndoOfTheFatalClick(t *testing.T) {
	t.Parallel()
	for _, test := range []struct{ board, moves, verdict string }{
		{worked, "open 0,0 open 6,0 open 3,1 open 3,0", "Mistake"},
		{"09 02 00 03 02 00 05 00 08 01", "open 0,0 open 2,0", "Forced guess"},
		{worked, "open 0,0 open 3,0", "Needless guess"},
	} {
		visitor := newVisitor(t)
		visitor.Must("/mines/import", "board", test.board)
		wantText(t, play(visitor, test.moves).Find("#status").Text(), test.verdict)
		if state := stateOf(visitor.Must("/mines/undo")); state != "playing" {
			t.Errorf("after undo: %s", state)
		}
	}
}

func TestFairModeSparesForcedGuessesAndPunishesNeedlessOnes(t *testing.T) {
	t.Parallel()
	visitor := newVisitor(t)
	for _, needless := range []bool{false, false, false, true, true, true} {
		visitor.Must("/mines/new", "level", "custom", "width", "6", "height", "6", "mines", "12", "mode", "fair")
		play(visitor, "open 0,0")
		for reply := visitor.Must("/mines/odds"); stateOf(reply) == "playing"; {
			safe := noted(t, reply, 6, "provably safe")
			fatal := noted(t, reply, 6, "a fatal guess")
			uncertain := append(noted(t, reply, 6, "a safe guess"), fatal...)
			guessing := len(safe) == 0 || needless && len(uncertain) > 0
			cell := append(safe, uncertain...)[0]
			if guessing {
				cell = uncertain[len(uncertain)-1]
			}
			reply = play(visitor, "open "+cell)
			if lost := stateOf(reply) == "lost"; lost != (guessing && len(fatal) > 0) {
				t.Fatalf("opening %s with %d safe cells: lost is %v", cell, len(safe), lost)
			}
		}
	}
}

// sealedPair has a 50/50 at A1 and B1 that nothing can decide, while H4 is provably safe.
const sealedPair = "8x4x4\nMHM20000\n13M20000\n01110111\n000001MH"

func TestASealedGuessIsForcedWhileAnotherCellIsSafe(t *testing.T) {
	t.Parallel()
	visitor := newVisitor(t)
	visitor.Must("/mines/import", "board", sealedPair)
	reply := play(visitor, "open 0,0")
	wantText(t, reply.Find("#status").Text(), "Forced guess", "could ever settle A1 and B1")
	review := visitor.Get(reply.Find("#review").AttrOr("href", ""))
	wantText(t, review.Find("#verdict h2").Text(), "Forced guess")
	wantText(t, review.Find("#risks").Text(), "50% forced guess")
}

func TestNoGuessNeverDealsAnOrdinaryBoard(t *testing.T) {
	t.Parallel()
	visitor := newVisitor(t)
	visitor.Must("/mines/new", "level", "custom", "width", "2", "height", "2", "mines", "1", "mode", "no-guess")
	reply := visitor.Post("/mines/move", "cell", "0,0")
	if reply.Status != http.StatusUnprocessableEntity || stateOf(visitor.Get("/mines")) != "ready" {
		t.Errorf("status %d on %s", reply.Status, position(visitor))
	}
	wantText(t, reply.Text, "needs no guess", "with 1 mine;")
}

func TestAForcedGuessRingsTheBestOnOffer(t *testing.T) {
	t.Parallel()
	visitor := newVisitor(t)
	visitor.Must("/mines/import", "board", "3x2x2\nMH1\nHMH")
	reply := play(visitor, "open 0,0")
	wantText(t, reply.Find("#status").Text(), "33%, at the ringed cell", "33%, at B1")
	if best := noted(t, reply, 3, "was the best guess"); fmt.Sprint(best) != "[1,0]" {
		t.Errorf("ringed: %v", best)
	}
}

func TestMarksHideNeitherAFlagNorTheExplodedMine(t *testing.T) {
	t.Parallel()
	topmost := func(reply sitetest.Reply, sprite string) string {
		return reply.Find(fmt.Sprintf(`.mines-picture [stroke="url(#t-%s)"]`, sprite)).Last().AttrOr("d", "")
	}
	visitor := onWorkedBoard(t)
	play(visitor, "open 0,0 open 6,0 flag 3,1")
	visitor.Must("/mines/hint")
	for _, help := range []string{"hint", "odds"} {
		if badge := topmost(visitor.Must("/mines/"+help), "flag-badge"); badge != "m3 1h1" {
			t.Errorf("%s: the wrong flag's badge is at %q", help, badge)
		}
	}
	reply := play(visitor, "flag 3,1 open 3,1 open 3,0")
	if reply.Find(`[stroke="url(#t-danger)"] ~ [stroke="url(#t-hit)"]`).Length() != 1 {
		t.Error("the proof of a mistake covers the exploded mine")
	}
}

func TestAHintBeforeAnImportedBoardStartsPromisesNothing(t *testing.T) {
	t.Parallel()
	wantText(t, onWorkedBoard(t).Must("/mines/hint").Find("#status").Text(), "the first click is a guess")
}

func TestTangledPositionIsToldAndKeepsUnderTheMemoryCeiling(t *testing.T) {
	t.Parallel()
	// Numbers scattered over a large board tie all of it together.
	random := rand.New(rand.NewPCG(1, 1))
	size := mines.Size{Width: 100, Height: 100, Mines: 2500}
	layout, view := mines.RandomLayout(size, mines.Point{}, false, random), mines.NewView(size)
	for cell := range size.Points() {
		if !layout.IsMine(cell) && random.IntN(3) == 0 {
			view.Cells[size.Index(cell)] = mines.Cell(layout.Clue(cell))
		}
	}
	for ceiling, want := range map[int64]string{16 << 20: "no memory to spare", 256 << 20: "too tangled"} {
		limits := sitetest.Limits()
		limits.Memory = ceiling
		pools := work.New(limits)
		visitor := sitetest.NewVisitor(t, sitetest.Start(t, handlers.Config{Work: pools}))
		reply := visitor.Must("/mines/analysis/open", "position", notation.FormatPosition(view))
		wantText(t, reply.Find("#status").Text(), want)
		if held := pools.Memory.Reserved(); held != 0 {
			t.Errorf("%d bytes are still reserved", held)
		}
	}
}
