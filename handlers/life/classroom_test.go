package life_test

import (
	"context"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/cellar-games/cellar/handlers"
	"github.com/cellar-games/cellar/handlers/sitetest"
	"github.com/cellar-games/cellar/internal/store"
	"github.com/cellar-games/cellar/internal/store/storetest"
	"github.com/cellar-games/cellar/internal/work"
)

// A stalledWriter is the connection to a laptop that has been closed: no write ends.
type stalledWriter struct {
	http.ResponseWriter
	ctx     context.Context
	stalled func()
}

func (w stalledWriter) Write([]byte) (int, error) {
	w.stalled()
	<-w.ctx.Done()
	return 0, w.ctx.Err()
}

// startClassroom serves the site with default limits. The stream named "stalled"
// is never read, and calls stalled when it has begun to wait.
func startClassroom(t *testing.T, db *store.Store, stalled func()) string {
	site, err := handlers.New(t.Context(), handlers.Config{
		Store: db, Work: work.New(sitetest.Limits()), Logger: slog.New(slog.NewTextHandler(t.Output(), nil)),
	})
	if err != nil {
		t.Fatal(err)
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Query().Get("stream") == "stalled" {
			w = stalledWriter{w, t.Context(), sync.OnceFunc(stalled)}
		}
		site.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	return server.URL
}

// holdCommits keeps every commit waiting until release is called.
func holdCommits(t *testing.T, db *store.Store) (release func()) {
	holding, released := make(chan struct{}), make(chan struct{})
	go func() {
		_ = db.Apply(t.Context(), func(context.Context, *store.Tx) error { // it writes nothing
			close(holding)
			<-released
			return nil
		})
	}()
	<-holding
	return func() { close(released) }
}

func TestSixtyPlayersKeepPlayingThroughSlowCommitsAndStalledReaders(t *testing.T) {
	t.Parallel()
	db := storetest.Open(t)
	var stalled sync.WaitGroup
	site := startClassroom(t, db, stalled.Done)
	for range 24 {
		p := newPlayer(t, site)
		p.Must("/life/play", "stream", "stalled")
		stalled.Add(1)
		go func() {
			if response, err := p.Client.Get(site + "/life/stream?stream=stalled"); err == nil {
				_ = response.Body.Close()
			}
		}()
	}
	stalled.Wait()

	var players []player
	var streams []frames
	for range 60 {
		p := newPlayer(t, site)
		p.Must("/life/soup")
		p.Must("/life/options", "speed", "2")
		_, stream := p.play()
		players, streams = append(players, p), append(streams, stream)
	}
	release := holdCommits(t, db)
	time.Sleep(1300 * time.Millisecond) // every stream's next store falls due meanwhile
	release()

	// Frames sent before the delay may be unread still, so each player draws to mark the later ones.
	var revisions []string
	for _, p := range players {
		revisions = append(revisions, shown(p.Must("/life/toggle", "cell", "500,500"), "revision"))
	}
	for i, stream := range streams {
		stream.until(func(frame sitetest.Reply) bool {
			return strings.Contains(frame.Text, `data-revision="`+revisions[i]+`"`)
		})
	}
}

func TestEndlessJumpsBarNobodyFromStepsOrIdentify(t *testing.T) {
	t.Parallel()
	site := sitetest.Start(t, handlers.Config{})
	var jumpers, others []player
	for range 3 {
		p := newPlayer(t, site)
		p.Must("/life/import", "pattern", endless)
		p.Must("/life/step", "by", "1e18")
		jumpers = append(jumpers, p)
	}
	var posts sync.WaitGroup
	for range 30 {
		p := newPlayer(t, site)
		p.Must("/life/soup")
		others = append(others, p)
	}
	for _, p := range others {
		posts.Go(func() {
			if reply := p.Post("/life/step", "by", "1000"); reply.Status != http.StatusOK {
				t.Errorf("a step gave %d", reply.Status)
			}
		})
	}
	curious := newPlayer(t, site)
	curious.Must("/life/identify")
	expectText(t, curious.idle(), "#life-finding", "Glider")
	posts.Wait()
	for _, p := range others {
		if generation := shown(p.idle(), "generation"); generation != "1000" {
			t.Errorf("a step by 1,000 reached generation %s", generation)
		}
	}
	for _, p := range jumpers {
		if !working(p.fragment("/life/progress")) {
			t.Error("a jump was ended to make room")
		}
		p.Must("/life/stop")
	}
}
