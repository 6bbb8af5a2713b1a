package everybrowser_test

import (
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/cellar-games/cellar/games/life/quad"
	"github.com/cellar-games/cellar/games/life/view"
	"github.com/cellar-games/cellar/internal/e2e/rig"
	"github.com/cellar-games/cellar/internal/e2e/steps"
	"github.com/cellar-games/cellar/internal/e2e/webdriver"
)

// Colours in the light theme and the dark, since a browser follows its desktop.
var (
	coveredColours = []string{"#c0c0c0", "#4b4d50"}
	openColours    = []string{"#d2d2d2", "#2b2c2e"}
	liveColours    = []string{"#26332d", "#f2e7c9"}
)

// A player plays both games in one browser.
type player struct {
	*webdriver.Window
	t *testing.T
}

func TestBothGamesPlayInEveryBrowser(t *testing.T) {
	t.Parallel()
	inEveryBrowser(t, func(t *testing.T, browser webdriver.Browser) {
		p := player{webdriver.Open(t, browser, rig.Start(t, "--base-path", "/games").URL), t}
		p.winMinesweeper()
		p.useMinesweeperMenus()
		p.drawAndPlayLife()
		p.drawInColour()
		p.useLifeDialog()
		p.copyToTheSystemClipboard()

		p.UsePlainHTTP()
		p.copyWithinThePage()

		p.Resize(webdriver.Narrow)
		p.winMinesweeper()
		p.drawAndPlayLife()

		p.flagByRightClick() // last, since WebKit's driver never lets that button up
	})
}

func (p player) wantCells(rows string) {
	p.t.Helper()
	p.WaitFor(`[data-codes="` + strings.ReplaceAll(rows, " ", "") + `"]`)
}

func (p player) winMinesweeper() {
	p.Visit("/")
	submit(p.Window, "/mines/import", "board="+url.QueryEscape(steps.WorkedBoard))
	p.Visit("/mines")
	cell := webdriver.Eval[webdriver.Size](p.Window, `(e => ({Width: e.offsetWidth, Height: e.offsetHeight}))(document.querySelector(%q))`, steps.MineCell(0, 0))
	if cell.Width < 24 || cell.Width > 80 || cell.Height != cell.Width {
		p.t.Fatalf("a cell measures %v", cell)
	}
	p.WaitColour("a covered cell", p.Centre(steps.MineCell(1, 1)), coveredColours)

	p.Click(steps.MineCell(0, 0))
	p.wantCells("001HHHH 001HHHH 111HHHH HHHHHHH")
	p.WaitColour("an open cell", p.Centre(steps.MineCell(1, 1)), openColours)
	p.WaitFor(steps.MineCell(2, 0) + `[aria-label="C1, 1"]`)
	p.Click(steps.MineCell(6, 0))
	webdriver.Eval[bool](p.Window, `document.querySelector(%q).focus()`, steps.MineCell(3, 3))
	p.Press(' ')
	p.wantCells("001H100 001H100 111H100 HHHF100")
	p.Click(steps.MineCell(2, 2))
	p.WaitFor("[data-state=won]")
}

func (p player) flagByRightClick() {
	submit(p.Window, "/mines/import", "board="+url.QueryEscape(steps.WorkedBoard))
	p.Visit("/mines")
	p.ClickAt(webdriver.Right, p.Centre(steps.MineCell(1, 0)))
	p.wantCells("HFHHHHH HHHHHHH HHHHHHH HHHHHHH")
}

func (p player) useMinesweeperMenus() {
	p.WaitShown(".menu-panel", 0)
	p.Click(".more > summary")
	p.WaitShown("#help", 1)
	p.Press(webdriver.Escape)
	p.WaitShown(".menu-panel", 0)

	p.Click(".levels > summary")
	p.Click(".levels [value=custom]")
	p.WaitFor("[data-state=ready]")
	p.WaitShown(".menu-panel", 0)
}

// lifeCell returns the middle of a cell on the screen.
func (p player) lifeCell(x, y int64) webdriver.Point {
	p.t.Helper()
	shown := webdriver.Eval[struct {
		Frame string
		X, Y  float64
	}](p.Window, `(e => ({Frame: e.dataset.frame, X: e.getBoundingClientRect().x, Y: e.getBoundingClientRect().y}))(document.getElementById("life-window"))`)
	viewport, err := view.Parse(shown.Frame)
	if err != nil {
		p.t.Fatal(err)
	}
	box := viewport.Pixels(quad.RectOf(x, y, 1, 1))
	return webdriver.Point{X: shown.X + float64(box.Min.X+box.Max.X)/2, Y: shown.Y + float64(box.Min.Y+box.Max.Y)/2}
}

func (p player) wantLife(generation, population string) {
	p.t.Helper()
	p.WaitFor(`#life-window[data-generation="` + generation + `"][data-population="` + population + `"]`)
}

// chooseInLifeMenu clicks a control, which stands in the menu unless there is room for it outside.
func (p player) chooseInLifeMenu(item string) {
	p.t.Helper()
	if p.CountShown(item) == 0 {
		p.Click("#life-more > summary")
	}
	p.Click(item)
}

// drawRow empties the universe, and draws a row of cells from the origin.
func (p player) drawRow(length int64) {
	p.t.Helper()
	p.Visit("/")
	submit(p.Window, "/life/clear", "")
	p.Visit("/life")
	p.Drag(p.lifeCell(0, 0), p.lifeCell(length-1, 0))
	p.wantLife("0", strconv.FormatInt(length, 10))
}

func (p player) drawAndPlayLife() {
	p.drawRow(3)
	p.WaitShown(".life-dialog, .without-script", 0)
	if pitch := p.lifeCell(1, 0).X - p.lifeCell(0, 0).X; pitch < 8 {
		p.t.Errorf("cells are %v pixels apart", pitch)
	}
	p.WaitColour("a live cell", p.lifeCell(1, 0), liveColours)
	if dead := p.Colour(p.lifeCell(1, 1)); slices.Contains(liveColours, dead) || dead == "#000000" {
		p.t.Errorf("a dead cell is %s", dead)
	}

	p.Click("#life-step")
	p.wantLife("1", "3")
	p.WaitColour("a cell that was just born", p.lifeCell(1, 1), liveColours)
	p.Click("#life-play")
	p.Wait(`Number(document.getElementById("life-window").dataset.generation) > 5`)
	p.Click("#life-play")
	p.WaitFor("#life:not([data-playing])")

	// A stroke that starts on a live cell erases. The middle of a blinker is always alive.
	p.Drag(p.lifeCell(1, 0), p.lifeCell(5, 4))
	p.WaitFor(`#life-window[data-population="2"]`)
}

// stripedWireWorld has so many runs of cells that it is drawn as a bitmap.
var stripedWireWorld = "x = 120, y = 100, rule = WireWorld\n" + strings.Repeat(strings.Repeat("ABC", 40)+"$", 100) + "!"

// swatch returns the colour of a state in the palette.
func (p player) swatch(state int) []string {
	return []string{p.Colour(p.Centre(steps.Pen(state) + " + * svg"))}
}

// drawInColour checks what is painted, both as paths and as a bitmap, against the palette.
func (p player) drawInColour() {
	open := func(rle string) {
		p.Visit("/")
		submit(p.Window, "/life/import", "pattern="+url.QueryEscape(rle))
		p.Visit("/life")
	}
	open("x = 1, y = 1, rule = WireWorld\nA!")
	p.ClickAt(webdriver.Left, p.Centre(steps.Pen(3)+" + *"))
	p.Drag(p.lifeCell(1, 0), p.lifeCell(3, 0))
	p.wantLife("0", "4")
	p.WaitColour("an electron", p.lifeCell(0, 0), p.swatch(1))
	p.WaitColour("a wire", p.lifeCell(2, 0), p.swatch(3))

	open(stripedWireWorld)
	p.WaitFor("image.life-states")
	for state := 1; state <= 3; state++ {
		p.WaitColour(fmt.Sprint("state ", state), p.lifeCell(int64(59+state), 50), p.swatch(state))
	}
	open("o!") // back to Life, with the origin in view
}

func (p player) useLifeDialog() {
	p.Click("#life-rule")
	p.WaitShown("#life-rules", 1)
	p.WaitShown(".life-dialog", 1)
	p.Press(webdriver.Escape)
	p.WaitShown(".life-dialog", 0)

	p.Click("#life-rule")
	p.Click("#life-rules button[value='B36/S23']")
	p.WaitText("#life-rule", "B36/S23")
	p.WaitShown(".life-dialog", 0)
}

// selectRow draws a row of cells, and selects it.
func (p player) selectRow(length int64) {
	p.t.Helper()
	p.drawRow(length)
	p.Click("button[data-tool=select]")
	p.Drag(p.lifeCell(0, 0), p.lifeCell(length-1, 0))
}

// wantOnClipboard pastes into a text field, which only the system's clipboard can fill.
func (p player) wantOnClipboard(text string) {
	p.t.Helper()
	p.chooseInLifeMenu(steps.Opener("life-open"))
	p.Click("#life-open textarea")
	p.Press(webdriver.Control, 'v')
	p.Wait(`document.querySelector("#life-open textarea").value.includes(%q)`, text)
	p.Press(webdriver.Escape)
	p.WaitShown(".life-dialog", 0)
}

// placePasted puts down the pattern in hand, clear of the row that selectRow drew.
func (p player) placePasted() {
	p.t.Helper()
	p.WaitFor("#life-ghost")
	p.ClickAt(webdriver.Left, p.lifeCell(0, 4))
}

func (p player) copyToTheSystemClipboard() {
	p.selectRow(4)
	p.Click("#life-selection-tools [data-command=copy]")
	p.WaitText("#life-status", "Copied")
	p.wantOnClipboard("4o!")

	p.selectRow(5)
	p.Click("#life-selection-tools [data-command=cut]")
	p.wantLife("0", "0")
	p.Press(webdriver.Control, 'v')
	p.placePasted()
	p.wantLife("0", "5")
	p.wantOnClipboard("5o!")

	p.selectRow(6)
	p.Press(webdriver.Control, 'c')
	p.WaitText("#life-status", "Copied")
	p.wantOnClipboard("6o!")

	p.drawRow(7)
	p.chooseInLifeMenu(steps.Opener("life-export"))
	p.Click("[aria-label='Copy as RLE']")
	p.WaitText("#life-status", "Copied")
	p.Press(webdriver.Escape)
	p.wantOnClipboard("7o!")
}

// copyWithinThePage is for plain HTTP, where the system's clipboard may refuse.
func (p player) copyWithinThePage() {
	p.selectRow(3)
	if webdriver.Eval[bool](p.Window, `isSecureContext`) {
		p.t.Fatal("the page is a secure context")
	}
	p.Click("#life-selection-tools [data-command=copy]")
	p.Click("#life-selection-tools [data-command=paste]")
	p.placePasted()
	p.wantLife("0", "6")

	p.selectRow(2)
	p.Click("#life-selection-tools [data-command=cut]")
	p.wantLife("0", "0")
	p.Press(webdriver.Control, 'v')
	p.placePasted()
	p.wantLife("0", "2")
}
