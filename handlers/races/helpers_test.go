package races_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"

	"github.com/cellar-games/cellar/handlers"
	"github.com/cellar-games/cellar/handlers/sitetest"
	"github.com/cellar-games/cellar/internal/store"
)

// A server is a site whose clock moves only when told.
type server struct {
	t       *testing.T
	address string
	clock   *sitetest.Clock
}

// newServer serves a store or, for nil, a new one.
func newServer(t *testing.T, db *store.Store) server {
	clock := sitetest.NewClock("2030-06-01T12:00:00Z")
	return server{t, sitetest.Start(t, handlers.Config{Store: db, Now: clock.Now}), clock}
}

type player struct {
	*sitetest.Visitor
	t *testing.T
}

func (s server) player() player { return player{sitetest.NewVisitor(s.t, s.address), s.t} }

// joined returns a new player who has started or joined a race.
func (s server) joined(race, nickname string) player {
	p := s.player()
	p.Must(race+"/start", "nickname", nickname)
	return p
}

// follow posts a form, and returns the path that it leads to.
func (p player) follow(path string, fields ...string) string {
	p.t.Helper()
	reply := p.Submit(path, fields...)
	if reply.Status != http.StatusSeeOther {
		p.t.Fatalf("POST %s: status %d: %s", path, reply.Status, reply.Find("main").Text())
	}
	location, _, _ := strings.Cut(reply.Header.Get("Location"), "?")
	return location
}

// makeRace returns the path of a new race on a board large enough to lose and to win in many moves.
func (p player) makeRace(fields ...string) string {
	p.t.Helper()
	return p.follow("/races", append([]string{"level", "intermediate"}, fields...)...)
}

// standings gives each row of a page's standings as its words.
func standings(reply sitetest.Reply) []string {
	return reply.Find("#standings li").Map(func(_ int, row *goquery.Selection) string {
		parts := row.Children().Map(func(_ int, part *goquery.Selection) string { return part.Text() })
		return strings.TrimSpace(strings.Join(parts, " "))
	})
}

func (p player) wantRefused(status int, words, path string, fields ...string) {
	p.t.Helper()
	if reply := p.Post(path, fields...); reply.Status != status || !strings.Contains(reply.Text, words) {
		p.t.Errorf("POST %s: got %d %.300s, want %d and %q", path, reply.Status, reply.Text, status, words)
	}
}

func (p player) has(path, selector string) bool { return p.Get(path).Find(selector).Length() > 0 }

func (p player) attribute(path, selector, name string) string {
	p.t.Helper()
	value, found := p.Get(path).Find(selector).Attr(name)
	if !found {
		p.t.Fatalf("%s has no %s with %s", path, selector, name)
	}
	return value
}

// A page is a race's page in a browser, which polls.
type page struct {
	player
	race, shown string
}

func (p player) open(race string) *page { return &page{p, race, p.attribute(race, "#shown", "value")} }

func (p *page) poll() sitetest.Reply {
	reply := p.Do(http.MethodGet, p.race+"/live?shown="+p.shown, nil, "HX-Request", "true")
	p.shown = reply.Find("#shown").AttrOr("value", p.shown)
	return reply
}

// winOrdinaryGame returns the id of its replay.
func (p player) winOrdinaryGame() string {
	p.t.Helper()
	p.Must("/mines/new", "level", "intermediate", "mode", "no-guess")
	p.Must("/mines/move", "cell", "8,8")
	p.Win("/mines")
	return strings.TrimPrefix(p.attribute("/mines", "#review", "href"), "/replays/")
}

// linkTo merges the player into another.
func (p player) linkTo(other player) {
	p.t.Helper()
	p.follow(other.follow("/move"))
}
