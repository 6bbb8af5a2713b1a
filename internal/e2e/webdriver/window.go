package webdriver

import (
	"bytes"
	"fmt"
	"image/png"
	"net/http"
	"net/url"
	"slices"
	"testing"
	"time"
)

// A Size is the room that a page has, in CSS pixels.
type Size struct{ Width, Height int }

// A laptop's window, and a phone's.
var (
	Wide   = Size{1280, 800}
	Narrow = Size{390, 800}
)

// A Window is a visitor's browser window.
type Window struct {
	Site    string // the site's address as this browser reaches it
	t       testing.TB
	session string
	proxy   string
	base    string // the site's base path
}

// Open starts a browser, with no cookies, on a blank wide window for the site.
func Open(t testing.TB, browser Browser, site string) *Window {
	t.Helper()
	address, err := url.Parse(site)
	if err != nil {
		t.Fatal(err)
	}
	w := &Window{t: t, base: address.Path, proxy: startProxy(t, address)}
	w.session = startSession(t, browser, w.proxy)
	w.Site = "http://" + w.proxy + w.base
	if browser.Name != "webkit" { // which blocks the popup
		w.switchToPopup()
	}
	w.Resize(Wide)
	t.Cleanup(w.reportErrors)
	return w
}

// switchToPopup moves to a window without toolbars, which unlike a browser's
// main window can be as narrow as a phone.
func (w *Window) switchToPopup() {
	w.t.Helper()
	var first string
	w.must(http.MethodGet, "/window", nil, &first)
	Eval[bool](w, `Boolean(open("about:blank", "", "popup,width=800,height=600"))`)
	var all []string
	w.until("a second window", func() bool {
		w.must(http.MethodGet, "/window/handles", nil, &all)
		return len(all) > 1
	})
	for _, handle := range all {
		if handle != first {
			w.must(http.MethodPost, "/window", object{"handle": handle}, nil)
		}
	}
}

// Resize gives the page a size. The driver sizes the window, frame and all.
func (w *Window) Resize(want Size) {
	w.t.Helper()
	w.until(fmt.Sprint("a page of ", want), func() bool {
		var outer Size
		w.must(http.MethodGet, "/window/rect", nil, &outer)
		inner := Eval[Size](w, `{Width: innerWidth, Height: innerHeight}`)
		if inner != want {
			w.must(http.MethodPost, "/window/rect", object{
				"width": want.Width + max(0, outer.Width-inner.Width), "height": want.Height + max(0, outer.Height-inner.Height),
			}, nil)
		}
		return inner == want
	})
}

// UsePlainHTTP reaches the site from now on by a name that is not a secure context.
// The visitor is new there.
func (w *Window) UsePlainHTTP() { w.Site = "http://" + homeHost + w.base }

// Visit loads a path of the site.
func (w *Window) Visit(path string) {
	w.t.Helper()
	w.reportErrors() // the next page may have another origin, and other storage
	w.must(http.MethodPost, "/url", object{"url": w.Site + path}, nil)
	w.Settle()
}

// reportErrors fails the test for the script errors since it was last called.
func (w *Window) reportErrors() {
	w.t.Helper()
	if errors := w.TakeErrors(); errors != "" {
		w.t.Errorf("script errors:\n%s", errors)
	}
}

func (w *Window) must(method, path string, parameters, result any) {
	w.t.Helper()
	if err := send(method, w.session+path, parameters, result); err != nil {
		w.t.Fatalf("%s %s: %v", method, path, err)
	}
}

func (w *Window) evaluate(expression string, result any) error {
	return send(http.MethodPost, w.session+"/execute/sync", object{"script": "return (" + expression + ")", "args": []any{}}, result)
}

// Eval returns the value of a JavaScript expression, waiting if it is a promise.
func Eval[T any](w *Window, format string, args ...any) T {
	w.t.Helper()
	var value T
	expression := fmt.Sprintf(format, args...)
	if err := w.evaluate(expression, &value); err != nil {
		w.t.Fatalf("%.200s: %v", expression, err)
	}
	return value
}

func (w *Window) until(what string, holds func() bool) {
	w.t.Helper()
	for deadline := time.Now().Add(timeout); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			w.t.Fatalf("waited in vain for %s\n%.2000s", what, Eval[string](w, `location.href + " says: " + document.body.innerText.replace(/\s+/g, " ")`))
		}
	}
}

// Wait returns once a JavaScript expression is true on a loaded page, across navigations too.
func (w *Window) Wait(format string, args ...any) {
	w.t.Helper()
	expression := fmt.Sprintf(format, args...)
	w.until(expression, func() bool {
		var holds bool
		err := w.evaluate(`document.readyState === "complete" && Promise.resolve(`+expression+`).then(Boolean)`, &holds)
		return err == nil && holds
	})
}

// WaitFor returns once the page has an element that matches.
func (w *Window) WaitFor(selector string) {
	w.t.Helper()
	w.Wait(`document.querySelector(%q)`, selector)
}

// WaitText returns once the element's text contains want.
func (w *Window) WaitText(selector, want string) {
	w.t.Helper()
	w.Wait(`document.querySelector(%q).textContent.includes(%q)`, selector, want)
}

// Settle returns once every post has been answered and swapped in.
func (w *Window) Settle() {
	w.t.Helper()
	w.WaitFor("html:not([data-busy])")
}

// Screenshot returns what the window shows, as a PNG file.
func (w *Window) Screenshot() []byte {
	w.t.Helper()
	// WebKit returns the last frame that it painted, so one more has to pass.
	Eval[bool](w, `new Promise(done => requestAnimationFrame(() => requestAnimationFrame(() => done(true))))`)
	var file []byte // JSON decodes the base64
	w.must(http.MethodGet, "/screenshot", nil, &file)
	return file
}

// WaitColour returns once a place is painted in one of these colours.
func (w *Window) WaitColour(what string, at Point, colours []string) {
	w.t.Helper()
	var seen string
	defer func() {
		if !slices.Contains(colours, seen) {
			w.t.Logf("the colour at %v is %s", at, seen)
		}
	}()
	w.until(fmt.Sprint(what, " in one of ", colours), func() bool {
		seen = w.Colour(at)
		return slices.Contains(colours, seen)
	})
}

// Colour returns what is painted at a place, as "#rrggbb".
func (w *Window) Colour(at Point) string {
	w.t.Helper()
	picture, err := png.Decode(bytes.NewReader(w.Screenshot()))
	if err != nil {
		w.t.Fatal(err)
	}
	scale := Eval[float64](w, `devicePixelRatio`)
	r, g, b, _ := picture.At(int(at.X*scale), int(at.Y*scale)).RGBA()
	return fmt.Sprintf("#%02x%02x%02x", r>>8, g>>8, b>>8)
}

// TakeErrors returns the script errors since the last Visit, which then do not fail the test.
func (w *Window) TakeErrors() string {
	w.t.Helper()
	return Eval[string](w, `(key => {
		if (location.protocol !== "http:") return "";
		const errors = sessionStorage.getItem(key);
		sessionStorage.removeItem(key);
		return errors;
	})("test-errors")`)
}
