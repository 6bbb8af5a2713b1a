package life_test

import (
	"bytes"
	"encoding/json"
	"mime/multipart"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/cellar-games/cellar/games/life/pattern"
	"github.com/cellar-games/cellar/games/life/quad"
	"github.com/cellar-games/cellar/handlers"
	"github.com/cellar-games/cellar/handlers/sitetest"
	"github.com/cellar-games/cellar/internal/work"
)

const (
	glider = ".... ..#. ...# .###"
	gun    = "#N Gosper glider gun\nx = 36, y = 9, rule = B3/S23\n" +
		"24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!"
	// endless never settles, and never outgrows its torus.
	endless = "x = 3, y = 3, rule = B34/S34:T200,200\n9o$obob5o$2o2b3obo$9o$o3bob3o$b5ob2o!"
)

// A player is a visitor with Life's own ways of asking.
type player struct {
	*sitetest.Visitor
	t testing.TB
}

func newPlayer(t testing.TB, site string) player { return player{sitetest.NewVisitor(t, site), t} }

func firstPlayer(t testing.TB) player { return newPlayer(t, sitetest.Start(t, handlers.Config{})) }

// limited starts a site with some limits changed.
func limited(t testing.TB, change func(*work.Limits)) string {
	limits := sitetest.Limits()
	change(&limits)
	return sitetest.Start(t, handlers.Config{Work: work.New(limits)})
}

func (p player) at(site string) player { return player{p.At(site), p.t} }

// fragment asks for fragments as the page's script does.
func (p player) fragment(path string) sitetest.Reply {
	return p.Do(http.MethodGet, path, nil, "HX-Request", "true")
}

func (p player) upload(file []byte) sitetest.Reply { return p.uploadAs("anything.txt", file) }

func (p player) uploadAs(name string, file []byte) sitetest.Reply {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	part, _ := form.CreateFormFile("file", name)
	_, _ = part.Write(file)
	_ = form.Close()
	return p.Do(http.MethodPost, "/life/import", &body, "Content-Type", form.FormDataContentType())
}

// eventually returns the first progress report that satisfies done.
func (p player) eventually(done func(sitetest.Reply) bool) sitetest.Reply {
	p.t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); ; time.Sleep(20 * time.Millisecond) {
		reply := p.fragment("/life/progress")
		if done(reply) {
			return reply
		}
		if time.Now().After(deadline) || reply.Status != http.StatusOK {
			p.t.Fatalf("still waiting, with status %d: %s", reply.Status, reply.Find("#life-context, #notice").Text())
		}
	}
}

func working(reply sitetest.Reply) bool { return reply.Find("#life-job").Length() > 0 }

// idle waits for any job, since on a busy machine even a short one may outlast its post.
func (p player) idle() sitetest.Reply {
	p.t.Helper()
	return p.eventually(func(reply sitetest.Reply) bool { return !working(reply) })
}

type figures struct{ Rule, Generation, Population, Width, Height string }

func (p player) figures() (f figures) {
	p.t.Helper()
	p.idle()
	if reply := p.Get("/life/export?format=json"); json.Unmarshal([]byte(reply.Text), &f) != nil {
		p.t.Fatalf("the figures are %d: %s", reply.Status, reply.Text)
	}
	return f
}

func (p player) expect(generation, population string) {
	p.t.Helper()
	if f := p.figures(); f.Generation != generation || f.Population != population {
		p.t.Fatalf("generation %s has population %s, want %s with %s", f.Generation, f.Population, generation, population)
	}
}

func (p player) cells() quad.Tree {
	p.t.Helper()
	p.idle()
	file, err := pattern.Read(p.t.Context(), strings.NewReader(p.Get("/life/export?format=mc").Text), pattern.Limits{})
	if err != nil {
		p.t.Fatal(err)
	}
	return file.Cells
}

func (p player) expectCells(want quad.Tree) {
	p.t.Helper()
	if got := p.cells(); !got.Equal(want) {
		p.t.Fatalf("got:\n%v\nwant:\n%v", got, want)
	}
}

// shown returns what the picture in a reply says about itself.
func shown(reply sitetest.Reply, name string) string {
	return reply.Find("#life-window").AttrOr("data-"+name, "")
}

func gameOf(reply sitetest.Reply) string { return reply.Find("#life-game").AttrOr("value", "") }

func expectText(t testing.TB, reply sitetest.Reply, selector string, wants ...string) {
	t.Helper()
	got := strings.Join(strings.Fields(reply.Find(selector).Text()), " ")
	for _, want := range wants {
		if !strings.Contains(got, want) {
			t.Errorf("%s says %q, without %q", selector, got, want)
		}
	}
}
