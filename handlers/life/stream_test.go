package life_test

import (
	"bufio"
	"fmt"
	"math/big"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/cellar-games/cellar/handlers"
	"github.com/cellar-games/cellar/handlers/sitetest"
	"github.com/cellar-games/cellar/internal/store/storetest"
	"github.com/cellar-games/cellar/internal/work"
)

// frames is a stream as a page reads it.
type frames struct {
	t     testing.TB
	lines *bufio.Scanner
	close func() error
	sent  *time.Duration // the id of the latest event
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
	f = frames{p.t, bufio.NewScanner(response.Body), response.Body.Close, new(time.Duration)}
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
		case field == "id":
			*f.sent, _ = time.ParseDuration(value + "ms")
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

// skip reads past the frames of so much of the server's time, and returns one that was begun later.
func (f frames) skip(d time.Duration) sitetest.Reply {
	f.t.Helper()
	end := *f.sent + d
	f.until(func(sitetest.Reply) bool { return *f.sent > end })
	return f.until(advanced)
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

func TestAStreamStoresWithinASecondTakesEditsAndPausesWhereItWasSeen(t *testing.T) {
	db := storetest.Open(t)
	p := newPlayer(t, sitetest.Start(t, handlers.Config{Store: db}))
	elsewhere := p.at(sitetest.Start(t, handlers.Config{Store: db}))
	p.Must("/life/options", "speed", "6")
	name, stream := p.play()
	seen := stream.until(advanced)
	stream.skip(time.Second)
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
	pools := work.New(sitetest.Limits())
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
	// A frame that runs out of time stops short, so only the pacer's test is exact.
	var before int64
	for frame := range 60 {
		reached := generationOf(stream.until(advanced)).Int64()
		if reached-before > 1<<frame {
			t.Fatalf("frame %d ran from generation %d to %d", frame, before, reached)
		}
		if reached-before >= 16 {
			return
		}
		before = reached
	}
	t.Errorf("the step has not grown by generation %d", before)
}

func TestAStreamSaysWhyItCannotGoOn(t *testing.T) {
	p := firstPlayer(t)
	p.Must("/life/import", "pattern", "#CXRLE Gen="+strings.Repeat("9", 100)+"\nx = 3, y = 1\n3o!")
	if _, stream := p.play(); !strings.Contains(stream.end(), "10^100") {
		t.Error("the stream does not name the last generation")
	}
}
