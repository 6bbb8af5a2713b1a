package life_test

import (
	"bufio"
	"context"
	"fmt"
	"math/big"
	"net/http"
	"strings"
	"sync/atomic"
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
	db, pools := storetest.Open(t), work.New(work.DefaultLimits())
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
	pools := work.New(work.DefaultLimits())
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

func TestABusyServerRefusesAJumpAndStillSteps(t *testing.T) {
	ann := newPlayer(t, limited(t, func(l *work.Limits) { l.LongJobs = 1 }))
	bob := newPlayer(t, ann.Site)
	for _, p := range []player{ann, bob} {
		p.Must("/life/import", "pattern", endless)
	}
	ann.Must("/life/step", "by", "1e18")
	if reply := bob.Post("/life/step", "by", "1e18"); reply.Status != http.StatusServiceUnavailable || advanced(bob.idle()) {
		t.Errorf("a second jump gave %d", reply.Status)
	}
	if !advanced(bob.Must("/life/step")) {
		t.Error("a single step had to wait for the jump")
	}
	ann.Must("/life/stop")
}

func TestIdentifyingAndSettling(t *testing.T) {
	p := firstPlayer(t)
	p.Must("/life/select", "all", "")
	p.Must("/life/toggle", "cell", "40,40")
	p.Must("/life/identify")
	expectText(t, p.idle(), "#life-finding", "Glider", "c/4 diagonal", "xq4_153")

	p.Must("/life/open", "pattern", "r-pentomino")
	p.Must("/life/identify")
	expectText(t, p.idle(), "#life-finding", "Run until it settles")
	p.Must("/life/settle")
	expectText(t, p.idle(), "#life-finding", "1,103", "8Block", "6Glider")
	p.expect("1103", "116")
	if p.Must("/life/dismiss").Find("#life-finding").Length() > 0 {
		t.Error("the finding stays when dismissed")
	}
}

func TestASearchCanBeStopped(t *testing.T) {
	pools := work.New(work.DefaultLimits())
	p := newPlayer(t, sitetest.Start(t, handlers.Config{Work: pools}))
	p.Must("/life/soup", "width", "2048", "height", "2048")
	p.Must("/life/settle")
	p.Must("/life/stop")
	if reply := p.eventually(func(sitetest.Reply) bool { return pools.Long.Running() == 0 }); advanced(reply) || reply.Find("#life-finding").Length() > 0 {
		t.Error("the search went on to its end")
	}
}

// frames is a stream as a page reads it.
type frames struct {
	t     testing.TB
	lines *bufio.Scanner
	close func() error
}

var streams atomic.Int64

func (p player) play() (name string, f frames) {
	p.t.Helper()
	name = fmt.Sprint("stream", streams.Add(1))
	p.Must("/life/play", "stream", name)
	response, err := p.Client.Get(p.Site + "/life/stream?stream=" + name)
	if err != nil {
		p.t.Fatal(err)
	}
	p.t.Cleanup(func() { _ = response.Body.Close() })
	f = frames{p.t, bufio.NewScanner(response.Body), response.Body.Close}
	f.lines.Buffer(nil, 4<<20)
	return name, f
}

// next returns the next frame or, at the stream's end, its last words and false.
func (f frames) next() (sitetest.Reply, bool) {
	f.t.Helper()
	var event string
	for f.lines.Scan() {
		switch field, value, _ := strings.Cut(f.lines.Text(), ": "); {
		case field == "event":
			event = value
		case field == "data" && event != "busy":
			return sitetest.Reply{Text: value}, event == "frame"
		}
	}
	f.t.Fatalf("the stream broke off: %v", f.lines.Err())
	return sitetest.Reply{}, false
}

func (f frames) until(done func(sitetest.Reply) bool) sitetest.Reply {
	f.t.Helper()
	for {
		frame, more := f.next()
		if !more {
			f.t.Fatalf("the stream ended: %s", frame.Text)
		}
		if done(frame) {
			return frame
		}
	}
}

func (f frames) end() string {
	for {
		if frame, more := f.next(); !more {
			return frame.Text
		}
	}
}

func generationOf(reply sitetest.Reply) *big.Int {
	n, _ := new(big.Int).SetString(shown(reply, "generation"), 10)
	return n
}

func TestAStreamStoresEachFrameTakesEditsAndPausesWhereItWasSeen(t *testing.T) {
	db := storetest.Open(t)
	p := newPlayer(t, sitetest.Start(t, handlers.Config{Store: db}))
	elsewhere := p.at(sitetest.Start(t, handlers.Config{Store: db}))
	p.Must("/life/options", "speed", "6")
	name, stream := p.play()
	seen := stream.until(advanced)
	if stored := elsewhere.fragment("/life/frame"); generationOf(stored).Cmp(generationOf(seen)) < 0 {
		t.Errorf("generation %v was seen, but only %v stored", generationOf(seen), generationOf(stored))
	}

	elsewhere.Must("/life/stroke", "path", "0,0 24,0 24,24 0,24", "frame", "v1_0_0_2_960x600")
	stream.until(func(frame sitetest.Reply) bool { return shown(frame, "population") == "9" })
	seen = stream.until(advanced)
	stream.until(advanced)
	elsewhere.Must("/life/pause", "stream", name, "generation", shown(seen, "generation"))
	if words := stream.end(); words != "" {
		t.Errorf("a pause ended the stream with %q", words)
	}
	p.expect(shown(seen, "generation"), "9")
}

func TestAStreamEndsWithItsPageOrWhenAnotherStarts(t *testing.T) {
	pools := work.New(work.DefaultLimits())
	p := newPlayer(t, sitetest.Start(t, handlers.Config{Work: pools}))
	_, first := p.play()
	first.until(advanced)
	_, second := p.play()
	first.end()
	second.until(advanced)
	_ = second.close()
	p.eventually(func(sitetest.Reply) bool { return pools.Streams.Running() == 0 })
}

func TestTheFastestSpeedDoublesEachFrame(t *testing.T) {
	p := firstPlayer(t)
	p.Must("/life/options", "speed", "13")
	_, stream := p.play()
	for _, want := range []string{"1", "3", "7", "15", "31"} {
		if frame, _ := stream.next(); shown(frame, "generation") != want {
			t.Fatalf("got generation %s, want %s", shown(frame, "generation"), want)
		}
	}
}

func TestAStreamSaysWhyItCannotGoOn(t *testing.T) {
	p := firstPlayer(t)
	p.Must("/life/import", "pattern", "#CXRLE Gen="+strings.Repeat("9", 100)+"\nx = 3, y = 1\n3o!")
	if _, stream := p.play(); !strings.Contains(stream.end(), "10^100") {
		t.Error("the stream does not name the last generation")
	}
}
