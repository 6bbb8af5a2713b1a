package life_test

import (
	"image/png"
	"net/http"
	"path"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/cellar-games/cellar/handlers"
	"github.com/cellar-games/cellar/handlers/sitetest"
	"github.com/cellar-games/cellar/internal/work"
)

func mayBeFramed(reply sitetest.Reply) bool {
	return !strings.Contains(reply.Header.Get("Content-Security-Policy"), "frame-ancestors")
}

func TestShareOffersAnEmbedUntilItsLinkIsDeleted(t *testing.T) {
	t.Parallel()
	const name = `"><script>&amp;`
	owner := newPlayer(t, sitetest.Start(t, handlers.Config{BasePath: "/games"}))
	origin := strings.TrimSuffix(owner.Site, "/games")
	owner.Must("/life/open", "pattern", "pulsar")
	offer := owner.Must("/life/share", "name", name)
	line := offer.Find("#life-embed-line").AttrOr("value", "")
	frame := sitetest.Reply{Text: line}.Find("body > *")
	if frame.Length() != 1 || !frame.Is("iframe") || frame.AttrOr("title", "") != name {
		t.Fatalf("Share offers %s", line)
	}
	address, link := frame.AttrOr("src", ""), offer.Find("#life-link input").AttrOr("value", "")
	if withoutScript := owner.Get(strings.TrimPrefix(link, owner.Site)).Find("#life-embed-line").AttrOr("value", ""); withoutScript != line {
		t.Errorf("the link's page offers %q", withoutScript)
	}

	reader := newPlayer(t, origin)
	page := reader.Get(strings.TrimPrefix(address, origin))
	if page.Find("h1").Text() != name || origin+page.Find("a").AttrOr("href", "") != link || page.Find("script, form").Length() > 0 {
		t.Errorf("the embed is %s", page.Text)
	}
	moving, still := page.Find("#moving").AttrOr("src", ""), page.Find("#still").AttrOr("src", "")
	film := decodeGIF(t, reader.Get(moving))
	picture, err := png.Decode(strings.NewReader(reader.Get(still).Text))
	if err != nil || len(film.Image) != 3 || picture.Bounds() != film.Image[0].Rect {
		t.Errorf("%v, with %d frames", err, len(film.Image))
	}

	owner.Must("/life/forget", "pattern", path.Base(link))
	gone := reader.Get(strings.TrimPrefix(address, origin))
	expectText(t, gone, "main", "may have deleted it")
	if gone.Status != http.StatusNotFound || !mayBeFramed(gone) || reader.Get(moving).Status != http.StatusNotFound {
		t.Errorf("a deleted link gives status %d, with %v", gone.Status, gone.Header)
	}
}

func TestShareOffersTheLibrarysEmbedUntilThePatternIsEdited(t *testing.T) {
	t.Parallel()
	p := firstPlayer(t)
	offered := func(query string) string {
		return p.fragment("/life/link"+query).Find("#life-embed-line").AttrOr("value", "")
	}
	p.Must("/life/open", "pattern", "pulsar")
	p.Must("/life/step")
	if line := offered(""); !strings.Contains(line, `/life/embed/pulsar"`) {
		t.Errorf("for the pulsar, Share offers %q", line)
	}
	p.Must("/life/toggle", "cell", "40,40")
	if line := offered(""); line != "" {
		t.Errorf("for a drawing, Share offers %q", line)
	}
	if line := offered("?game=shared:acorn"); !strings.Contains(line, `/life/embed/acorn"`) {
		t.Errorf("on a link to the acorn, Share offers %q", line)
	}
}

func TestOnlyEmbedsMayBeFramedAndTheySetNoCookie(t *testing.T) {
	t.Parallel()
	p := firstPlayer(t)
	p.Must("/life/save")
	private := p.Get("/life").Find("#life-kept .life-entry").AttrOr("value", "")
	for address, status := range map[string]int{"glider": http.StatusOK, "nothing": http.StatusNotFound, private: http.StatusNotFound} {
		for _, visitor := range []player{p, newPlayer(t, p.Site)} {
			reply := visitor.Get("/life/embed/" + address)
			if reply.Status != status || !mayBeFramed(reply) || reply.Header.Get("Set-Cookie") != "" {
				t.Errorf("%s gave status %d, with %v", address, reply.Status, reply.Header)
			}
		}
	}
	for _, address := range []string{"/", "/life", "/life?pattern=glider", link(p), "/life/embed", "/life/embed/glider/more"} {
		if mayBeFramed(p.Get(address)) {
			t.Errorf("%s may be framed", address)
		}
	}
}

func TestAnEmbedOfAStillLifeHasNoSwitch(t *testing.T) {
	t.Parallel()
	page := firstPlayer(t).Get("/life/embed/block")
	if page.Find("#still").Length() != 1 || page.Find("input, #moving").Length() != 0 {
		t.Errorf("the embed is %s", page.Text)
	}
}

func TestAnEmbedIsDrawnOnceAnHour(t *testing.T) {
	t.Parallel()
	file := &fstest.MapFile{Data: []byte("not a pattern")}
	catalog, slug := hostedCatalog(t, fstest.MapFS{"one.rle": file})
	clock, pools := sitetest.NewClock("2026-01-01T00:00:00Z"), work.New(sitetest.Limits())
	p := newPlayer(t, sitetest.Start(t, handlers.Config{Patterns: catalog, Now: clock.Now, Work: pools}))
	address := "/life/embed/" + slug + "/moving.gif"

	refused := p.Get(address)
	file.Data = []byte("3o!")
	if again := p.Get(address); refused.Status != http.StatusUnprocessableEntity || again.Text != refused.Text {
		t.Errorf("got status %d, and then %d", refused.Status, again.Status)
	}
	clock.Advance(6 * time.Minute)
	first := p.Get(address)
	file.Data = []byte(gun)
	if frames := len(decodeGIF(t, p.Get(address)).Image); frames != 2 || !strings.HasPrefix(first.Header.Get("Cache-Control"), "public") {
		t.Errorf("got %d frames, with %v", frames, first.Header)
	}
	if reply := p.Do(http.MethodGet, address, nil, "If-None-Match", first.Header.Get("ETag")); reply.Status != http.StatusNotModified {
		t.Errorf("asking again gave status %d", reply.Status)
	}
	clock.Advance(61 * time.Minute)
	last := p.Get(address)
	if frames := len(decodeGIF(t, last).Image); frames != 30 || pools.Memory.Reserved() < int64(len(last.Text)) {
		t.Errorf("got %d frames, with %d bytes counted", frames, pools.Memory.Reserved())
	}
}

func TestAnEmbedOfALargeSoupIsShorter(t *testing.T) {
	if testing.Short() {
		t.Skip("it draws a large soup several times")
	}
	t.Parallel()
	p := firstPlayer(t)
	p.Must("/life/import", "pattern", strings.ReplaceAll(endless, "T200,200", "T470,310"))
	p.Must("/life/step", "by", "1000")
	p.idle()
	reply := p.Get("/life/embed/" + path.Base(link(p)) + "/moving.gif")
	if frames := len(decodeGIF(t, reply).Image); frames != 16 || len(reply.Text) > 1<<20 {
		t.Errorf("got %d frames in %d bytes", frames, len(reply.Text))
	}
}

// takeEverySlot fills a pool until the test ends.
func takeEverySlot(t *testing.T, pool *work.Pool, slots int) {
	t.Helper()
	for slot := range slots {
		done, err := pool.Wait(work.WithClient(t.Context(), strconv.Itoa(slot)))
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(done)
	}
}

func TestAnimationsLeaveTheShortSlotsToHintsAndEdits(t *testing.T) {
	t.Parallel()
	limits := sitetest.Limits()
	pools := work.New(limits)
	p := newPlayer(t, sitetest.Start(t, handlers.Config{Work: pools}))
	takeEverySlot(t, pools.Short, limits.ShortJobs)
	for _, address := range []string{"/life/export?format=gif", "/life/embed/glider/moving.gif"} {
		if frames := len(decodeGIF(t, p.Get(address)).Image); frames != 4 {
			t.Errorf("%s has %d frames", address, frames)
		}
	}
}

func TestABusyServerShowsTheEmbedsThatItHasAndTheRestAskAgain(t *testing.T) {
	t.Parallel()
	catalog, hosted := hostedCatalog(t, fstest.MapFS{"one.rle": {Data: []byte("3o!")}})
	clock, pools := sitetest.NewClock("2026-01-01T00:00:00Z"), work.New(sitetest.Limits())
	p := newPlayer(t, sitetest.Start(t, handlers.Config{Patterns: catalog, Now: clock.Now, Work: pools}))
	p.Get("/life/embed/" + hosted)
	p.Get("/life/embed/glider")
	clock.Advance(24 * time.Hour)
	release, err := pools.Memory.Reserve(pools.Memory.Free() - 1<<20)
	if err != nil {
		t.Fatal(err)
	}
	defer release()

	decodeGIF(t, p.Get("/life/embed/"+hosted+"/moving.gif"))
	if busy := p.Get("/life/embed/pulsar"); busy.Status != http.StatusServiceUnavailable || busy.Header.Get("Refresh") == "" {
		t.Errorf("a new embed gave status %d, with %v", busy.Status, busy.Header)
	}
	if missing := p.Get("/life/embed/nothing"); missing.Header.Get("Refresh") != "" {
		t.Error("an embed that is gone asks again")
	}

	// What cannot change is not drawn again, so it waits for no slot.
	takeEverySlot(t, pools.Animations, 2)
	p.Client.Timeout = 10 * time.Second // less than the wait for a slot
	decodeGIF(t, p.Get("/life/embed/glider/moving.gif"))
}
