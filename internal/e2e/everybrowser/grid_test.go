package everybrowser_test

import (
	"slices"
	"testing"

	"github.com/cellar-games/cellar/internal/e2e/rig"
	"github.com/cellar-games/cellar/internal/e2e/webdriver"
)

func TestWebKitPartsTheCellsOfTheFirstGlider(t *testing.T) {
	t.Parallel()
	webKit := slices.IndexFunc(webdriver.Browsers, func(b webdriver.Browser) bool { return b.Name == "webkit" })
	w := webdriver.Open(t, webdriver.Browsers[webKit], rig.Start(t).URL)
	w.Resize(webdriver.Narrow)
	w.Visit("/life")
	// The last path is the glider's bottom row, and a grid line lies on the last pixel of each cell.
	line := webdriver.Eval[webdriver.Point](w, `(row => ({X: row.left + 23, Y: row.top + row.height / 2}))(
		document.querySelector("#life-window .life-dots:last-child").getBoundingClientRect())`)
	grid := webdriver.Eval[string](w, `getComputedStyle(document.documentElement).getPropertyValue("--grid").trim()`)
	w.WaitColour("the line between two cells", line, []string{grid})
}
