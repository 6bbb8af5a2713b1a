package browser

import (
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// A Point is a place in the window, in CSS pixels.
type Point struct{ X, Y float64 }

// A Button is a mouse button, as a bit of MouseEvent.buttons.
type Button int64

// The mouse's buttons.
const (
	Left Button = 1 << iota
	Right
	Middle
)

var buttonNames = map[Button]input.MouseButton{0: "none", Left: "left", Right: "right", Middle: "middle"}

// Centre scrolls to the first visible element that matches, and returns its middle.
func (tab *Tab) Centre(selector string) Point {
	tab.t.Helper()
	const visible = `[...document.querySelectorAll(%q)].find(e => e.checkVisibility())`
	tab.Wait(`document.readyState === "complete" && `+visible, selector)
	return Eval[Point](tab, `(e => {
		e.scrollIntoView({block: "nearest", inline: "nearest"});
		const box = e.getBoundingClientRect();
		return {X: box.x + box.width / 2, Y: box.y + box.height / 2};
	})(`+visible+`)`, selector)
}

// Click clicks an element, or taps it on a phone.
func (tab *Tab) Click(selector string) {
	tab.t.Helper()
	tab.ClickAt(tab.Centre(selector))
}

// ClickAt clicks a place, or taps it on a phone.
func (tab *Tab) ClickAt(at Point) {
	tab.t.Helper()
	if tab.options.Phone {
		tab.TouchBriefly(at)
		tab.TouchEnd()
		return
	}
	tab.Press(Left, at)
	tab.Release(Left, at)
}

// Press puts a mouse button down.
func (tab *Tab) Press(button Button, at Point) {
	tab.t.Helper()
	tab.held |= button
	tab.mouse("mousePressed", button, at)
}

// Release lets a mouse button up.
func (tab *Tab) Release(button Button, at Point) {
	tab.t.Helper()
	tab.held &^= button
	tab.mouse("mouseReleased", button, at)
}

// MoveTo moves the mouse, with whatever buttons are down.
func (tab *Tab) MoveTo(at Point) {
	tab.t.Helper()
	tab.mouse("mouseMoved", tab.held&-tab.held, at)
}

func (tab *Tab) mouse(kind input.DispatchMouseEventType, button Button, at Point) {
	tab.t.Helper()
	call(tab, input.DispatchMouseEvent, input.DispatchMouseEventParams{
		Type: kind, X: at.X, Y: at.Y, Button: buttonNames[button], Buttons: int64(tab.held), ClickCount: 1,
	})
}

// TouchStart puts fingers down.
func (tab *Tab) TouchStart(fingers ...Point) { tab.t.Helper(); tab.touch("touchStart", fingers) }

// TouchMove slides the fingers that are down.
func (tab *Tab) TouchMove(fingers ...Point) { tab.t.Helper(); tab.touch("touchMove", fingers) }

// TouchEnd lifts every finger.
func (tab *Tab) TouchEnd() { tab.t.Helper(); tab.touch("touchEnd", nil) }

func (tab *Tab) touch(kind input.DispatchTouchEventType, fingers []Point) {
	tab.t.Helper()
	points := []*input.TouchPoint{}
	for i, at := range fingers {
		points = append(points, &input.TouchPoint{X: at.X, Y: at.Y, ID: new(float64(i))})
	}
	call(tab, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: points})
}

// Keys presses keys in turn; package kb names the special ones.
func (tab *Tab) Keys(keys string, modifiers ...chromedp.Modifier) {
	tab.t.Helper()
	for _, key := range keys {
		events := kb.Encode(key)
		down, up := events[0], events[len(events)-1]
		// A keyboard sends the character with the key, so a press that the page has
		// handled types nothing. Sent apart, it would reach whatever got the focus.
		if character := events[1]; character.Type == kb.KeyChar {
			down.Text, down.UnmodifiedText = character.Text, character.UnmodifiedText
		}
		for _, event := range []*input.DispatchKeyEventParams{down, up} {
			for _, modifier := range modifiers {
				event.Modifiers |= int64(modifier)
			}
			call(tab, input.DispatchKeyEvent, *event)
		}
	}
}

// Fill replaces the text of a field, as pasting does.
func (tab *Tab) Fill(selector, text string) {
	tab.t.Helper()
	tab.Click(selector)
	Eval[bool](tab, `(document.activeElement.select(), true)`)
	call(tab, input.InsertText, input.InsertTextParams{Text: text})
}

// Swipe drags one finger from a place, too quickly to count as a long press.
func (tab *Tab) Swipe(from Point, dx, dy float64) {
	tab.t.Helper()
	tab.TouchBriefly(from)
	for _, part := range []float64{0.25, 0.5, 0.75, 1} {
		tab.TouchMove(Point{from.X + part*dx, from.Y + part*dy})
	}
	tab.TouchEnd()
}

// TouchBriefly puts fingers down with the page's timers switched off for that
// one event, so that a busy machine cannot turn a tap into a long press.
func (tab *Tab) TouchBriefly(fingers ...Point) {
	tab.t.Helper()
	Eval[bool](tab, `(real => {
		addEventListener("pointerdown", () => { setTimeout = () => 0; }, {capture: true, once: true});
		addEventListener("touchstart", () => { setTimeout = real; }, {capture: true, once: true});
		return true;
	})(setTimeout)`)
	tab.TouchStart(fingers...)
}
