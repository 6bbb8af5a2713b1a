package site_test

import (
	"net"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/cellar-games/cellar/internal/e2e/browser"
	"github.com/cellar-games/cellar/internal/e2e/rig"
	"github.com/cellar-games/cellar/internal/e2e/steps"
)

func TestThemeIsKept(t *testing.T) {
	t.Parallel()
	tab, _ := steps.Visit(t, "/settings", browser.Options{})
	tab.Click(`[name=theme][value=dark]`)
	tab.WaitText("#settings-status", "Saved")
	tab.Visit("/settings")
	if got := browser.Eval[string](tab, `getComputedStyle(document.body).backgroundColor`); got != "rgb(23, 22, 19)" {
		t.Errorf("the background is %s, not the dark theme's", got)
	}
}

func TestSkipLinkLeadsPastTheControls(t *testing.T) {
	t.Parallel()
	tab, _ := steps.Visit(t, "/", browser.Options{})
	for path, target := range map[string]string{
		"/mines": "[role=gridcell]", "/life": "#life-board", "/daily": "#start", "/settings": "#content",
	} {
		tab.Visit(path)
		tab.Settle()
		tab.Keys(kb.Tab + kb.Enter)
		tab.Settle()
		tab.WaitFor(target + ":focus")
	}
}

func TestFirstVisitIsSmall(t *testing.T) {
	t.Parallel()
	site, err := url.Parse(rig.Start(t).URL)
	if err != nil {
		t.Fatal(err)
	}
	for _, path := range []string{"/mines", "/life"} {
		// The browser's own count guesses the size of headers, so a proxy counts what it passes on.
		proxy := httptest.NewUnstartedServer(httputil.NewSingleHostReverseProxy(site))
		wire := &countingListener{Listener: proxy.Listener}
		proxy.Listener = wire
		proxy.Start()
		t.Cleanup(proxy.Close)

		tab := browser.Open(t, proxy.URL, browser.Options{})
		tab.Visit(path)
		tab.Settle()
		// A browser asks for these when it sees fit.
		browser.Eval[bool](tab, `Promise.all([...document.querySelectorAll("link[rel*=icon], link[rel=manifest]")].map(link => fetch(link.href).then(r => r.blob()))).then(() => true)`)
		bytes := wire.sent.Load()
		t.Logf("%s transfers %d bytes", path, bytes)
		if bytes < 15_000 || bytes > 75_000 { // htmx alone is nearly the lower figure
			t.Errorf("%s transfers %d bytes, want under 75,000", path, bytes)
		}
	}
}

type countingListener struct {
	net.Listener
	sent atomic.Int64
}

func (l *countingListener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	return countingConn{conn, &l.sent}, err
}

type countingConn struct {
	net.Conn
	sent *atomic.Int64
}

func (c countingConn) Write(data []byte) (int, error) {
	c.sent.Add(int64(len(data)))
	return c.Conn.Write(data)
}
