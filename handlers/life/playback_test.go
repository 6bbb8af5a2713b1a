package life_test

import (
	"context"
	"math/big"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/cellar-games/cellar/games/life"
	"github.com/cellar-games/cellar/games/life/quad"
	"github.com/cellar-games/cellar/games/life/rule"
	"github.com/cellar-games/cellar/handlers"
	"github.com/cellar-games/cellar/handlers/sitetest"
	"github.com/cellar-games/cellar/internal/store"
	"github.com/cellar-games/cellar/internal/store/storetest"
	"github.com/cellar-games/cellar/internal/work"
)

func revisionOnShow(reply sitetest.Reply) string {
	return reply.Find("#life-revision").AttrOr("value", "")
}

func gliderAt(t *testing.T, generation *big.Int) quad.Tree {
	u := life.New(quad.Sketch(glider), rule.Life, nil, life.Options{})
	if err := u.Advance(t.Context(), generation); err != nil {
		t.Fatal(err)
	}
	return u.Cells()
}

// eachInstance plays a glider, and gives the test a frame that has been overtaken by
// others, with the player at the stream's own instance or at another.
func eachInstance(t *testing.T, test func(t *testing.T, p player, name string, stream frames, seen sitetest.Reply)) {
	for _, where := range []string{"same instance", "another instance"} {
		t.Run(where, func(t *testing.T) {
			t.Parallel()
			db := storetest.Open(t)
			p := newPlayer(t, sitetest.Start(t, handlers.Config{Store: db}))
			poster := p
			if where == "another instance" {
				poster = p.at(sitetest.Start(t, handlers.Config{Store: db}))
			}
			p.Must("/life/options", "speed", "6")
			name, stream := p.play()
			seen := stream.skip(50 * time.Millisecond)
			stream.skip(50 * time.Millisecond)
			test(t, poster, name, stream, seen)
		})
	}
}

func TestAPauseIsExact(t *testing.T) {
	t.Parallel()
	eachInstance(t, func(t *testing.T, p player, name string, stream frames, seen sitetest.Reply) {
		p.Must("/life/pause", "stream", name, "generation", shown(seen, "generation"))
		stream.end()
		p.expect(shown(seen, "generation"), "5")
		p.expectCells(gliderAt(t, generationOf(seen)))
	})
}

func TestDrawingDuringPlayAppliesToTheFrameSeen(t *testing.T) {
	t.Parallel()
	eachInstance(t, func(t *testing.T, p player, _ string, stream frames, seen sitetest.Reply) {
		drawn := p.Must("/life/toggle", "cell", "-50,0", "revision", revisionOnShow(seen))
		if shown(drawn, "generation") != shown(seen, "generation") || shown(drawn, "population") != "6" {
			t.Errorf("generation %s was seen, and %s drawn on", shown(seen, "generation"), shown(drawn, "generation"))
		}
		next := stream.until(func(frame sitetest.Reply) bool { return shown(frame, "revision") == shown(drawn, "revision") })
		if generationOf(next).Cmp(generationOf(drawn)) <= 0 {
			t.Errorf("after drawing on generation %v, Play went on with %v", generationOf(drawn), generationOf(next))
		}
	})
}

func TestPanningSavingAndExportingDuringPlayNeverGoBack(t *testing.T) {
	t.Parallel()
	eachInstance(t, func(t *testing.T, p player, _ string, stream frames, seen sitetest.Reply) {
		file := p.Get("/life/export?format=json&revision=" + url.QueryEscape(revisionOnShow(seen))).Text
		if !strings.Contains(file, `"`+shown(seen, "generation")+`"`) {
			t.Errorf("generation %s was seen, and the export is %s", shown(seen, "generation"), file)
		}
		p.Must("/life/save", "name", "Seen", "revision", revisionOnShow(seen))
		panned := p.Must("/life/view", "pan", "40,0", "revision", revisionOnShow(seen))
		if generationOf(panned).Cmp(generationOf(seen)) < 0 {
			t.Errorf("a pan went back from generation %v to %v", generationOf(seen), generationOf(panned))
		}
		last := generationOf(seen)
		stream.until(func(frame sitetest.Reply) bool {
			if generationOf(frame).Cmp(last) <= 0 {
				t.Fatalf("generation %v followed %v", generationOf(frame), last)
			}
			last = generationOf(frame)
			return shown(frame, "frame") == shown(panned, "frame")
		})
	})
}

func TestAPauseAfterARestartRunsTheFramesThatWereNotStored(t *testing.T) {
	t.Parallel()
	db := storetest.Open(t)
	p := newPlayer(t, sitetest.Start(t, handlers.Config{Store: db}))
	p.Must("/life/play", "stream", "lost") // as a server leaves it that dies before it stores a frame
	p = p.at(sitetest.Start(t, handlers.Config{Store: db}))
	p.Must("/life/pause", "stream", "lost", "generation", "14")
	p.expect("14", "5")
	p.expectCells(gliderAt(t, big.NewInt(14)))
}

func TestPlayCommitsAtMostOnceASecond(t *testing.T) {
	t.Parallel()
	db := storetest.Open(t)
	commits := func() (version int) {
		err := db.Apply(t.Context(), func(ctx context.Context, tx *store.Tx) error {
			return tx.QueryRow(ctx, "SELECT version FROM sessions").Scan(&version)
		})
		if err != nil {
			t.Fatal(err)
		}
		return version
	}
	p := newPlayer(t, sitetest.Start(t, handlers.Config{Store: db}))
	p.Must("/life/options", "speed", "6")
	_, stream := p.play()
	began, before := time.Now(), commits()
	stream.skip(1100 * time.Millisecond)
	if made := commits() - before; made > 1+int(time.Since(began).Seconds()) {
		t.Errorf("%d commits in %v", made, time.Since(began))
	}
}

func TestAClosedStreamStoresItsLastFrame(t *testing.T) {
	t.Parallel()
	db := storetest.Open(t)
	p := newPlayer(t, sitetest.Start(t, handlers.Config{Store: db}))
	_, stream := p.play()
	seen := stream.until(advanced)
	_ = stream.close()
	p.at(sitetest.Start(t, handlers.Config{Store: db})).eventually(func(stored sitetest.Reply) bool {
		return generationOf(stored).Cmp(generationOf(seen)) >= 0
	})
}

func TestPlayGoesOnFromItsFrameWhenTheRunnerHasDroppedItsCells(t *testing.T) {
	t.Parallel()
	pools := work.New(sitetest.Limits())
	p := newPlayer(t, sitetest.Start(t, handlers.Config{Work: pools}))
	_, stream := p.play()
	seen := stream.until(advanced)
	for range 5 {
		// The stream's own memory is reserved, so this fails once every idle universe is dropped.
		if _, err := pools.Memory.Reserve(pools.Memory.Ceiling()); err == nil {
			t.Fatal("the stream holds no memory")
		}
		if panned := p.Must("/life/view", "pan", "4,0"); generationOf(panned).Cmp(generationOf(seen)) < 0 {
			t.Fatalf("a pan went back from generation %v to %v", generationOf(seen), generationOf(panned))
		}
		seen = stream.until(advanced)
	}
}
