package races_test

import (
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/games/mines/race"
	"github.com/cellar-games/cellar/games/mines/solver"
	"github.com/cellar-games/cellar/handlers"
	"github.com/cellar-games/cellar/handlers/sitetest"
	"github.com/cellar-games/cellar/internal/store"
	"github.com/cellar-games/cellar/internal/store/storetest"
	"github.com/cellar-games/cellar/internal/work"
)

func (p player) safeCell(table string) string {
	p.t.Helper()
	analysis, err := solver.Analyse(p.t.Context(), p.Position(table), solver.DefaultBudget)
	if err != nil {
		p.t.Fatal(err)
	}
	return analysis.Safe()[0].String()
}

func wantStandings(t *testing.T, reply sitetest.Reply, patterns ...string) {
	t.Helper()
	matches := func(row, pattern string) bool { return regexp.MustCompile("^" + pattern + "$").MatchString(row) }
	if got := standings(reply); !slices.EqualFunc(got, patterns, matches) {
		t.Errorf("got the standings %q, want %q", got, patterns)
	}
}

func TestARaceInThePlayersOwnTime(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, db *store.Store) {
		s := newServer(t, db)
		ann := s.player()
		ann.Must("/mines/move", "cell", "4,4")
		ordinary := ann.Get("/mines/export").Text
		path := ann.makeRace()
		ann.wantRefused(422, "not joined", path+"/move", "cell", "0,0")

		ann.Must(path+"/start", "nickname", "Ann")
		s.clock.Advance(time.Minute)
		bob, cat := s.joined(path, "Bob"), s.joined(path, "")
		if ann.Get(path+"/export").Text != bob.Get(path+"/export").Text {
			t.Error("two players have different boards")
		}
		s.clock.Advance(5 * time.Second)
		ann.Must(path + "/start") // a second press changes nothing
		ann.Win(path)
		cat.Lose(path)
		bob.Win(path)
		bob.Must(path+"/move", "cell", "0,0") // a click that was on its way

		wantStandings(t, ann.Get(path), `1 Bob 5\.000 s`, `2 Ann you 65\.000 s`, `3 Player 3 hit a mine \d+%`)
		if lines := ann.Get(path).Find("#race-plot > svg .line").Length(); lines != 3 {
			t.Errorf("the plot has %d lines", lines)
		}
		if ann.has(path, "#hint, #odds, #undo, button#face") || ann.Get("/mines/export").Text != ordinary {
			t.Error("the race has help on offer, or changed the ordinary game")
		}
		if !ann.has(path, `#to-standings[href="#race-panel"]`) || !ann.has(path, "#race-panel #standings") {
			t.Error("no link leads from the finished game down to the standings")
		}
		if listed := ann.Get("/records").Find("#races li").Text(); !strings.Contains(listed, "2nd of 3 · 65.000 s") {
			t.Errorf("Records lists %q", listed)
		}
	})
}

func TestARaceRunTogether(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, db *store.Store) {
		s := newServer(t, db)
		teacher := s.player()
		path := teacher.makeRace("together", "on")
		teacher.wantRefused(422, "Nobody has joined", path+"/countdown")
		ann, bob := s.joined(path, "Ann"), s.joined(path, "Bob")
		wantStandings(t, teacher.Get(path+"/watch"), "Ann", "Bob")
		ann.wantRefused(403, "maker of this race starts it", path+"/countdown")

		teacher.Must(path + "/countdown")
		s.clock.Advance(2 * time.Second)
		teacher.Must(path + "/countdown") // it does not start again
		if count := ann.Get(path).Find(".countdown b").Text(); count != "3" {
			t.Errorf("the countdown shows %q", count)
		}
		ann.wantRefused(422, "not started", path+"/move", "cell", "0,0")
		if slices.ContainsFunc(ann.Position(path).Cells, mines.Cell.IsOpen) {
			t.Error("a cell is open before the start")
		}

		s.clock.Advance(13 * time.Second)
		ann.Win(path)
		late := s.joined(path, "Late")
		s.clock.Advance(time.Second)
		late.Win(path)
		bob.Lose(path)
		wantStandings(t, teacher.Get(path), `1 Ann 10\.000 s`, `2 Late 11\.000 s`, `3 Bob hit a mine \d+%`)
		s.player().wantRefused(422, "is over", path+"/start")
	})
}

func TestThePlayersCanStartOnceTheMakerHasLeft(t *testing.T) {
	t.Parallel()
	s := newServer(t, nil)
	maker := s.player()
	path := maker.makeRace("together", "on")
	makersPage, annsPage := maker.open(path), s.joined(path, "Ann").open(path)
	for range 10 {
		s.clock.Advance(10 * time.Second)
		makersPage.poll()
	}
	if annsPage.poll().Find("#countdown").Length() > 0 {
		t.Fatal("a player can start while the maker is there")
	}
	s.clock.Advance(20 * time.Second)
	s.player().wantRefused(403, "maker", path+"/countdown")
	if annsPage.poll().Find("#countdown").Length() == 0 {
		t.Fatal("the maker has left, and nobody can start")
	}
	annsPage.Must(path + "/countdown")
	if !annsPage.has(path, "noscript") || strings.Contains(annsPage.poll().Text, "http-equiv") {
		t.Error("the countdown must reload a page without script, and no other")
	}
	s.clock.Advance(race.CountdownFor)
	if annsPage.poll().Find("#game[data-state=playing]").Length() == 0 {
		t.Error("the board did not come at the start")
	}
}

func TestAPollBringsOnlyWhatHasChanged(t *testing.T) {
	t.Parallel()
	s := newServer(t, nil)
	path := s.player().makeRace()
	ann, bob := s.joined(path, "Ann"), s.joined(path, "Bob")
	page := ann.open(path)
	want := func(after string, parts ...string) {
		t.Helper()
		reply := page.poll()
		for _, part := range []string{"#standings", "#race-status", "#table"} {
			if has := reply.Find(part).Length() > 0; has != slices.Contains(parts, part) {
				t.Errorf("after %s, %s is in the answer: %t", after, part, has)
			}
		}
		if status := page.poll().Status; status != http.StatusNoContent {
			t.Errorf("after %s, the second poll got status %d", after, status)
		}
	}
	want("nothing")
	bob.Must(path+"/move", "cell", bob.safeCell(path))
	want("a rival's move", "#standings")
	ann.Lose(path)
	want("the end of one's own game", "#standings", "#race-status")
	page = bob.open(path)
	s.clock.Advance(race.OpenFor)
	want("the race has closed", "#standings", "#race-status", "#table")
}

func TestTheBigScreenKeepsItsLinkUntilTheRaceIsOver(t *testing.T) {
	t.Parallel()
	s := newServer(t, nil)
	maker := s.player()
	path := maker.makeRace()
	poll := func() sitetest.Reply { return maker.Do(http.MethodGet, path+"/live?watch", nil, "HX-Request", "true") }
	if address := maker.Get(path + "/watch").Find("#watch-link #address").Text(); address != s.address+path {
		t.Errorf("the address is %q", address)
	}
	s.joined(path, "Ann")
	if poll().Find("#watch-link").Length() > 0 {
		t.Error("a player's coming replaced the link")
	}
	maker.Must(path + "/end")
	if poll().Find("#watch-link:empty").Length() == 0 {
		t.Error("the link outlasts the race")
	}
}

func TestARaceGoesOnAcrossInstances(t *testing.T) {
	t.Parallel()
	storetest.EachConfig(t, func(t *testing.T, config store.Config) {
		first := storetest.OpenConfig(t, config)
		second := first // SQLite has one instance
		if config.URL != "" {
			second = storetest.OpenConfig(t, config)
		}
		s := newServer(t, first)
		other := sitetest.Start(t, handlers.Config{Store: second, Now: s.clock.Now})
		path := s.player().makeRace()
		ann := s.joined(path, "Ann")
		page := player{s.joined(path, "Bob").At(other), t}.open(path)

		// The same numbered move reaches both instances at once, and is played once.
		move := []string{"page", "1", "game", "first", "revision", "0", "moves", "1:open:" + ann.safeCell(path) + "@1"}
		var both sync.WaitGroup
		both.Go(func() { ann.Post(path+"/move", move...) })
		both.Go(func() { ann.At(other).Post(path+"/move", move...) })
		both.Wait()
		wantStandings(t, page.poll(), `1 Ann \d+%`, `2 Bob you 0%`)
		if revision := ann.attribute(path, "#game [name=revision]", "value"); revision != "1" {
			t.Errorf("the game has had %s changes", revision)
		}
		ann.At(other).Win(path)
		wantStandings(t, ann.Get(path), `1 Ann you 0\.000 s`, `2 Bob 0%`)
	})
}

func TestPlayersWhoJoinAtOnceCannotOverfillARace(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, db *store.Store) {
		s := newServer(t, db)
		maker := s.player()
		path := maker.makeRace("together", "on")
		var all sync.WaitGroup
		for range 5 {
			all.Go(func() {
				for range store.MaxRacers/5 + 1 {
					if reply := s.player().Submit(path + "/start"); reply.Status != http.StatusSeeOther && !strings.Contains(reply.Text, "race is full") {
						t.Errorf("joining got status %d", reply.Status)
					}
				}
			})
		}
		all.Wait()
		if rows := standings(maker.Get(path)); len(rows) != store.MaxRacers || rows[len(rows)-1] != fmt.Sprint("Player ", store.MaxRacers) {
			t.Fatalf("the race has %q", rows)
		}
		removed := maker.attribute(path, "#race-players button", "value")
		maker.Must(path+"/remove", "racer", removed)
		s.joined(path, "In their place")
		maker.wantRefused(422, "race is full", path+"/remove", "racer", removed, "removed", "off")
	})
}

func TestTheMakerRemovesAPlayer(t *testing.T) {
	t.Parallel()
	s := newServer(t, nil)
	maker := s.player()
	path := maker.makeRace()
	ann, rude := s.joined(path, "Ann"), s.joined(path, `<i id="x">rude`)
	rude.Must(path+"/move", "cell", rude.safeCell(path))
	position := rude.Get(path + "/export").Text
	if maker.has(path, "i#x") || ann.has(path, "i#x") || ann.has(path, "#race-players") {
		t.Error("a nickname became markup, or a player can remove others")
	}
	id, _ := maker.Get(path).Find("#race-players button").Last().Attr("value")
	ann.wantRefused(403, "Only the maker", path+"/remove", "racer", id)
	maker.wantRefused(422, "not in this race", path+"/remove", "racer", "nobody")

	maker.Must(path+"/remove", "racer", id)
	wantStandings(t, ann.Get(path), "1 Ann you 0%")
	rude.wantRefused(403, "removed you", path+"/move", "cell", "0,0")
	rude.wantRefused(403, "removed you", path+"/start")

	maker.Must(path+"/remove", "racer", id, "removed", "off")
	rude.Must(path+"/nickname", "nickname", "Polite")
	wantStandings(t, ann.Get(path), `1 Polite \d+%`, "2 Ann you 0%")
	if rude.Get(path+"/export").Text != position {
		t.Error("the game did not go on where it was")
	}
}

func TestTheMakerEndsARace(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, db *store.Store) {
		s := newServer(t, db)
		maker := s.player()
		path := maker.makeRace()
		ann, bob := s.joined(path, "Ann"), s.joined(path, "Bob")
		ann.Win(path)
		bob.Must(path+"/move", "cell", bob.safeCell(path))
		bobsPage := bob.open(path)
		ann.wantRefused(403, "Only the maker", path+"/end")

		maker.Must(path + "/end")
		maker.Must(path + "/end") // a second press changes nothing
		bob.wantRefused(422, "is over", path+"/move", "cell", "0,0")
		if status := bobsPage.poll().Find("#race-status").Text(); !strings.Contains(status, "Ann won in 0.000 s") || !strings.Contains(status, "2nd of 2") {
			t.Errorf("the page says %q", status)
		}
		if replays := maker.Get(path).Find("#standings a").Length(); replays != 2 {
			t.Errorf("the maker can watch %d replays", replays)
		}
	})
}

func TestARaceThatIsOverStaysOverWithoutItsPlayers(t *testing.T) {
	t.Parallel()
	s := newServer(t, nil)
	maker := s.player()
	path := maker.makeRace("together", "on")
	ann := s.joined(path, "Ann")
	maker.Must(path + "/countdown")
	s.clock.Advance(race.CountdownFor)
	ann.Lose(path)
	maker.Must(path+"/remove", "racer", maker.attribute(path, "#race-players button", "value"))
	s.player().wantRefused(422, "is over", path+"/start")
}

func TestAMakerWhoOnlyWatchesRunsTheRematchToo(t *testing.T) {
	t.Parallel()
	s := newServer(t, nil)
	teacher := s.player()
	path := teacher.makeRace("together", "on")
	pupil := s.joined(path, "Pupil")
	teacher.Must(path + "/countdown")
	s.clock.Advance(race.CountdownFor)
	pupil.Lose(path)
	rematch := pupil.follow(path + "/rematch")
	pupil.Must(rematch + "/start")
	pupil.wantRefused(403, "maker of this race starts it", rematch+"/countdown")
	if screen := teacher.follow(path+"/rematch", "watch", ""); screen != rematch+"/watch" {
		t.Errorf("from the big screen, the rematch is at %s", screen)
	}
	teacher.Must(rematch + "/countdown")
}

func TestEveryoneGetsTheSameRematchEvenAtOnce(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, db *store.Store) {
		s := newServer(t, db)
		path := s.player().makeRace()
		ann, bob, cat := s.joined(path, "Ann"), s.joined(path, "Bob"), s.joined(path, "Cat")
		ann.wantRefused(403, "have finished", path+"/rematch")
		ann.Lose(path)
		bob.Lose(path)
		var anns, bobs string
		var both sync.WaitGroup
		both.Go(func() { anns = ann.Post(path + "/rematch").Header.Get("HX-Redirect") })
		both.Go(func() { bobs = bob.Post(path + "/rematch").Header.Get("HX-Redirect") })
		both.Wait()
		if offered := cat.attribute(path, "#rematch", "href"); anns != bobs || anns != offered || anns == path {
			t.Fatalf("the rematches are %q, %q and %q", anns, bobs, offered)
		}
		if !cat.has("/records", `#races a[href="`+anns+`"]`) || cat.attribute(anns, "#nickname", "value") != "Cat" {
			t.Error("Records does not offer the rematch, or the nickname is not kept")
		}
		ann.Must(anns + "/start")
		wantStandings(t, ann.Get(path), `\d \w+ .*`, `\d \w+ .*`, `\d \w+ .*`)
		if !ann.has(path, "#game[data-state=lost]") || ann.Position(anns).Size != mines.Intermediate {
			t.Error("the first game has gone, or the rematch has another size")
		}
	})
}

func TestARematchThatExistsOrIsRefusedDealsNoBoard(t *testing.T) {
	t.Parallel()
	limits := sitetest.Limits()
	limits.ShortJobs = 1
	pools := work.New(limits)
	s := server{t: t, address: sitetest.Start(t, handlers.Config{Work: pools})}
	played, unplayed := s.player().makeRace(), s.player().makeRace()
	ann := s.joined(played, "Ann")
	ann.Lose(played)
	rematch := ann.follow(played + "/rematch")

	// With the only slot taken, a deal would end in a refusal for being busy.
	release, err := pools.Short.Wait(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	defer release()
	if again := ann.follow(played + "/rematch"); again != rematch {
		t.Errorf("a second press leads to %s, not %s", again, rematch)
	}
	ann.wantRefused(403, "have finished", unplayed+"/rematch")
}

func TestBadRequestsForARace(t *testing.T) {
	t.Parallel()
	p := newServer(t, nil).player()
	p.wantRefused(422, "level must be", "/races", "level", "huge")
	p.wantRefused(422, "on or off", "/races", "together", "perhaps")
	p.wantRefused(422, "nothing to race for", "/races", "level", "custom", "width", "3", "height", "3", "mines", "8")
	p.wantRefused(422, "no guess", "/races", "level", "custom", "width", "5", "height", "5", "mines", "20")
	p.wantRefused(404, "no such game", "/races", "replay", "\xff")
	p.wantRefused(404, "no such race", "/races/aaaaaaaaaaaaaaaa/start")
	p.wantRefused(404, "no such race", "/races/%ff/move")

	path := p.makeRace("click", "a.1")
	if again := p.makeRace("click", "a.1"); again != path {
		t.Errorf("a repeated click made %s after %s", again, path)
	}
	p.wantRefused(422, "32 characters", path+"/start", "nickname", strings.Repeat("n", 33))
	p.wantRefused(422, "no countdown", path+"/countdown")
	for range 30 {
		p.Must(p.follow("/races") + "/start")
	}
	p.wantRefused(422, "30 races", path+"/start")
	older := p.attribute("/races", "#races header a", "href")
	if !strings.HasPrefix(older, "/races?before=") {
		t.Errorf("the older races are at %q", older)
	}
}

func TestPollsSlowDownWhileNobodyIsPlaying(t *testing.T) {
	t.Parallel()
	s := newServer(t, nil)
	maker := s.player()
	path := maker.makeRace()
	page := maker.open(path)
	ann := s.joined(path, "Ann")
	if trigger := page.poll().Find("#poll").AttrOr("hx-trigger", ""); trigger != "every 200ms" {
		t.Errorf("while Ann plays, the page polls %q", trigger)
	}
	ann.Lose(path)
	if trigger := page.poll().Find("#poll").AttrOr("hx-trigger", ""); trigger != "every 1000ms" {
		t.Errorf("once she has finished, the page polls %q", trigger)
	}
}
