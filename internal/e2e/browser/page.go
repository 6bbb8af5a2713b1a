package browser

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

func run[T any](tab *Tab, action chromedp.Action[T]) (T, error) {
	ctx, cancel := context.WithTimeout(tab.Ctx, timeout)
	defer cancel()
	return chromedp.Run(ctx, action)
}

// Do runs chromedp actions, and ends the test if one fails.
func (tab *Tab) Do(actions ...chromedp.Action[chromedp.Void]) {
	tab.t.Helper()
	if _, err := run(tab, chromedp.Steps(actions...)); err != nil {
		tab.t.Fatal(err)
	}
}

func call[P, R any](tab *Tab, command cdp.Command[P, R], params P) {
	tab.t.Helper()
	tab.Do(chromedp.Func(func(ctx context.Context, target *chromedp.Target) error {
		_, err := cdp.Call(ctx, target, command, params)
		return err
	}))
}

// Eval returns the value of a JavaScript expression, waiting if it is a promise.
// It works in a tab without script too.
func Eval[T any](tab *Tab, format string, args ...any) T {
	tab.t.Helper()
	expression := fmt.Sprintf(format, args...)
	value, err := run(tab, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
	if err != nil {
		tab.t.Fatalf("%.200s: %v", expression, err)
	}
	return value
}

// Visit loads a path of the site. It does not use chromedp.Navigate, which also
// returns when the old page rewrites its own address, as a replay does.
func (tab *Tab) Visit(path string) {
	tab.t.Helper()
	result, err := run(tab, func(ctx context.Context, target *chromedp.Target) (page.NavigateResult, error) {
		return cdp.Call(ctx, target, page.Navigate, page.NavigateParams{URL: tab.Site + path})
	})
	if err != nil || result.ErrorText != "" {
		tab.t.Fatalf("loading %s: %s (error: %v)", path, result.ErrorText, err)
	}
	tab.WaitFor("html")
}

// Back presses the browser's Back button, and does not wait.
func (tab *Tab) Back() {
	tab.t.Helper()
	tab.Do(chromedp.Func(func(ctx context.Context, target *chromedp.Target) error {
		history, err := cdp.Call(ctx, target, page.GetNavigationHistory, cdp.Empty{})
		if err != nil {
			return err
		}
		previous := page.NavigateToHistoryEntryParams{EntryID: history.Entries[history.CurrentIndex-1].ID}
		_, err = cdp.Call(ctx, target, page.NavigateToHistoryEntry, previous)
		return err
	}))
}

// Wait returns once a JavaScript expression is true, across navigations too.
func (tab *Tab) Wait(format string, args ...any) {
	tab.t.Helper()
	expression := fmt.Sprintf(format, args...)
	for deadline := time.Now().Add(timeout); ; time.Sleep(10 * time.Millisecond) {
		holds, err := run(tab, chromedp.Evaluate[bool]("Boolean("+expression+")"))
		if holds {
			return
		}
		if time.Now().After(deadline) {
			tab.t.Fatalf("never true: %s (error: %v)\nthe page says: %.600s", expression, err, tab.Text("body"))
		}
	}
}

// WaitFor returns once the page has loaded and has an element that matches.
func (tab *Tab) WaitFor(selector string) {
	tab.t.Helper()
	tab.Wait(`document.readyState === "complete" && document.querySelector(%q)`, selector)
}

// WaitText returns once the element's text contains want.
func (tab *Tab) WaitText(selector, want string) {
	tab.t.Helper()
	tab.Wait(`document.readyState === "complete" && document.querySelector(%q).textContent.includes(%q)`, selector, want)
}

// Settle returns once every post has been answered and swapped in.
func (tab *Tab) Settle() {
	tab.t.Helper()
	tab.WaitFor("html:not([data-busy])")
}

// Navigating runs act, and returns once the page that it leads to has loaded.
func (tab *Tab) Navigating(act func()) {
	tab.t.Helper()
	Eval[bool](tab, `document.documentElement.toggleAttribute("data-left", true)`)
	act()
	tab.WaitFor("html:not([data-left])")
}

// Follow clicks an element, and returns once the page that it leads to has loaded.
func (tab *Tab) Follow(selector string) {
	tab.t.Helper()
	tab.Navigating(func() { tab.Click(selector) })
}

// Post sends a form as the tab's visitor, and returns the path that it leads to.
func (tab *Tab) Post(path, form string) string {
	tab.t.Helper()
	address := Eval[string](tab, `fetch(%q, {method: "POST", body: new URLSearchParams(%q)}).then(r => r.ok ? r.url : Promise.reject(r.status))`,
		tab.Site+path, form)
	return strings.TrimPrefix(address, tab.Site)
}

// Text returns an element's text as it is shown, with single spaces.
func (tab *Tab) Text(selector string) string {
	tab.t.Helper()
	text := Eval[string](tab, `(e => e.innerText ?? e.textContent)(document.querySelector(%q))`, selector)
	return strings.Join(strings.Fields(text), " ")
}

// Attribute returns an element's attribute, or "".
func (tab *Tab) Attribute(selector, name string) string {
	tab.t.Helper()
	return Eval[string](tab, `document.querySelector(%q).getAttribute(%q) ?? ""`, selector, name)
}

// SetLatency delays every request.
func (tab *Tab) SetLatency(delay time.Duration) {
	tab.t.Helper()
	call(tab, network.EmulateNetworkConditionsByRule, network.EmulateNetworkConditionsByRuleParams{
		MatchedNetworkConditions: []*network.Conditions{
			{Latency: float64(delay.Milliseconds()), DownloadThroughput: -1, UploadThroughput: -1},
		},
	})
}
