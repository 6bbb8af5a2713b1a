package life_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/cellar-games/cellar/games/life/quad"
	"github.com/cellar-games/cellar/games/life/view"
	"github.com/cellar-games/cellar/handlers"
	"github.com/cellar-games/cellar/handlers/session"
	"github.com/cellar-games/cellar/handlers/sitetest"
	"github.com/cellar-games/cellar/internal/store"
	"github.com/cellar-games/cellar/internal/store/storetest"
)

func TestAFirstVisitShowsTheGliderAndStoresNothing(t *testing.T) {
	t.Parallel()
	p := firstPlayer(t)
	for _, path := range []string{"/life", "/life/export", "/life/library?q=gun", "/life/about", "/life/stream"} {
		if reply := p.Get(path); reply.Status != http.StatusOK || reply.Header.Get("Set-Cookie") != "" {
			t.Errorf("%s gave status %d and the cookie %q", path, reply.Status, reply.Header.Get("Set-Cookie"))
		}
	}
	p.expectCells(quad.Sketch(glider))
}

func TestPlainFormsPlayUnderABasePath(t *testing.T) {
	t.Parallel()
	p := newPlayer(t, sitetest.Start(t, handlers.Config{BasePath: "/games"}))
	for _, form := range [][]string{
		{"/life/new", "rule", "highlife"},
		{"/life/toggle", "cell", "-1,0"}, {"/life/toggle", "cell", "0,0"}, {"/life/toggle", "cell", " 1, 0"},
		{"/life/step"}, {"/life/step", "by", "1,000"},
	} {
		if reply := p.Submit(form[0], form[1:]...); reply.Status != http.StatusSeeOther || reply.Header.Get("Location") != "/games/life" {
			t.Fatalf("%v gave %d to %q", form, reply.Status, reply.Header.Get("Location"))
		}
	}
	if got, want := p.figures(), (figures{"B36/S23", "1001", "3", "1", "3"}); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
	if page := p.Get("/life").Text; strings.Contains(page, `="/life`) {
		t.Error("the page has an address without the base path")
	}
}

func TestBadFieldsAreRefusedByNameAndChangeNothing(t *testing.T) {
	t.Parallel()
	p := firstPlayer(t)
	p.Must("/life/step", "by", "4")
	before := p.idle()
	for cause, form := range map[string][]string{
		`"cell" is missing`:   {"/life/toggle"},
		"two whole numbers":   {"/life/toggle", "cell", "1.5,x"},
		"too far away":        {"/life/toggle", "cell", strings.Repeat("9", 5000) + ",0"},
		"view cannot be read": {"/life/toggle", "at", "1,1", "frame", "here"},
		"like 1000":           {"/life/step", "by", "soon"},
		"10^100":              {"/life/step", "by", "1e101"},
		"negative":            {"/life/step", "by", "-3"},
		"before generation 0": {"/life/goto", "generation", "-5"},
		"NoSuchRule":          {"/life/new", "rule", "NoSuchRule"},
		"B9":                  {"/life/rule", "rule", "B9/S"},
		"Line 2":              {"/life/import", "pattern", "x = 1, y = 1\no%!"},
		"at most 4096":        {"/life/soup", "width", "5000", "height", "9"},
		"Nothing is selected": {"/life/selection", "action", "rotate"},
		"no pattern in hand":  {"/life/stamp", "action", "place"},
		"no such pattern":     {"/life/open", "pattern", "\x00"},
		`"path"`:              {"/life/stroke", "path", "1,1 9999999999,1"},
		"speed must be":       {"/life/options", "speed", "99"},
		"nothing to redo":     {"/life/redo"},
	} {
		reply := p.Post(form[0], form[1:]...)
		if reply.Status/100 != 4 {
			t.Errorf("%.60v gave status %d", form, reply.Status)
		}
		expectText(t, reply, "#notice", cause)
	}
	if reply := p.upload(make([]byte, 17<<20)); reply.Status != http.StatusRequestEntityTooLarge {
		t.Errorf("a huge upload gave %d", reply.Status)
	}
	if after := p.idle(); after.Text != before.Text {
		t.Error("a refusal changed the universe")
	}
}

func TestAScrubIsRefusedForItsFirstBadField(t *testing.T) {
	t.Parallel()
	reply := firstPlayer(t).Post("/life/scrub", "first", "-1", "last", "late", "notch", "one", "notches", "many")
	expectText(t, reply, "#notice", "negative")
}

func TestConcurrentPostsAreAllAppliedAcrossInstances(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, db *store.Store) {
		one := newPlayer(t, sitetest.Start(t, handlers.Config{Store: db}))
		both := []player{one, one.at(sitetest.Start(t, handlers.Config{Store: db}))}
		flood := func(form func(i int) []string) {
			var posts sync.WaitGroup
			for i := range 300 {
				posts.Go(func() {
					if reply := both[i%2].Submit(form(i)[0], form(i)[1:]...); reply.Status != http.StatusSeeOther {
						t.Errorf("post %d gave %d: %s", i, reply.Status, reply.Find("main").Text())
					}
				})
			}
			posts.Wait()
		}
		one.Must("/life/new")
		// 75 blocks, which no number of steps will change.
		flood(func(i int) []string { return []string{"/life/toggle", "cell", fmt.Sprint(i/4*4+i%2, ",", i/2%2)} })
		flood(func(int) []string { return []string{"/life/step"} })
		for _, p := range both {
			p.expect("300", "300")
		}
	})
}

func TestNoInstanceIsEverStale(t *testing.T) {
	t.Parallel()
	db := storetest.Open(t)
	alone := firstPlayer(t)
	one := newPlayer(t, sitetest.Start(t, handlers.Config{Store: db}))
	both := []player{one, one.at(sitetest.Start(t, handlers.Config{Store: db}))}
	for i, form := range [][]string{
		{"/life/import", "pattern", gun}, {"/life/step", "by", "40"}, {"/life/toggle", "cell", "0,4"}, {"/life/step", "by", "9"},
		{"/life/undo"}, {"/life/undo"}, {"/life/toggle", "cell", "1,4"}, {"/life/step", "by", "9"}, {"/life/back"},
		{"/life/rule", "rule", "HighLife"}, {"/life/step"}, {"/life/reset"}, {"/life/undo"},
	} {
		alone.Must(form[0], form[1:]...)
		both[i%2].Must(form[0], form[1:]...)
		for _, p := range both {
			p.expectCells(alone.cells())
		}
	}
}

func TestARepeatedClickIsAppliedOnce(t *testing.T) {
	t.Parallel()
	p := firstPlayer(t)
	for range 2 {
		p.Must("/life/toggle", "cell", "9,9", "click", "tab.1")
	}
	p.expect("0", "6")
}

func TestATabThatShowsAnOlderUniverseCatchesUp(t *testing.T) {
	t.Parallel()
	p := firstPlayer(t)
	old := gameOf(p.Get("/life"))
	now := gameOf(p.Must("/life/import", "pattern", gun))
	reply := p.Post("/life/toggle", "cell", "90,90", "game", old)
	if reply.Status != http.StatusConflict || gameOf(reply) != now || shown(reply, "population") != "36" {
		t.Errorf("got status %d, game %q and %s cells", reply.Status, gameOf(reply), shown(reply, "population"))
	}
	p.expect("0", "36")
}

func TestAClickLandsOnTheCellThatWasSeenHoweverFarOut(t *testing.T) {
	t.Parallel()
	p := firstPlayer(t)
	p.Must("/life/goto", "generation", "4e30")
	seen, err := view.Parse(shown(p.idle(), "frame"))
	if err != nil {
		t.Fatal(err)
	}
	want := p.cells()
	corner := want.Bounds().Min
	if !strings.HasPrefix(corner.String(), "1000000000000000000000000000001,") {
		t.Fatalf("the glider is at %v", corner)
	}
	pixel := seen.Pixels(quad.Span(corner, corner)).Min
	p.Must("/life/view", "pan", "777,-50", "zoom", "-3")
	p.Must("/life/toggle", "frame", seen.String(), "at", fmt.Sprint(pixel.X+5, ",", pixel.Y+5))
	p.expectCells(want.Set(corner, true))
}

func TestSelectingEditingAndCopying(t *testing.T) {
	t.Parallel()
	p := firstPlayer(t)
	p.Must("/life/select", "all", "")
	p.Must("/life/selection", "action", "flip")
	p.Must("/life/selection", "action", "move", "by", "-1,-1")
	p.Must("/life/toggle", "cell", "5,0")
	p.expectCells(quad.Sketch(".#...# #..... ###..."))

	copied := p.Get("/life/export?selection=on").Text
	if !strings.Contains(copied, "bo$o$3o!") {
		t.Fatalf("the selection was copied as %q", copied)
	}
	p.Must("/life/selection", "action", "clear")
	if reply := p.Must("/life/import", "pattern", copied, "as", "stamp"); reply.Find("#life-ghost").Length() != 1 {
		t.Error("the pasted pattern has no preview")
	}
	p.Must("/life/stamp", "action", "flip-over")
	p.Must("/life/stamp", "action", "place", "cell", "1,1")
	if got := p.figures(); got.Population != "6" || got.Width != "6" {
		t.Errorf("after pasting: %v\n%v", got, p.cells())
	}
}

func TestADensePictureIsABitmapAndAVastOneFits(t *testing.T) {
	t.Parallel()
	p := firstPlayer(t)
	if reply := p.Must("/life/soup", "width", "600", "height", "400"); reply.Find("#life-window image").Length() != 1 {
		t.Error("a dense soup is not drawn as a bitmap")
	}
	p.Must("/life/import", "pattern", gun)
	p.Must("/life/goto", "generation", "1e30")
	p.expect("1000000000000000000000000000000", "166666666666666666666666666713")
	reply := p.Must("/life/view", "fit", "")
	expectText(t, reply, "#life-zoom", "1×10⁻²⁶%")
	if path, _ := reply.Find("#life-window > g").First().Html(); strings.Count(path, "m") < 200 {
		t.Errorf("the stream of gliders is drawn as %q", path)
	}
}

func TestAnUnreadableRecordStartsAfreshWithANotice(t *testing.T) {
	t.Parallel()
	db := storetest.Open(t)
	p := newPlayer(t, sitetest.Start(t, handlers.Config{Store: db}))
	cookie, _ := http.ParseSetCookie(p.Must("/life/step").Header.Get("Set-Cookie"))
	if _, err := session.NewManager(db, "").Update(t.Context(), cookie.Value, func(s *session.Session) error {
		s.Put("life", []byte("\x01 no record"))
		return nil
	}); err != nil {
		t.Fatal(err)
	}
	expectText(t, p.Get("/life"), "#notice", "could not be read")
	p.Must("/life/step", "by", "2")
	p.expect("2", "5")
}

func TestAMissingBlobLeavesThePageUsable(t *testing.T) {
	t.Parallel()
	db := storetest.Open(t)
	p := newPlayer(t, sitetest.Start(t, handlers.Config{Store: db}))
	p.Must("/life/soup")
	if err := db.Apply(t.Context(), func(ctx context.Context, tx *store.Tx) error {
		_, holds := tx.Exec(ctx, `DELETE FROM life_holds`)
		_, blobs := tx.Exec(ctx, `DELETE FROM life_blobs`)
		return errors.Join(holds, blobs)
	}); err != nil {
		t.Fatal(err)
	}
	p = p.at(sitetest.Start(t, handlers.Config{Store: db}))
	expectText(t, p.Get("/life"), "#notice", "clear it or open another")
	p.Must("/life/open", "pattern", "pulsar")
	p.expect("0", "48")
}

func TestAPageWithoutScriptIsToldWhatTheBoardDoesNotShow(t *testing.T) {
	t.Parallel()
	p := firstPlayer(t)
	p.Submit("/life/rule", "rule", "B3/S23:P6,6")
	expectText(t, p.Get("/life"), "#life-status", "cells outside that grid are dropped")
	p.Submit("/life/step")
	if told := p.Get("/life").Find("#life-status").Text(); told != "" {
		t.Errorf("after the next post the page still says %q", told)
	}
}

func TestOnlyLookingRenewsAnAgeingSession(t *testing.T) {
	t.Parallel()
	db := storetest.Open(t)
	p := newPlayer(t, sitetest.Start(t, handlers.Config{Store: db}))
	p.Must("/life/step")
	p.AgeSession(t, db)

	p.Get("/life")
	if _, err := db.Sweep(t.Context(), time.Now().AddDate(1, 0, 1)); err != nil {
		t.Fatal(err)
	}
	p.expect("1", "5")
}
