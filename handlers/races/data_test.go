package races_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/cellar-games/cellar/games/mines/race"
	"github.com/cellar-games/cellar/internal/store"
	"github.com/cellar-games/cellar/internal/store/storetest"
)

func (p player) raceGames() int {
	finished, _, _ := strings.Cut(p.Get("/records/export").Text, `"patterns"`)
	return strings.Count(finished, `"origin":"race"`)
}

func TestMergingKeepsRacesAndTheFirstAttempt(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, db *store.Store) {
		s := newServer(t, db)
		phone, laptop := s.player(), s.player()
		path := phone.makeRace()
		phone.Must(path+"/start", "nickname", "Phone")
		laptop.Must(path+"/start", "nickname", "Laptop")
		for _, p := range []player{phone, phone, laptop} {
			p.Must(path+"/move", "cell", p.safeCell(path))
		}
		position := phone.Get(path + "/export").Text

		phone.linkTo(laptop)
		wantStandings(t, laptop.Get(path), `1 Phone you \d+%`)
		if laptop.Get(path+"/export").Text != position || !laptop.has(path, "#race-players") {
			t.Error("the merged player lacks the first attempt, or is not the maker")
		}
		if strings.Contains(laptop.Get("/records/export").Text, "*") {
			t.Error("the download shows the mines, in the attempt that does not count")
		}
		laptop.Win(path)
		if games := phone.raceGames(); games != 2 {
			t.Errorf("%d games are on record, not the win and the abandoned attempt", games)
		}
	})
}

func TestMergingKeepsAResultRatherThanAnUnfinishedAttempt(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, db *store.Store) {
		s := newServer(t, db)
		for _, phoneJoinsLaptop := range []bool{true, false} {
			path := s.player().makeRace()
			phone, laptop := s.joined(path, "Phone"), s.joined(path, "Laptop")
			laptop.Lose(path)
			if phoneJoinsLaptop {
				phone.linkTo(laptop)
			} else {
				laptop.linkTo(phone)
			}
			wantStandings(t, phone.Get(path), `1 Laptop you hit a mine \d+%`)
		}
	})
}

func TestAGameThatTheRaceOutlastsIsStoredAsAbandoned(t *testing.T) {
	t.Parallel()
	s := newServer(t, nil)
	path := s.player().makeRace()
	ann := s.joined(path, "Ann")
	ann.Must(path+"/move", "cell", ann.safeCell(path))
	s.clock.Advance(race.OpenFor)
	ann.wantRefused(422, "is over", path+"/move", "cell", "0,0")
	if games := ann.raceGames(); games != 1 {
		t.Errorf("%d games are on record", games)
	}
	s.player().wantHidden(ann.attribute(path, "a.score", "href"), false)
}

func TestRacesAreDownloadedAndDeletedWithTheRest(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, db *store.Store) {
		s := newServer(t, db)
		ann := s.player()
		path := ann.makeRace()
		ann.Must(path+"/start", "nickname", "Ann")
		ann.Win(path)
		bob := s.joined(path, "Bob")

		if !strings.Contains(ann.Get("/records/export").Text, `"version":2`) {
			t.Error("the download has the version of a release that knows no races")
		}
		abroad := newServer(t, nil).player()
		if reply := abroad.Upload("/records/import", ann.Get("/records/export").Text); abroad.raceGames() != 1 {
			t.Errorf("the game did not reach another server: %s", reply.Text)
		}

		ann.follow("/records/delete", "confirm", "yes")
		wantStandings(t, bob.Get(path), "1 Bob you 0%")
		bob.Win(path)
		if _, err := db.Sweep(t.Context(), time.Now()); err != nil || bob.Get(path).Status != http.StatusOK {
			t.Fatalf("a sweep took a race that has a player: %v", err)
		}
		bob.follow("/records/delete", "confirm", "yes")
		if status := s.player().Get(path).Status; status != http.StatusNotFound {
			t.Errorf("with nobody left in it, the race has status %d", status)
		}
	})
}

func TestARemovedRaceLeavesItsPlayersTheirGames(t *testing.T) {
	t.Parallel()
	db := storetest.Open(t)
	s := newServer(t, db)
	path := s.player().makeRace()
	ann := s.joined(path, "Ann")
	ann.Must(path+"/move", "cell", ann.safeCell(path))
	page := ann.open(path)
	if err := db.RemoveRace(t.Context(), strings.TrimPrefix(path, "/races/")); err != nil {
		t.Fatal(err)
	}
	if reply := page.poll(); reply.Status != http.StatusNotFound || reply.Header.Get("HX-Refresh") != "true" {
		t.Errorf("the page goes on polling after status %d", reply.Status)
	}
	if games := ann.raceGames(); games != 1 {
		t.Errorf("%d games are on record", games)
	}
}
