package life_test

import (
	"net/http"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/cellar-games/cellar/games/life/library"
	"github.com/cellar-games/cellar/handlers"
	"github.com/cellar-games/cellar/handlers/sitetest"
	"github.com/cellar-games/cellar/internal/work"
)

// hostedCatalog returns a library with the folder's one file, and that file's slug.
func hostedCatalog(t *testing.T, folder fstest.MapFS) (library.Catalog, string) {
	t.Helper()
	catalog, _, err := library.NewCatalog(folder)
	if err != nil {
		t.Fatal(err)
	}
	groups, _ := catalog.Search("")
	return catalog, groups[len(groups)-1].Entries[0].Slug
}

func TestALibraryLinkChangesNothingUntilItIsRun(t *testing.T) {
	t.Parallel()
	p := firstPlayer(t)
	if reply := p.Get("/life?pattern=pulsar"); shown(reply, "population") != "48" || reply.Header.Get("Set-Cookie") != "" {
		t.Errorf("it shows %s cells, with %v", shown(reply, "population"), reply.Header)
	}
	p.Must("/life/toggle", "cell", "9,9")
	page := p.openTab("/life?pattern=pulsar")
	page.do("/life/view", "zoom", "-1")
	if file := page.export("format=rle").Text; !strings.Contains(file, "Pulsar") {
		t.Errorf("it exports %q", file)
	}
	p.expect("0", "6")

	seen := page.frame
	stepped := page.do("/life/step")
	p.expect("1", "56")
	if page.frame != seen || stepped.Find("#life-game").AttrOr("data-source", "") != "pulsar" || !strings.Contains(p.kept(), "(before a link) 6 cells") {
		t.Errorf("the view went from %s to %s, and My patterns holds %q", seen, page.frame, p.kept())
	}
	if got := p.fragment("/life/about").Find("a[href='/life?pattern=pulsar']").Text(); got != p.Site+"/life?pattern=pulsar" {
		t.Errorf("About links to %q", got)
	}
	p.Must("/life/undo")
	p.Must("/life/undo")
	p.expect("0", "6")
}

func TestALibraryLinkTakesANameAsItIsTyped(t *testing.T) {
	t.Parallel()
	p := firstPlayer(t)
	for name, want := range map[string]string{"Pulsar": "48", "Gosper+Glider+Gun+": "36", "": "5"} {
		if got := shown(p.Get("/life?pattern="+name), "population"); got != want {
			t.Errorf("%q shows %s cells, want %s", name, got, want)
		}
	}
	missing := p.Get("/life?pattern=<b>nothing")
	expectText(t, missing, "main", `no pattern named "<b>nothing"`)
	if missing.Status != http.StatusNotFound {
		t.Errorf("got status %d", missing.Status)
	}
	preview := p.Get("/life?pattern=pulsar").Find("[property='og:image']").AttrOr("content", "")
	if reply := p.Get(strings.TrimPrefix(preview, p.Site)); !strings.Contains(preview, "pulsar") || reply.Header.Get("Content-Type") != "image/png" {
		t.Errorf("%s gave status %d", preview, reply.Status)
	}
}

func TestALinkToAHostsFileNeedsOnlyOneSlot(t *testing.T) {
	t.Parallel()
	catalog, slug := hostedCatalog(t, fstest.MapFS{"gun.rle": {Data: []byte(gun)}})
	limits := sitetest.Limits()
	limits.ShortJobs = 1
	p := newPlayer(t, sitetest.Start(t, handlers.Config{Patterns: catalog, Work: work.New(limits)}))
	page := p.openTab("/life?pattern=" + slug)
	if file := page.export("format=rle").Text; !strings.Contains(file, "24bo") {
		t.Errorf("it exports %q", file)
	}
	page.do("/life/save")
	page.do("/life/step", "by", "30")
	p.expect("30", "41")
}
