package records_test

import (
	"encoding/json"
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"
)

func TestADownloadShowsGamesUnderWayWithoutTheirMines(t *testing.T) {
	t.Parallel()
	p := newSite(t, nil)()
	p.begin(1)
	p.Must("/daily/new")
	var file struct {
		Version  int
		Games    []any
		UnderWay []map[string]any `json:"under_way"`
	}
	if err := json.Unmarshal([]byte(p.download()), &file); err != nil || len(file.UnderWay) != 2 || len(file.Games) != 0 || file.Version != 2 {
		t.Fatalf("got %+v, %v", file, err)
	}
	for i, table := range []string{"/mines", "/daily"} {
		game := file.UnderWay[i]
		if want := p.Get(table + "/export").Text; game["position"] != want {
			t.Errorf("%s is %v, want %s", table, game["position"], want)
		}
		delete(game, "day")
		// A new field must be one that says nothing about the covered cells.
		if got := strings.Join(slices.Sorted(maps.Keys(game)), " "); got != "assisted id level mode moves origin position started" {
			t.Errorf("%s has the fields %s", table, got)
		}
	}
}

func TestAGameGoesOnFromAFileThatAlsoHoldsItsUndoneLoss(t *testing.T) {
	t.Parallel()
	home, away := newSite(t, nil)(), newSite(t, nil)()
	home.begin(1)
	home.Lose("/mines")
	home.Must("/mines/undo")
	reply := away.Upload("/records/import", home.download())
	if got := reply.Header.Get("Location"); !strings.HasSuffix(got, "games=1&patterns=0&resumed=yes") {
		t.Errorf("status %d, to %q: %.300s", reply.Status, got, reply.Text)
	}
}

func TestALoadGoesOnWithTheOrdinaryGameAsPractice(t *testing.T) {
	t.Parallel()
	home, newPlayer := newSite(t, nil)(), newSite(t, nil)
	home.begin(1)
	home.Must("/daily/new")
	position, file := home.Position("/mines").String(), home.download()
	resumes := func(p player) bool {
		t.Helper()
		reply := p.Upload("/records/import", file)
		if reply.Status != http.StatusSeeOther {
			t.Fatalf("status %d: %s", reply.Status, reply.Text)
		}
		return p.Get(reply.Header.Get("Location")).Find("#resumed").Length() > 0
	}

	if resumes(home) || strings.Contains(words(home.Get("/mines"), ".facts"), "Practice") {
		t.Error("the game itself was replaced")
	}
	home.clock.Advance(time.Minute)
	home.Win("/mines")
	if resumes(home) {
		t.Error("a game that has ended came back")
	}

	away := newPlayer()
	if !resumes(away) || away.Position("/mines").String() != position || !strings.Contains(words(away.Get("/mines"), ".facts"), "Practice") {
		t.Errorf("it goes on at\n%v", away.Position("/mines"))
	}
	if strings.ContainsAny(away.Position("/daily").String(), "012345678") {
		t.Error("the daily attempt came along")
	}
	away.Lose("/mines")
	if resumes(away) {
		t.Error("a second load offered it again")
	}
	away.Upload("/records/import", home.download())
	if games := away.games(t); len(games) != 2 {
		t.Errorf("with the real game's result, the games are %+v", games)
	}

	impossible := `{"format":"cellar-player","version":2,"under_way":[{"id":"A","mode":"classic","origin":"dealt","position":"3x1x1\nH2H"}]}`
	if reply := newPlayer().Upload("/records/import", impossible); reply.Status != http.StatusUnprocessableEntity {
		t.Errorf("an impossible position has status %d", reply.Status)
	}
}
