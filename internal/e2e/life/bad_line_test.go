package life_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/cellar-games/cellar/games/life/quad"
	"github.com/cellar-games/cellar/internal/e2e/browser"
	"github.com/cellar-games/cellar/internal/e2e/rig"
)

// openLifeBehind opens Life through a proxy. Intercept reports whether it has dealt with a request itself.
func openLifeBehind(t *testing.T, intercept func(http.ResponseWriter, *http.Request) bool) lifeTab {
	site, err := url.Parse(rig.Start(t).URL)
	if err != nil {
		t.Fatal(err)
	}
	forward := httputil.NewSingleHostReverseProxy(site)
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !intercept(w, r) {
			forward.ServeHTTP(w, r)
		}
	}))
	t.Cleanup(proxy.Close)
	return openLife(t, proxy.URL, browser.Options{ExpectRefusals: true})
}

func TestAStalledGetIsReportedAndHoldsUpNoClick(t *testing.T) {
	t.Parallel()
	var stalling atomic.Bool
	stalling.Store(true)
	tab := openLifeBehind(t, func(_ http.ResponseWriter, r *http.Request) bool {
		if !stalling.Load() || r.Method != http.MethodGet || r.Header.Get("HX-Request") == "" {
			return false
		}
		<-r.Context().Done()
		return true
	})
	tab.Fill("#life-search input", "pulsar")
	browser.Eval[bool](tab.Tab, `htmx.trigger("#life-refresh", "refresh")`)
	tab.Wait(`/Waiting for the server|connection is lost/.test(document.getElementById("notice").textContent)`)
	tab.do("#life-step")
	tab.expect("1", "5")

	stalling.Store(false)
	tab.Wait(`!document.querySelector("#life-list [value=spacefiller]")`)
	tab.WaitFor("#notice:empty")
}

func TestANoticeOfALostConnectionGoesWhenItIsBack(t *testing.T) {
	t.Parallel()
	var down atomic.Bool
	tab := openLifeBehind(t, func(http.ResponseWriter, *http.Request) bool {
		if down.Load() {
			panic(http.ErrAbortHandler)
		}
		return false
	})
	down.Store(true)
	tab.Fill("#life-search input", "pulsar")
	tab.WaitText("#notice", "connection is lost")
	down.Store(false)
	tab.WaitFor("#notice:empty")
}

func TestAnUploadThatAProxyGivesUpOnIsNotSentAgain(t *testing.T) {
	t.Parallel()
	var uploads atomic.Int64
	tab := openLifeBehind(t, func(w http.ResponseWriter, r *http.Request) bool {
		if r.URL.Path != "/life/import" {
			return false
		}
		uploads.Add(1)
		_, _ = io.Copy(io.Discard, r.Body)
		w.WriteHeader(http.StatusGatewayTimeout)
		return true
	})
	tab.receive("drop", strings.Repeat("#C A long comment.\n", 2000)+"3o!")
	tab.WaitText("#notice", "The upload got no answer")
	tab.do("#life-step")
	tab.expect("1", "5")
	if got := uploads.Load(); got != 1 {
		t.Errorf("the file was sent %d times", got)
	}
}

func TestOnASlowLineWhyDoesNotSpeakOfAnotherCell(t *testing.T) {
	t.Parallel()
	arrive := make(chan struct{})
	tab := openLifeBehind(t, func(_ http.ResponseWriter, r *http.Request) bool {
		if r.URL.Path == "/life/why" && r.FormValue("cell") == "1,2" {
			select {
			case <-arrive:
			case <-r.Context().Done():
			}
		}
		return false
	})
	tab.showWhy()
	tab.MoveTo(tab.place(2, 1))
	tab.WaitText("#life-reason", "will die")
	tab.MoveTo(tab.place(1, 2))
	tab.WaitText("#life-reason", "Asking the server")
	close(arrive)
	tab.WaitText("#life-reason", "will be born")
}

func TestOnASlowLineShiftATakesBackOnlyAdvances(t *testing.T) {
	t.Parallel()
	tab := openLife(t, rig.Start(t).URL, browser.Options{})
	tab.ClickAt(tab.place(6, 6))
	tab.do("#life-more summary", "[name=all]")
	tab.SetLatency(200 * time.Millisecond)
	tab.Keys("a")
	tab.Keys("AA", chromedp.ModifierShift)
	tab.Keys(kb.Enter)
	tab.expect("1", "5")
	tab.SetLatency(0)
	tab.do("#life-undo")
	tab.expectCells(quad.Sketch(firstGlider).Set(quad.Pt(6, 6), true))
}
