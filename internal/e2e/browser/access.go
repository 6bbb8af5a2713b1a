package browser

import (
	_ "embed"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
)

//go:embed axe/axe.min.js
var axe string

// setMedia chooses the device's theme, and whether it forces its own colours.
func (tab *Tab) setMedia(dark, forcedColours bool) {
	tab.t.Helper()
	call(tab, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{
		{Name: "prefers-color-scheme", Value: map[bool]string{false: "light", true: "dark"}[dark]},
		{Name: "forced-colors", Value: map[bool]string{false: "none", true: "active"}[forcedColours]},
		{Name: "prefers-reduced-motion", Value: "reduce"}, // so that no colour is read in mid-fade
	}})
}

// CheckAccessible fails the test for each violation that axe-core finds on the
// page as it stands, in either theme.
func (tab *Tab) CheckAccessible() {
	tab.t.Helper()
	if !Eval[bool](tab, `"axe" in window`) {
		tab.Do(chromedp.Evaluate[chromedp.Void](axe))
	}
	for _, dark := range []bool{!tab.options.Dark, tab.options.Dark} {
		tab.setMedia(dark, false)
		only := ""
		if dark != tab.options.Dark { // a theme changes nothing but colours
			only = `, runOnly: ["color-contrast", "link-in-text-block"]`
		}
		violations := Eval[[]string](tab, `axe.run({resultTypes: ["violations"], preload: false%s}).then(result => result.violations.map(v =>
			location.pathname + " " + v.id + ": " + v.nodes[0].html.slice(0, 200) + " " + v.nodes[0].failureSummary))`, only)
		for _, violation := range violations {
			tab.t.Errorf("axe, dark=%v: %s", dark, violation)
		}
	}
}

// CheckStill fails the test if anything on the page would fade, slide or spin,
// since every tab asks for reduced motion.
func (tab *Tab) CheckStill() {
	tab.t.Helper()
	tab.report("moves under reduced motion", `element => [null, "::before", "::after"].some(part => {
		const style = getComputedStyle(element, part);
		return /[1-9]/.test(style.transitionDuration) || style.animationName !== "none" || style.scrollBehavior === "smooth";
	})`)
}

// CheckForcedColours fails the test for each current or pressed control that
// looks like any other once the device takes backgrounds and shadows away.
func (tab *Tab) CheckForcedColours() {
	tab.t.Helper()
	tab.setMedia(tab.options.Dark, true)
	tab.report("shows no state in forced colours", `element => {
		const state = ["aria-current", "aria-pressed"].find(name => (element.getAttribute(name) ?? "false") !== "false");
		if (!state || !element.checkVisibility()) return false;
		const styleOf = () => (s => [s.borderBottom, s.outlineStyle, s.color, s.fontWeight].join())(getComputedStyle(element));
		const value = element.getAttribute(state), chosen = styleOf();
		element.removeAttribute(state);
		const plain = styleOf();
		element.setAttribute(state, value);
		return chosen === plain;
	}`)
	tab.setMedia(tab.options.Dark, false)
}

// report fails the test for the first few elements that a JavaScript function picks.
func (tab *Tab) report(fault, picks string) {
	tab.t.Helper()
	for _, element := range Eval[[]string](tab, `[...document.querySelectorAll("*")].filter(%s).slice(0, 3).map(element =>
		location.pathname + " " + element.outerHTML.slice(0, 200))`, picks) {
		tab.t.Errorf("%s: %s", fault, element)
	}
}
