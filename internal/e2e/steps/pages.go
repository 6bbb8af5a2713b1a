package steps

import (
	"fmt"
	"net/url"
	"testing"
	"time"

	"github.com/cellar-games/cellar/handlers/sitetest"
	"github.com/cellar-games/cellar/internal/e2e/rig"
)

// A Page has a name for its screenshots, and a path.
type Page struct{ Name, Path string }

// EveryPage gives a visitor something of each sort to look at, and returns the
// pages. The visitor's browser, which is on the site, runs each expression given to eval.
func EveryPage(eval func(expression string) string) []Page {
	post := func(path, form string) string {
		return eval(fmt.Sprintf(`fetch(%q, {method: "POST", body: new URLSearchParams(%q)}).then(r => r.ok ? r.url.replace(origin, "") : Promise.reject(r.status))`, path, form))
	}
	find := func(path, pattern string) string {
		return eval(fmt.Sprintf(`fetch(%q).then(r => r.text()).then(page => new RegExp(%q).exec(page)[1])`, path, pattern))
	}
	post("/mines/import", "board="+url.QueryEscape(WorkedBoard))
	post("/mines/move", "cell=0,0")
	post("/mines/move", "cell=3,0")
	post("/life/share", "")
	race := post("/races", "level=expert")
	post(race+"/start", "nickname=Somebody")
	return []Page{
		{"home", "/"},
		{"mines", "/mines"},
		{"mines-help", "/mines/help"},
		{"analysis", "/mines/analysis"},
		{"learn", "/learn"},
		{"lesson", "/learn/1-1"},
		{"train", post("/train/answer", "")},
		{"replay", find("/mines", `id="review"[^>]* href="([^"]+)`)},
		{"replay-files", "/records/replays"},
		{"life", "/life"},
		{"life-shared", find("/life", `(/life/s/\w+)`)},
		{"life-tour", "/life/tour"},
		{"life-embed", "/life/embed/pulsar"},
		{"daily", "/daily"},
		{"archive", "/daily/archive"},
		{"races", "/races"},
		{"race", race},
		{"race-watch", race + "/watch"},
		{"records", "/records"},
		{"data", "/records/data"},
		{"move", post("/move", "")},
		{"settings", "/settings"},
	}
}

// SiteWithAPastDay returns a site and the path of a day in its archive. The day
// was played in a zone that is more than a day behind the site's, so it is always over.
func SiteWithAPastDay(t *testing.T) (site, pastDay string) {
	behind := "Etc/GMT+12"
	if time.Now().UTC().Hour() == 11 { // the day is about to end there
		behind = "Etc/GMT+11"
	}
	before := rig.Start(t, "--time-zone", behind)
	player := sitetest.NewVisitor(t, before.URL)
	player.Must("/daily/new")
	player.Win("/daily")
	before.Kill()
	site = rig.Start(t, "--data", before.Data, "--time-zone", "Etc/GMT-14").URL
	return site, player.At(site).Get("/daily/archive").Find("tbody a").AttrOr("href", "")
}
