package everybrowser_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/cellar-games/cellar/internal/e2e/rig"
	"github.com/cellar-games/cellar/internal/e2e/steps"
	"github.com/cellar-games/cellar/internal/e2e/webdriver"
)

// A scriptFault spoils one script: it fails to load, or throws as it starts.
type scriptFault struct {
	script string // its path under static/
	throws bool
}

// startSpoiler serves the site with whatever fault is stored, and returns its address.
func startSpoiler(t *testing.T, site string, fault *atomic.Pointer[scriptFault]) string {
	target, err := url.Parse(site)
	if err != nil {
		t.Fatal(err)
	}
	proxy := httputil.NewSingleHostReverseProxy(target)
	proxy.ModifyResponse = func(response *http.Response) error {
		if strings.HasSuffix(response.Request.URL.Path, ".js") {
			response.Header.Set("Cache-Control", "no-store") // the next fault may be in this one
		}
		return nil
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		fault := fault.Load()
		switch {
		case fault == nil || !strings.HasSuffix(r.URL.Path, "/"+fault.script):
			proxy.ServeHTTP(w, r)
		case fault.throws:
			source, err := os.ReadFile("../../../static/" + fault.script)
			if err != nil {
				t.Error(err)
			}
			w.Header().Set("Content-Type", "text/javascript")
			w.Header().Set("Cache-Control", "no-store")
			_, _ = io.WriteString(w, `throw new Error("spoilt");`+string(source))
		default:
			http.Error(w, "spoilt", http.StatusBadGateway)
		}
	}))
	t.Cleanup(server.Close)
	return server.URL
}

func TestBothGamesPlayThroughFormsWhenAScriptFails(t *testing.T) {
	t.Parallel()
	for game, play := range map[string]func(player){"mines": player.winMinesweeperByForms, "life": player.playLifeByForms} {
		t.Run(game, func(t *testing.T) {
			t.Parallel()
			var fault atomic.Pointer[scriptFault]
			site := startSpoiler(t, rig.Start(t, "--rate-limit", "0").URL, &fault)
			p := player{webdriver.Open(t, webdriver.Chromium, site), t}
			p.Visit("/" + game)
			scripts := webdriver.Eval[[]string](p.Window, `performance.getEntriesByType("resource").flatMap(e => /\/static\/.*?(\w+\/[\w.-]+\.js)$/.exec(e.name)?.[1] ?? [])`)
			if len(scripts) < 5 {
				t.Fatalf("the page loads only %s", scripts)
			}
			// The two faults take turns. Either stops every module that imports the spoilt one.
			slices.Sort(scripts)
			for i, script := range scripts {
				t.Log("spoiling", script)
				fault.Store(&scriptFault{script, i%2 == 0})
				play(p)
				if p.TakeErrors() == "" {
					t.Errorf("spoiling %s caused no error", script)
				}
			}
		})
	}
}

// clickToLoad clicks a place, and returns once that has loaded a new page.
func (p player) clickToLoad(at webdriver.Point) {
	p.t.Helper()
	webdriver.Eval[bool](p.Window, `document.documentElement.toggleAttribute("data-left", true)`)
	p.ClickAt(webdriver.Left, at)
	p.WaitFor("html:not([data-left])")
}

func (p player) winMinesweeperByForms() {
	submit(p.Window, "/mines/import", "board="+url.QueryEscape(steps.WorkedBoard))
	p.Visit("/mines")
	p.WaitColour("a covered cell", p.Centre(steps.MineCell(1, 1)), coveredColours)
	p.clickToLoad(p.Centre(steps.MineCell(0, 0)))
	p.clickToLoad(p.Centre(steps.MineCell(6, 0)))
	p.Click(".switch label:nth-child(2)")
	p.clickToLoad(p.Centre(steps.MineCell(3, 3)))
	p.wantCells("001H100 001H100 111H100 HHHF100")
	p.Click(".switch label:nth-child(3)")
	p.clickToLoad(p.Centre(steps.MineCell(2, 2)))
	p.WaitFor("[data-state=won]")
}

func (p player) playLifeByForms() {
	submit(p.Window, "/life/clear", "")
	p.Visit("/life")
	p.WaitShown(".with-script, .life-dialog", 0)
	p.clickToLoad(p.lifeCell(0, 0))
	p.wantLife("0", "1")
	p.WaitColour("a live cell", p.lifeCell(0, 0), liveColours)
	p.clickToLoad(p.Centre("#life-step"))
	p.wantLife("1", "0")
	p.Click("#life-rule")
	p.clickToLoad(p.Centre("#life-rules button[value='B36/S23']"))
	p.WaitText("#life-rule", "B36/S23")
}
