package e2e_test

import (
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/handlers/sitetest"
	"github.com/cellar-games/cellar/internal/e2e/browser"
	"github.com/cellar-games/cellar/internal/e2e/rig"
)

// post sends a form as the tab's visitor, and returns the path that it leads to.
func post(tab *browser.Tab, path, form string) string {
	address := browser.Eval[string](tab, `fetch(%q, {method: "POST", body: new URLSearchParams(%q)}).then(r => r.ok ? r.url : Promise.reject(r.status))`,
		tab.Site+path, form)
	return strings.TrimPrefix(address, tab.Site)
}

// siteWithAPastDay returns a site and the path of a day in its archive. The day
// was played in a zone that is more than a day behind the site's, so it is always over.
func siteWithAPastDay(t *testing.T) (site, pastDay string) {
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

// A page has a name for its screenshots, and a path.
type page struct{ name, path string }

// everyPage gives a visitor something of each sort to look at, and returns the
// pages. The visitor's browser, which is on the site, runs each expression given to eval.
func everyPage(eval func(expression string) string) []page {
	post := func(path, form string) string {
		return eval(fmt.Sprintf(`fetch(%q, {method: "POST", body: new URLSearchParams(%q)}).then(r => r.ok ? r.url.replace(origin, "") : Promise.reject(r.status))`, path, form))
	}
	find := func(path, pattern string) string {
		return eval(fmt.Sprintf(`fetch(%q).then(r => r.text()).then(page => new RegExp(%q).exec(page)[1])`, path, pattern))
	}
	post("/mines/import", "board="+url.QueryEscape(workedBoard))
	post("/mines/move", "cell=0,0")
	post("/mines/move", "cell=3,0")
	post("/life/share", "")
	race := post("/races", "level=expert")
	post(race+"/start", "nickname=Somebody")
	return []page{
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

func everyPageOfTab(tab *browser.Tab) []page {
	tab.Visit("/")
	return everyPage(func(expression string) string { return browser.Eval[string](tab, "%s", expression) })
}

func checkPage(t *testing.T, tab *browser.Tab, path string) {
	t.Helper()
	tab.Visit(path)
	tab.Settle()
	tab.CheckAccessible()
	tab.CheckStill()
	tab.CheckForcedColours()
	if spill := browser.Eval[int](tab, `document.documentElement.scrollWidth - Math.round(visualViewport.width * visualViewport.scale)`); spill > 0 {
		t.Errorf("%s is %d pixels too wide", path, spill)
	}
}

func TestEveryPageIsAccessibleAndFitsItsScreen(t *testing.T) {
	t.Parallel()
	site, pastDay := siteWithAPastDay(t)
	for name, phone := range map[string]bool{"desktop": false, "phone": true} {
		t.Run(name, func(t *testing.T) {
			tab := browser.Open(t, site, browser.Options{Phone: phone})
			for _, page := range everyPageOfTab(tab) {
				checkPage(t, tab, page.path)
			}
			checkPage(t, tab, pastDay)
			stranger := browser.Open(t, site, browser.Options{Phone: phone, ExpectRefusals: true})
			checkPage(t, stranger, post(tab, "/move", ""))
			stranger.WaitFor("#use-link")
			checkPage(t, stranger, "/nowhere")
			stranger.WaitText("main", "nothing at this address")
		})
	}
}

func TestEveryPageLoadsTheStylesOfItsClasses(t *testing.T) {
	t.Parallel()
	files, err := filepath.Glob("../../static/*/*.css")
	if err != nil || len(files) == 0 {
		t.Fatalf("found no stylesheets: %v", err)
	}
	definedIn := map[string][]string{}
	for _, file := range files {
		sheet, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for _, rule := range regexp.MustCompile(`(?m)^\.([\w-]+) \{`).FindAllStringSubmatch(string(sheet), -1) {
			definedIn[rule[1]] = append(definedIn[rule[1]], filepath.Base(filepath.Dir(file))+"/"+filepath.Base(file))
		}
	}
	tab := browser.Open(t, rig.Start(t).URL, browser.Options{})
	for _, page := range everyPageOfTab(tab) {
		tab.Visit(page.path)
		loaded := browser.Eval[[]string](tab, `[...document.styleSheets].map(sheet => sheet.href.split("/").slice(-2).join("/"))`)
		for _, class := range browser.Eval[[]string](tab, `[...new Set([...document.querySelectorAll("[class]")].flatMap(e => [...e.classList]))]`) {
			sheets := definedIn[class]
			if sheets != nil && !slices.ContainsFunc(sheets, func(sheet string) bool { return slices.Contains(loaded, sheet) }) {
				t.Errorf("%s uses .%s, but does not load %s", page.path, class, sheets)
			}
		}
	}
}

// staysPut does each step, and fails the test if one moves or resizes the board.
func staysPut(t *testing.T, tab *browser.Tab, board string, steps ...func()) {
	t.Helper()
	place := func() string {
		tab.Settle()
		return browser.Eval[string](tab, `(b => [b.x + scrollX, b.y + scrollY, b.width, b.height].join())(document.querySelector(%q).getBoundingClientRect())`, board)
	}
	want := place()
	for i, step := range steps {
		step()
		if place() != want {
			t.Fatalf("step %d moved %s from %s to %s", i+1, board, want, place())
		}
	}
}

func TestBoardsNeverShift(t *testing.T) {
	t.Parallel()
	site := rig.Start(t).URL
	for name, phone := range map[string]bool{"desktop": false, "phone": true} {
		t.Run(name, func(t *testing.T) {
			tab := browser.Open(t, site, browser.Options{Phone: phone})
			click := func(selector, until string) func() { return func() { tab.Click(selector); tab.WaitFor(until) } }
			longNotice := func() {
				browser.Eval[string](tab, `document.getElementById("notice").textContent = "That was refused, for a reason. ".repeat(5)`)
			}

			tab.Visit("/")
			post(tab, "/mines/import", "board="+url.QueryEscape(workedBoard))
			tab.Visit("/mines")
			staysPut(t, tab, "#game", click(mineCell(0, 0), "[data-state=playing]"), click("#hint", "#hint[aria-pressed=true]"),
				click("#odds", "#odds[aria-pressed=true]"), click(mineCell(3, 0), "[data-state=lost]"), longNotice)

			follow(tab, "#review")
			staysPut(t, tab, "#frame", click("#first", "#frame[data-state=ready]"), click("#last", "#frame[data-state=lost]"), longNotice)

			tab.Visit("/life")
			staysPut(t, tab, "#life-board", click("#life-step", `[data-generation="1"]`), longNotice)

			tab.Visit("/daily")
			start := click("#start", "[data-state=playing]")
			if phone { // the whole board shows until then, in cells too small to play
				start()
			} else {
				staysPut(t, tab, ".mines-frame", start)
			}
			staysPut(t, tab, "#game", func() { loseByLogic(t, tab, mines.Intermediate); tab.WaitFor("#copy-result") })
		})
	}
}
