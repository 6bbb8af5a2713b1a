package minesweeper_test

import (
	"net/http"
	"testing"

	"github.com/cellar-games/cellar/handlers/sitetest"
)

// besideTwoMines opens a board whose B1 is a 2 with only A1 and C1 covered around it.
func besideTwoMines(t *testing.T, setting string) *sitetest.Visitor {
	visitor := newVisitor(t)
	visitor.Must("/settings", "flag_by_number", setting)
	visitor.Must("/mines/import", "board", "5x3x3\nM2MHM\n12121\n00000\n")
	return visitor
}

func TestAFlagClickOnANumberFollowsTheSetting(t *testing.T) {
	t.Parallel()
	for setting, want := range map[string]string{"on": "F2FHH", "off": "H2HHH"} {
		plain := besideTwoMines(t, setting)
		plain.Submit("/mines/move", "action", "flag", "cell", "1,0")
		wantText(t, position(plain), want)
		wantStatus(t, plain.Post("/mines/move", "action", "flag-around", "cell", "1,0"), http.StatusUnprocessableEntity)

		for _, intent := range []string{"around", "around-or-chord"} {
			plain.Must("/mines/undo")
			openTab(plain, intent).move(intent + ":1,0")
			wantText(t, position(plain), want)
		}
	}
}

func TestFlagsByANumberShowInTheReviewAndSurviveALoad(t *testing.T) {
	t.Parallel()
	page := openTab(besideTwoMines(t, "on"), "a")
	wantText(t, page.move("around:1,0").Find("#status").Text(), "Flagged 2 around B1. Mines left: 1.")
	page.move("around-or-chord:2,1") // it has its flag, so this opens D1
	if end := page.Get("/mines"); stateOf(end) != "won" {
		t.Fatalf("the game is %s", stateOf(end))
	}
	wantText(t, page.Get(page.Get("/mines").Find("#review").AttrOr("href", "")).Text, "Flag around B1")

	other := newVisitor(t)
	other.Upload("/records/import", page.Get("/records/export").Text)
	wantText(t, other.Get("/records/export").Text, " a1,0@")
}

func TestAPageThatIsBehindFlagsAroundNothing(t *testing.T) {
	t.Parallel()
	visitor := besideTwoMines(t, "on")
	ahead, behind := openTab(visitor, "a"), openTab(visitor, "b")
	ahead.move("flag:4,0")
	wantStatus(t, behind.move("around:1,0"), http.StatusConflict)
	behind.move("flag:1,0") // meant for a cell that looked covered
	wantText(t, position(visitor), "H2HHF")
}

func TestWithoutScriptFlagIsKeptAndTheFirstClickDigs(t *testing.T) {
	t.Parallel()
	visitor := onWorkedBoard(t)
	visitor.Must("/settings", "keep_flag", "on")
	play(visitor, "flag 0,0 flag 3,0")
	wantText(t, position(visitor), "001FHHH 001HHHH")

	next := visitor.Submit("/mines/new", "action", "flag").Header.Get("Location")
	if page := visitor.Get(next); page.Find(".switch [value=flag][checked]").Length() != 1 || page.Find("#bar [name=action]").Length() == 0 {
		t.Errorf("the switch is not kept at %s", next)
	}
}
