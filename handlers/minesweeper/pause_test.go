package minesweeper_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/cellar-games/cellar/handlers"
	"github.com/cellar-games/cellar/handlers/sitetest"
	"github.com/cellar-games/cellar/internal/store/storetest"
)

// wantCovered checks that a reply tells nothing of the worked board.
func wantCovered(t *testing.T, reply sitetest.Reply) {
	t.Helper()
	layers := reply.Find(".mines-field .mines-picture > *")
	if layers.Length() != 1 || layers.AttrOr("stroke", "") != "url(#t-covered)" {
		t.Errorf("the picture has %d layers", layers.Length())
	}
	codes := reply.Find("[data-codes]")
	if strings.Trim(codes.AttrOr("data-codes", ""), "H") != "" || codes.AttrOr("data-notes", "") != "" {
		t.Errorf("the codes are %q", codes.AttrOr("data-codes", ""))
	}
	if told := reply.Find(`#cells button:not([aria-label$=", covered"])`); told.Length() > 0 {
		t.Errorf("a cell is labelled %q", told.AttrOr("aria-label", ""))
	}
	if status := reply.Find("#status").Text(); status != "" && !strings.HasPrefix(status, "Paused.") {
		t.Errorf("the status is %q", status)
	}
}

func TestAPauseHoldsTheClockOverARestart(t *testing.T) {
	t.Parallel()
	clock := sitetest.NewClock("2030-01-02T12:00:00Z")
	config := handlers.Config{Store: storetest.Open(t), Now: clock.Now}
	visitor := sitetest.NewVisitor(t, sitetest.Start(t, config))
	visitor.Must("/mines/import", "board", worked)
	play(visitor, "open 0,0")
	clock.Advance(2 * time.Second)
	for range 2 {
		visitor.Must("/mines/pause")
		clock.Advance(time.Hour)
	}

	visitor = visitor.At(sitetest.Start(t, config))
	if got := visitor.Get("/mines").Find("[data-paused] .timer").AttrOr("data-elapsed", ""); got != "2000" {
		t.Errorf("the held clock reads %q", got)
	}
	for range 2 {
		visitor.Must("/mines/resume")
		clock.Advance(time.Second)
	}
	wantText(t, play(visitor, "open 6,0 flag 3,3 open 2,2").Find("#status").Text(), "You won", "4.000 s", "4 clicks")
}

func TestAPausedBoardIsSentNowhere(t *testing.T) {
	t.Parallel()
	ahead, behind := twoTabs(t)
	ahead.press("/mines/odds")
	ahead.move("flag:3,3")
	wantCovered(t, ahead.press("/mines/pause"))
	wantCovered(t, ahead.Get("/mines"))
	wantCovered(t, ahead.Get("/"))
	wantCovered(t, behind.send(""))

	refused := []sitetest.Reply{ahead.Get("/mines/export"), ahead.Submit("/mines/move", "cell", "6,0"), ahead.move("open:6,0")}
	for _, path := range []string{"/mines/hint", "/mines/safe", "/mines/odds", "/mines/undo"} {
		refused = append(refused, ahead.press(path))
	}
	for _, reply := range refused {
		wantStatus(t, reply, http.StatusConflict)
		wantText(t, reply.Find("#notice").Text(), "The game is paused")
		wantCovered(t, reply)
	}
	wantStatus(t, behind.press("/mines/resume"), http.StatusOK)
	wantText(t, position(ahead.Visitor), "001HHHH 001HHHH 111HHHH HHHFHHH")
}

func TestADownloadListsAPausedGameWithoutItsBoard(t *testing.T) {
	t.Parallel()
	visitor := onWorkedBoard(t)
	play(visitor, "open 0,0")
	visitor.Must("/mines/pause")
	file := visitor.Get("/records/export").Text
	wantText(t, file, `"paused":true`, `"moves":""`, strings.Repeat(`HHHHHHH\n`, 4))

	other := newVisitor(t)
	if reply := other.Upload("/records/import", file); reply.Status >= http.StatusBadRequest {
		t.Errorf("the load has status %d", reply.Status)
	}
	wantText(t, position(other), "9x9x10")
}

func TestMovesOnTheirWayOutlastAPause(t *testing.T) {
	t.Parallel()
	pauser, slow := twoTabs(t)
	pauser.press("/mines/pause")
	for _, moves := range []string{"1:flag:3,3@0", "1:flag:3,3@0 2:chord:2,2@0"} {
		reply := slow.send(moves)
		wantStatus(t, reply, http.StatusOK)
		wantCovered(t, reply)
	}
	pauser.press("/mines/resume")
	wantText(t, position(pauser.Visitor), "001HHHH 0011HHH 1111HHH H11FHHH")
}

func TestAPauseDoesNotExcuseAChordOnAnOldBoard(t *testing.T) {
	t.Parallel()
	ahead, behind := twoTabs(t)
	ahead.move("flag:3,2")
	ahead.press("/mines/pause")
	wantStatus(t, behind.move("chord:2,2"), http.StatusConflict)
}

func TestAPauseIsForTheGameOnShow(t *testing.T) {
	t.Parallel()
	ahead, behind := twoTabs(t)
	ahead.press("/mines/pause")
	ahead.press("/mines/new", "level", "expert")
	if ahead.press("/mines/pause").Find("[data-paused]").Length() > 0 {
		t.Error("a game that has not begun is paused")
	}
	ahead.move("open:0,0")
	wantStatus(t, behind.press("/mines/pause"), http.StatusConflict)
}

func TestAPausedGameSetsNoBestTimeHereOrOnceLoaded(t *testing.T) {
	t.Parallel()
	visitor := newVisitor(t)
	visitor.Must("/mines/new", "level", "intermediate", "mode", "no-guess")
	play(visitor, "open 4,4")
	visitor.Submit("/mines/pause")
	visitor.Submit("/mines/resume")
	if visitor.Win("/mines").Find(".best").Length() > 0 {
		t.Error("the win is a personal best")
	}

	other := newVisitor(t)
	other.Upload("/records/import", visitor.Get("/records/export").Text)
	for _, player := range []*sitetest.Visitor{visitor, other} {
		wantText(t, player.Get("/records?level=intermediate&mode=no-guess").Find(".tag").Text(), "paused")
		if facts := player.Must("/mines/new", "level", "intermediate", "mode", "no-guess").Find("#facts").Text(); strings.Contains(facts, "Best") {
			t.Errorf("the facts are %q", facts)
		}
	}
}

func TestTheDailyBoardHasNoPause(t *testing.T) {
	t.Parallel()
	visitor := newVisitor(t)
	visitor.Submit("/daily/new")
	visitor.Post("/mines/pause")
	wantStatus(t, visitor.Post("/daily/pause"), http.StatusNotFound)
	if page := visitor.Get("/daily"); stateOf(page) != "playing" || page.Find("#pause, #resume, [data-paused]").Length() > 0 {
		t.Errorf("the daily board is %s, or offers a pause", stateOf(page))
	}
}
