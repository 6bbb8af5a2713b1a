package life_test

import (
	"strings"
	"testing"
	"time"

	"github.com/cellar-games/cellar/games/life/pattern"
	"github.com/cellar-games/cellar/games/life/quad"
	"github.com/cellar-games/cellar/games/life/view"
	"github.com/cellar-games/cellar/internal/e2e/browser"
)

const firstGlider = ".... ..#. ...# .###"

// A lifeTab is a tab on the Life page.
type lifeTab struct {
	*browser.Tab
	t testing.TB
}

func openLife(t testing.TB, site string, options browser.Options) lifeTab {
	tab := lifeTab{browser.Open(t, site, options), t}
	tab.Visit("/life")
	return tab
}

// window reads the frame on show and its corner on the screen in one go, since a
// frame for the window's true size may arrive at any moment.
func (tab lifeTab) window() (view.Viewport, browser.Point) {
	tab.t.Helper()
	shown := browser.Eval[struct {
		Frame string
		X, Y  float64
	}](tab.Tab, `(e => ({Frame: e.dataset.frame, X: e.getBoundingClientRect().x, Y: e.getBoundingClientRect().y}))(document.getElementById("life-window"))`)
	v, err := view.Parse(shown.Frame)
	if err != nil {
		tab.t.Fatal(err)
	}
	return v, browser.Point{X: shown.X, Y: shown.Y}
}

func (tab lifeTab) viewport() view.Viewport {
	tab.t.Helper()
	v, _ := tab.window()
	return v
}

// place returns the middle of a cell on the screen.
func (tab lifeTab) place(x, y int64) browser.Point {
	tab.t.Helper()
	v, corner := tab.window()
	box := v.Pixels(quad.RectOf(x, y, 1, 1))
	return browser.Point{X: corner.X + float64(box.Min.X+box.Max.X)/2, Y: corner.Y + float64(box.Min.Y+box.Max.Y)/2}
}

// drag goes straight from one place to another, as a fast hand does.
func (tab lifeTab) drag(button browser.Button, from, to browser.Point) {
	tab.t.Helper()
	tab.Press(button, from)
	tab.MoveTo(to)
	tab.Release(button, to)
	tab.Settle()
}

// do clicks some controls in turn, and waits for their answers.
func (tab lifeTab) do(selectors ...string) {
	tab.t.Helper()
	for _, selector := range selectors {
		// A tap becomes a click a moment later, and only then is anything posted.
		browser.Eval[bool](tab.Tab, `(addEventListener("click", () => window.clicked = true, {capture: true, once: true}), window.clicked = false)`)
		tab.Click(selector)
		tab.Wait(`clicked`)
		tab.Settle()
	}
}

// finish waits for any job, since on a busy machine even a short one may outlast its post.
func (tab lifeTab) finish() {
	tab.t.Helper()
	tab.WaitFor("html:not([data-busy], :has(#life-job))")
}

func (tab lifeTab) expectFocus(selector string) {
	tab.t.Helper()
	tab.Wait(`document.activeElement.matches(%q)`, selector)
}

func (tab lifeTab) expect(generation, population string) {
	tab.t.Helper()
	tab.WaitFor(`#life-window[data-generation="` + generation + `"][data-population="` + population + `"]`)
}

func (tab lifeTab) expectCells(want quad.Tree) {
	tab.t.Helper()
	// A key may be waiting for its turn.
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(50 * time.Millisecond) {
		tab.Settle()
		text := browser.Eval[string](tab.Tab, `fetch("life/export").then(r => r.text())`)
		got, err := pattern.Read(tab.t.Context(), strings.NewReader(text), pattern.Limits{})
		if err == nil && got.Cells.Equal(want) {
			tab.Settle()
			return
		}
		if time.Now().After(deadline) {
			tab.t.Fatalf("got (%v):\n%v\nwant:\n%v", err, got.Cells, want)
		}
	}
}

// waitPast returns once the board shows a later generation.
func (tab lifeTab) waitPast(generation string) {
	tab.t.Helper()
	tab.Wait(`Number(document.getElementById("life-window").dataset.generation) > %s`, generation)
}

func (tab lifeTab) generation() string { return tab.Attribute("#life-window", "data-generation") }

// receive makes a paste or a drop of some text, as the system would.
func (tab lifeTab) receive(event, text string) {
	tab.t.Helper()
	tab.receiveNamed(event, "pattern.rle", text)
}

// receiveNamed is receive with the name of the file that is dropped.
func (tab lifeTab) receiveNamed(event, name, text string) {
	tab.t.Helper()
	browser.Eval[bool](tab.Tab, `((kind, name, text) => {
		const data = new DataTransfer(), init = {bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data};
		if (kind === "paste") data.setData("text/plain", text);
		else data.items.add(new File([text], name));
		return document.body.dispatchEvent(kind === "paste" ? new ClipboardEvent(kind, init) : new DragEvent(kind, init));
	})(%q, %q, %q)`, event, name, text)
	tab.Settle()
}
