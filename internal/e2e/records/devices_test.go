package records_test

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/cellar-games/cellar/internal/e2e/browser"
	"github.com/cellar-games/cellar/internal/e2e/rig"
	"github.com/cellar-games/cellar/internal/e2e/steps"
)

// filteredSite starts a server behind a proxy that passes each answer to filter.
// After an error the browser gets a 204, and so stays on its page.
func filteredSite(t *testing.T, filter func(*http.Response) error) string {
	target, _ := url.Parse(rig.Start(t).URL)
	proxy := httputil.NewSingleHostReverseProxy(target)
	proxy.ModifyResponse = filter
	proxy.ErrorHandler = func(w http.ResponseWriter, _ *http.Request, _ error) { w.WriteHeader(http.StatusNoContent) }
	front := httptest.NewServer(proxy)
	t.Cleanup(front.Close)
	return front.URL
}

func TestLinkingWithALostAnswerAndSigningOut(t *testing.T) {
	t.Parallel()
	for name, options := range map[string]browser.Options{"phone": {Phone: true}, "no script": {NoScript: true}} {
		t.Run(name, func(t *testing.T) {
			var taps atomic.Int32
			lost := make(chan struct{})
			site := filteredSite(t, func(answer *http.Response) error {
				isTap := answer.Request.Method == http.MethodPost && strings.HasPrefix(answer.Request.URL.Path, "/move/")
				if isTap && taps.Add(1) == 1 {
					close(lost)
					return errors.New("lost")
				}
				return nil
			})
			desk, device := browser.Open(t, site, browser.Options{}), browser.Open(t, site, options)
			desk.Visit("/")
			desk.Post("/life/save", "name=Kept")
			device.Visit(desk.Post("/move", ""))
			device.Click("#use-link")
			<-lost
			device.Follow("#use-link")
			device.WaitText("#holdings", "1 Life pattern")

			device.Click("#devices li:last-child summary")
			if !options.NoScript {
				device.CheckAccessible()
			}
			device.Follow("#devices li:last-child [name=device]")
			device.WaitText("#done", "signed out")
			desk.Visit("/records/data")
			desk.WaitText("#holdings", "You have no")
		})
	}
}

func TestPagesSayWhenCookiesAreBlocked(t *testing.T) {
	t.Parallel()
	site := filteredSite(t, func(answer *http.Response) error {
		answer.Header.Del("Set-Cookie")
		return nil
	})
	tab := browser.Open(t, site, browser.Options{ExpectRefusals: true})
	tab.Visit("/mines")
	tab.Click(steps.MineCell(0, 0))
	tab.WaitFor("#cookie-sent[value=sent]")
	tab.Click("#level-expert")
	tab.WaitText("#notice", "allow cookies")

	tab.Visit("/life")
	tab.Click("#life-step")
	tab.WaitFor("#cookie-sent[value=sent]")
	tab.Click("#life-step")
	tab.WaitText("#notice", "allow cookies")

	plain := browser.Open(t, site, browser.Options{NoScript: true})
	for path, button := range map[string]string{"/mines": steps.MineCell(0, 0), "/life": "#life-step", "/daily": "#start"} {
		plain.Visit(path)
		plain.Follow(button)
		plain.WaitText("#notice", "allow cookies")
	}
}
