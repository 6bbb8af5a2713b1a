package life_test

import (
	"context"
	"net/http"
	"testing"
	"time"

	"github.com/cellar-games/cellar/games/life/quad"
	"github.com/cellar-games/cellar/handlers"
	"github.com/cellar-games/cellar/handlers/sitetest"
	"github.com/cellar-games/cellar/internal/store/storetest"
	"github.com/cellar-games/cellar/internal/work"
)

func advanced(reply sitetest.Reply) bool { return shown(reply, "generation") != "0" }

func TestGoingToAnyGenerationAndBack(t *testing.T) {
	p := firstPlayer(t)
	for _, trip := range [][2]string{{"1e18", "1000000000000000000"}, {"2^64", "18446744073709551616"}, {"1,000", "1000"}, {"+1000", "2000"}, {"-8", "1992"}} {
		p.Must("/life/goto", "generation", trip[0])
		p.expect(trip[1], "5")
	}
	p.Must("/life/scrub", "first", "0", "last", "2000", "notch", "10", "notches", "1000")
	p.Must("/life/toggle", "cell", "-50,0")
	p.Must("/life/step", "by", "8")
	p.Must("/life/scrub", "first", "0", "last", "28", "notch", "3", "notches", "28")
	p.expect("20", "6")
	expectText(t, p.Post("/life/back"), "#notice", "only to generation 20")
	p.Must("/life/reset")
	p.expectCells(quad.Sketch(glider))
}

func TestLongWorkAnswersWithProgressGoesOnAndStopsFromAnyInstance(t *testing.T) {
	db, pools := storetest.Open(t), work.New(sitetest.Limits())
	p := newPlayer(t, sitetest.Start(t, handlers.Config{Store: db, Work: pools}))
	p.Must("/life/import", "pattern", endless)
	answer := p.Must("/life/step", "by", "1e18")
	expectText(t, answer, "#life-job", "Going to 10¹⁸", "Stop")
	p.eventually(func(reply sitetest.Reply) bool { return shown(reply, "generation") != shown(answer, "generation") })

	stopped := p.at(sitetest.Start(t, handlers.Config{Store: db})).Must("/life/stop")
	p.eventually(func(sitetest.Reply) bool { return pools.Long.Running() == 0 })
	if !advanced(stopped) {
		t.Error("stopping lost the generations reached")
	}
	p.expect(shown(stopped, "generation"), shown(stopped, "population"))
}

func TestAnAbandonedJobIsTakenUp(t *testing.T) {
	db := storetest.Open(t)
	alive, kill := context.WithCancel(t.Context())
	pools := work.New(sitetest.Limits())
	p := newPlayer(t, sitetest.Start(lasting{t, alive}, handlers.Config{Store: db, Work: pools}))
	p.Must("/life/import", "pattern", endless)
	p.Must("/life/step", "by", "1e18")
	kill()
	p.eventually(func(sitetest.Reply) bool { return pools.Long.Running() == 0 })

	later := func() time.Time { return time.Now().Add(time.Minute) }
	p = p.at(sitetest.Start(t, handlers.Config{Store: db, Now: later}))
	left := p.fragment("/life/progress")
	p.eventually(func(reply sitetest.Reply) bool { return shown(reply, "generation") != shown(left, "generation") })
	p.Must("/life/stop")
}

// lasting gives a site a lifetime shorter than its test's.
type lasting struct {
	*testing.T
	ctx context.Context
}

func (l lasting) Context() context.Context { return l.ctx }

func TestALimitEndsAJobWithASentenceAndAUsablePattern(t *testing.T) {
	for want, test := range map[string]struct {
		pattern string
		limit   func(*work.Limits)
	}{
		"outgrown the memory": {"x = 4, y = 3, rule = Seeds\n2o$bobo$3o!", func(l *work.Limits) { l.Memory = 8 << 20 }},
		"time limit":          {endless, func(l *work.Limits) { l.LongTime = 500 * time.Millisecond }},
	} {
		p := newPlayer(t, limited(t, test.limit))
		p.Must("/life/import", "pattern", test.pattern)
		p.Must("/life/step", "by", "1e18")
		ended := p.idle()
		expectText(t, ended, "#life-status", want, "generations reached are kept")
		edited := p.Must("/life/toggle", "cell", "0,0")
		if !advanced(edited) || shown(edited, "population") == shown(ended, "population") {
			t.Errorf("after the %s, generation %s took no edit", want, shown(edited, "generation"))
		}
	}
}

func TestJumpsShareOneSlotAndStepsGoOnBesideThem(t *testing.T) {
	site := limited(t, func(l *work.Limits) { l.LongJobs = 1 })
	ann, bob, cy := newPlayer(t, site), newPlayer(t, site), newPlayer(t, site)
	for _, p := range []player{ann, bob} {
		p.Must("/life/import", "pattern", endless)
		p.Must("/life/step", "by", "1e18")
	}
	for _, p := range []player{ann, bob} {
		before := p.fragment("/life/progress")
		p.eventually(func(reply sitetest.Reply) bool {
			return working(reply) && shown(reply, "generation") != shown(before, "generation")
		})
	}
	cy.Must("/life/step")
	cy.expect("1", "5") // the jumps never end, so the step has gone on beside them
	ann.Must("/life/stop")
	bob.Must("/life/stop")
}

func TestAnEditThatNeedsMemoryIsRefusedWholeWhenThereIsNone(t *testing.T) {
	pools := work.New(sitetest.Limits())
	p := newPlayer(t, sitetest.Start(t, handlers.Config{Work: pools}))
	p.Must("/life/soup", "width", "2048", "height", "2048")
	p.Must("/life/select", "all", "")
	before := p.cells()
	// This leaves room for the pattern, and none for copies of it.
	release, err := pools.Memory.Reserve(pools.Memory.Ceiling() - 2*before.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	for _, action := range []string{"move", "rotate", "fill"} {
		if reply := p.Post("/life/selection", "action", action, "by", "1,0"); reply.Status != http.StatusServiceUnavailable {
			t.Errorf("%s gave %d", action, reply.Status)
		}
	}
	release()
	p.expectCells(before)
	p.Must("/life/selection", "action", "rotate")
}
