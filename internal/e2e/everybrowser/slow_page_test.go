package everybrowser_test

import (
	"bytes"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"testing"
	"time"

	"github.com/cellar-games/cellar/internal/e2e/rig"
	"github.com/cellar-games/cellar/internal/e2e/webdriver"
)

// startPausingProxy serves the site, and pauses each answer where the text first comes in it.
func startPausingProxy(t *testing.T, site, text string) string {
	target, err := url.Parse(site)
	if err != nil {
		t.Fatal(err)
	}
	forward := httputil.NewSingleHostReverseProxy(target)
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		r.Header.Set("Accept-Encoding", "identity")
		answer := httptest.NewRecorder()
		forward.ServeHTTP(answer, r)
		maps.Copy(w.Header(), answer.Header())
		w.WriteHeader(answer.Code)
		if at := bytes.Index(answer.Body.Bytes(), []byte(text)); at >= 0 {
			_, _ = w.Write(answer.Body.Next(at))
			w.(http.Flusher).Flush()
			time.Sleep(time.Second) // for the browser to paint what it has
		}
		_, _ = io.Copy(w, answer.Body)
	}))
	t.Cleanup(proxy.Close)
	return proxy.URL
}

func TestStatesHaveTheirColoursWhenThePageArrivesInPieces(t *testing.T) {
	t.Parallel()
	site := rig.Start(t).URL
	p := player{webdriver.Open(t, webdriver.Chromium, site), t}
	p.Site = startPausingProxy(t, site, "<feFuncG")
	p.Visit("/")
	submit(p.Window, "/life/import", "pattern="+url.QueryEscape(stripedWireWorld))
	p.Visit("/life")
	p.WaitFor("image.life-states")
	p.WaitColour("an electron", p.lifeCell(60, 50), p.swatch(1))
}
