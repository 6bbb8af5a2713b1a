// Package browser drives headless Chromium for tests, with touch, themes and slow
// networks. Its tabs fail the test on any console error, and wait for conditions
// rather than for lengths of time. Package webdriver drives the other browsers.
package browser

import (
	"context"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"github.com/cellar-games/cellar/internal/testenv"
)

// homeHost stands for a machine on a home network. Unlike localhost it is not a
// secure context, so secure cookies and the clipboard API are missing there.
const homeHost = "cellar.test"

// timeout is how long a tab waits for anything. It only costs time when a test fails.
const timeout = time.Minute

var chromium struct {
	once sync.Once
	ctx  context.Context
	stop func()
	err  error
}

func start(t testing.TB) context.Context {
	t.Helper()
	programs := testenv.LightestChromium
	if _, timed := t.(*testing.B); timed {
		programs = testenv.WholeChromium // which is what players have
	}
	path := testenv.Server(t, programs...)
	chromium.once.Do(func() {
		options := append(chromedp.DefaultExecAllocatorOptions[:],
			chromedp.ExecPath(path), chromedp.DisableGPU,
			chromedp.Flag("no-sandbox", os.Geteuid() == 0), // Chromium will not start as root with it
			chromedp.Flag("disable-component-update", true),
			chromedp.Flag("disable-quic", true),
			chromedp.Flag("enable-bfcache", true), // the headless shell otherwise loads a page again on Back
			chromedp.Flag("no-proxy-server", true),
			chromedp.Flag("host-resolver-rules", "MAP "+homeHost+" 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
			// Headless Chromium otherwise says that it has no mouse.
			chromedp.Flag("blink-settings", "primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4"),
		)
		allocator, stopAllocator := chromedp.NewExecAllocator(context.Background(), options...)
		ctx, stopBrowser := chromedp.NewContext(allocator)
		chromium.ctx, chromium.stop = ctx, func() { stopBrowser(); stopAllocator() }
		chromium.err = chromedp.Do(ctx)
	})
	if chromium.err != nil {
		t.Fatalf("starting Chromium: %v", chromium.err)
	}
	return chromium.ctx
}

// Close ends Chromium. It belongs at the end of TestMain.
func Close() {
	if chromium.stop != nil {
		chromium.stop()
	}
}

// Options describe a visitor's device. The zero value is a desktop with a mouse.
type Options struct {
	Phone    bool // 390 × 800, with touch
	Dark     bool
	NoScript bool

	// Secure reaches the site as 127.0.0.1, where the clipboard API exists.
	Secure bool

	// ExpectRefusals allows the console errors that a refused or failed request makes.
	ExpectRefusals bool
}

// A Tab is one page of a visitor's browser.
type Tab struct {
	Ctx     context.Context // for chromedp actions that Tab has no method for
	Site    string          // the site's address as this browser reaches it
	t       testing.TB
	options Options
	held    Button
}

// Open gives a new visitor, with no cookies, a blank tab for the site.
func Open(t testing.TB, site string, options Options) *Tab {
	t.Helper()
	if !options.Secure {
		site = strings.Replace(site, "127.0.0.1", homeHost, 1)
	}
	return newTab(start(t), t, site, options, chromedp.WithNewBrowserContext())
}

// Another opens a second tab for the same visitor.
func (tab *Tab) Another() *Tab {
	tab.t.Helper()
	return newTab(tab.Ctx, tab.t, tab.Site, tab.options)
}

func newTab(parent context.Context, t testing.TB, site string, options Options, how ...chromedp.ContextOption) *Tab {
	t.Helper()
	ctx, closeTab := chromedp.NewContext(parent, how...)
	if err := chromedp.Do(ctx); err != nil {
		t.Fatalf("opening a tab: %v", err)
	}
	tab := &Tab{Ctx: ctx, Site: site, t: t, options: options}

	var watching sync.WaitGroup
	console := chromedp.Console(ctx)
	watching.Go(func() {
		for message, err := range console {
			if err != nil {
				return
			}
			refusal := strings.Contains(message.Text, "Failed to load resource")
			if (message.Type == chromedp.ConsoleError || message.Type == chromedp.ConsoleException) && (!refusal || !options.ExpectRefusals) {
				t.Errorf("console: %s %s", message.Text, message.URL)
			}
		}
	})
	t.Cleanup(func() { closeTab(); watching.Wait() })

	if options.Phone {
		tab.Do(chromedp.EmulateViewport(390, 800, chromedp.EmulateMobile, chromedp.EmulateTouch))
	} else {
		tab.Do(chromedp.EmulateViewport(1280, 800))
	}
	tab.setMedia(options.Dark, false)
	call(tab, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
	call(tab, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: options.NoScript})
	return tab
}
