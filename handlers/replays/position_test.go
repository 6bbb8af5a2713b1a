package replays_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/PuerkitoBio/goquery"

	"github.com/cellar-games/cellar/handlers"
	"github.com/cellar-games/cellar/handlers/sitetest"
)

// press submits one of a page's forms with every field that belongs to it.
func press(v *sitetest.Visitor, page sitetest.Reply, form string) sitetest.Reply {
	var fields []string
	page.Find("#" + form + " input, input[form=" + form + "]").Each(func(_ int, input *goquery.Selection) {
		fields = append(fields, input.AttrOr("name", ""), input.AttrOr("value", ""))
	})
	return v.Submit(page.Find("#"+form).AttrOr("action", ""), fields...)
}

func TestPlayAndAnalysisTakeThePositionOnShow(t *testing.T) {
	t.Parallel()
	v, replay := lostGame(t)
	for query, want := range map[string]string{
		"?move=0": "HHHHH\nHHHHH\n",
		"?move=1": "001HH\n001HH\n",
		"?move=3": "001H1\n001HF\n",
		"":        "001H1\n001HF\n", // before the fatal click
	} {
		page := v.Get(replay + query)
		if got := press(v, page, "resume").Header.Get("Location"); !strings.HasPrefix(got, "/mines") {
			t.Fatalf("%q: playing leads to %q", query, got)
		}
		if got := v.Position("/mines").String(); got != want {
			t.Errorf("%q: play goes on from\n%s", query, got)
		}
		analysis := v.Get(press(v, page, "analyse").Header.Get("Location"))
		if got := analysis.Find("[data-codes]").AttrOr("data-codes", ""); got != strings.ReplaceAll(want, "\n", "") {
			t.Errorf("%q: the analysis has %s", query, got)
		}
	}
	if got := v.Submit(replay, "from", "x").Status; got != http.StatusUnprocessableEntity {
		t.Errorf("from=x has status %d", got)
	}
	if history := v.Get("/records").Find(`a[href^="/replays/"]`); history.Length() != 0 {
		t.Errorf("positions that were never played left %d games on record", history.Length())
	}
}

func TestPlayFromHereAsksBeforeItAbandonsAGame(t *testing.T) {
	t.Parallel()
	v, replay := lostGame(t)
	behind := v.Get(replay + "?move=2")
	v.Must("/mines/new", "level", "expert")
	v.Must("/mines/move", "cell", "0,0")
	own := v.Position("/mines").String()

	press(v, behind, "analyse")
	refusal := press(v, behind, "resume")
	if refusal.Status != http.StatusConflict || v.Position("/mines").String() != own {
		t.Fatalf("status %d, and the board is\n%v", refusal.Status, v.Position("/mines"))
	}
	if behind.Find("#resume-warning").Length() != 0 || refusal.Find("#resume-warning").Length() != 1 {
		t.Error("the warning should come only with a game under way")
	}
	press(v, refusal, "resume")
	if got := v.Position("/mines").String(); got != "001H1\n001HH\n" {
		t.Errorf("the second press gives\n%s", got)
	}
}

func TestAWinFromHereIsPracticeAndOutlivesADownload(t *testing.T) {
	t.Parallel()
	site := sitetest.Start(t, handlers.Config{})
	player, v := sitetest.NewVisitor(t, site), sitetest.NewVisitor(t, site)
	player.Must("/mines/new", "level", "intermediate", "mode", "no-guess")
	player.Must("/mines/move", "cell", "4,4")
	replay := player.Win("/mines").Find("#review").AttrOr("href", "")

	press(v, v.Get(replay), "resume")
	won := v.Win("/mines")
	if !strings.Contains(won.Find(".facts").Text(), "Practice") || won.Find(".best").Length() != 0 {
		t.Errorf("the win is shown as %q, %q", won.Find(".facts").Text(), won.Find("#status").Text())
	}
	download := v.Get("/records/export").Text
	elsewhere := sitetest.NewVisitor(t, site)
	elsewhere.Upload("/records/import", download)
	if got := elsewhere.Get("/records/export").Text; !strings.Contains(got, `"origin":"resumed"`) {
		t.Errorf("loaded and saved again: %s", got)
	}
}

func TestNoPositionOfASecretDailyBoardIsGivenAway(t *testing.T) {
	t.Parallel()
	site := sitetest.Start(t, handlers.Config{Now: sitetest.NewClock("2030-06-01T12:00:00Z").Now})
	winner, rival := sitetest.NewVisitor(t, site), sitetest.NewVisitor(t, site)
	winner.Must("/daily/new")
	daily := winner.Win("/daily").Find("#review").AttrOr("href", "")
	press(winner, winner.Get(daily), "resume")
	resumed := winner.Win("/mines").Find("#review").AttrOr("href", "")

	for _, replay := range []string{daily, resumed} {
		for _, reply := range []sitetest.Reply{rival.Get(replay + "?move=5"), rival.Submit(replay, "from", "5")} {
			if reply.Status != http.StatusForbidden || reply.Find("[name=position]").Length() != 0 {
				t.Errorf("%s has status %d", replay, reply.Status)
			}
		}
	}
	if got := rival.Position("/mines").String(); strings.Trim(got, "H\n") != "" {
		t.Errorf("the rival's board is\n%s", got)
	}
}

func TestAGuessIsNotBuriedUnderSettledMines(t *testing.T) {
	t.Parallel()
	clock := sitetest.NewClock("2030-06-01T12:00:00Z")
	v := sitetest.NewVisitor(t, sitetest.Start(t, handlers.Config{Now: clock.Now}))
	// A1 and B1 hold one mine, H4 is provably safe, and C1, C2 and G4 are provably mines.
	for _, test := range []struct {
		cells   []string
		odds    []string
		settled string
	}{
		{[]string{"1,0", "7,3"}, []string{"50%", "50%"}, "m2 0h1m-1 1h1m3 2h1"},
		{[]string{"7,3", "0,0"}, []string{"50%"}, ""}, // a lost board shows its mines as they are
	} {
		v.Must("/mines/import", "board", "8x4x4\nMHM20000\n13M20000\n01110111\n000001MH")
		var end sitetest.Reply
		for _, cell := range test.cells {
			clock.Advance(600 * time.Millisecond)
			end = v.Must("/mines/move", "cell", cell)
		}
		replay := end.Find("#review").AttrOr("href", "")
		guess := v.Get(replay + v.Get(replay).Find("#risks a").AttrOr("href", ""))
		odds := guess.Find("#frame text").Map(func(_ int, text *goquery.Selection) string { return text.Text() })
		settled := guess.Find(`#frame [stroke="url(#t-settled)"]`).AttrOr("d", "")
		if !slices.Equal(odds, test.odds) || settled != test.settled {
			t.Errorf("%v: the odds are %q, and the settled mines %q", test.cells, odds, settled)
		}
		if guess.Find("#pauses").Length() != 0 {
			t.Errorf("%v: pauses of 0.6 s are called long", test.cells)
		}
	}
}
