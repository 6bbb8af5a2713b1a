package races_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/games/mines/race"
)

// wantHidden checks every route that shows a stored game.
func (p player) wantHidden(replay string, hidden bool) {
	p.t.Helper()
	statuses := map[string]int{"/play": p.Submit(replay + "/play").Status}
	for _, route := range []string{"", "?move=1", "/preview.png", "/export?format=rawvf"} {
		statuses[route] = p.Get(replay + route).Status
	}
	for route, status := range statuses {
		if hidden != (status == http.StatusForbidden) || !hidden && status >= http.StatusBadRequest {
			p.t.Errorf("%s%s has status %d; hidden should be %t", replay, route, status, hidden)
		}
	}
}

func TestNobodyWhoMayStillPlaySeesTheMines(t *testing.T) {
	t.Parallel()
	s := newServer(t, nil)
	maker, stranger := s.player(), s.player()
	path := maker.makeRace()
	covered := stranger.Get(path + "/preview.png").Text
	ann, bob := s.joined(path, "Ann"), s.joined(path, "Bob")
	bob.Must(path+"/move", "cell", bob.safeCell(path))
	ann.Win(path)
	replay := ann.attribute(path, "#standings a.score", "href")

	// Ann plays the board again as practice, which has a replay of its own.
	ann.wantHidden(replay, false)
	ann.Must("/mines/move", "cell", ann.attribute("/mines", "#cells", "data-last"))
	ann.Win("/mines")
	practice := ann.attribute("/mines", "#review", "href")

	for _, p := range []player{maker, stranger, bob} {
		p.wantHidden(replay, true)
		p.wantHidden(practice, true)
		for _, page := range []string{path, path + "/watch", path + "/live", "/races", "/records"} {
			if strings.Contains(p.Get(page).Text, "/replays/") {
				t.Errorf("%s links to a replay", page)
			}
		}
		if status := p.Get(path + "/export?format=mbf").Status; status != http.StatusForbidden {
			t.Errorf("exporting the board got status %d", status)
		}
		if p.Get(path+"/preview.png").Text != covered || strings.Contains(p.Get("/records/export").Text, "*") {
			t.Error("the preview or the download shows something of the board")
		}
	}
	if slices.ContainsFunc(stranger.Position(path).Cells, mines.Cell.IsOpen) {
		t.Error("a cell is open to someone who has not started")
	}

	bob.Lose(path)
	bob.wantHidden(replay, false)
	bob.wantHidden(practice, false)
	s.clock.Advance(race.OpenFor)
	stranger.wantHidden(replay, false)
}

func TestWatchersSeeTheReplaysOnceEveryoneHasFinished(t *testing.T) {
	t.Parallel()
	s := newServer(t, nil)
	teacher := s.player()
	path := teacher.makeRace("together", "on")
	ann, bob := s.joined(path, "Ann"), s.joined(path, "Bob")
	teacher.Must(path + "/countdown")
	s.clock.Advance(race.CountdownFor)
	ann.Lose(path)
	teacher.wantHidden(ann.attribute(path, "#review", "href"), true)
	bob.Lose(path)
	teacher.wantHidden(teacher.attribute(path+"/watch", "a.score", "href"), false)
}

func TestAChallengeHasAResultToBeatAndHidesItsGame(t *testing.T) {
	t.Parallel()
	s := newServer(t, nil)
	ann, bob := s.player(), s.player()
	ann.Must("/daily/nickname", "nickname", "Ann")
	id := ann.winOrdinaryGame()
	replay := "/replays/" + id
	if !ann.has("/mines", "#challenge") || !ann.has(replay, "#challenge") || bob.has(replay, "#challenge") {
		t.Error("a challenge is not offered to the game's player alone")
	}
	bob.wantRefused(403, "Only the player", "/races", "replay", id)

	// Bob's challenge from his practice on her board must not hide her game.
	bob.wantHidden(replay, false)
	bob.Must("/mines/move", "cell", "8,8")
	bob.Win("/mines")
	bobs := bob.follow("/races", "replay", strings.TrimPrefix(bob.attribute("/mines", "#review", "href"), "/replays/"))
	wantStandings(t, bob.Get(bobs), `1 Player 1 you practice 0\.000 s`)
	cat := s.player()
	cat.wantHidden(replay, false)

	path := ann.follow("/races", "replay", id)
	if again := ann.follow("/races", "replay", id); again != path {
		t.Errorf("a second press made %s after %s", again, path)
	}
	cat.wantHidden(replay, true)
	ann.wantHidden(replay, false)
	if toBeat := cat.Get(path).Find("#to-beat").Text(); toBeat != "To beat: 0.000 s, by Ann." {
		t.Errorf("the page says %q", toBeat)
	}
	cat.Must(path+"/start", "nickname", "Cat")
	s.clock.Advance(time.Second)
	cat.Win(path)
	wantStandings(t, ann.Get(path), `1 Ann you 0\.000 s`, `2 Cat 1\.000 s`)
	cat.wantHidden(replay, false)
}

func TestAChallengeRunTogetherWaitsForARival(t *testing.T) {
	t.Parallel()
	ann := newServer(t, nil).player()
	path := ann.follow("/races", "replay", ann.winOrdinaryGame(), "together", "on")
	ann.wantRefused(422, "Nobody has joined", path+"/countdown")
}

func TestTheDailyBoardCannotBeAChallenge(t *testing.T) {
	t.Parallel()
	ann := newServer(t, nil).player()
	ann.Must("/daily/new")
	ann.Win("/daily")
	replay := ann.attribute("/daily", "#review", "href")
	ann.follow(replay + "/play")
	ann.Must("/mines/move", "cell", ann.attribute("/mines", "#cells", "data-last"))
	ann.Win("/mines")
	for _, path := range []string{replay, ann.attribute("/mines", "#review", "href")} {
		ann.wantRefused(422, "daily board", "/races", "replay", strings.TrimPrefix(path, "/replays/"))
	}
}
