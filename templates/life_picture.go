package templates

import (
	"fmt"
	"html/template"
	"image/color"
	"math/big"
	"strconv"

	"github.com/cellar-games/cellar/games/life/anyrule"
	"github.com/cellar-games/cellar/games/life/quad"
	"github.com/cellar-games/cellar/games/life/states"
	"github.com/cellar-games/cellar/games/life/view"
)

const (
	// maxRuns is where a browser paints a bitmap faster than a path.
	maxRuns = 9000
	// A browser paints in tiles, and goes through the whole of each path that
	// touches one. So cells are cut into a path for each band of this many pixels.
	bandHeight = 64
	// Grid lines lie over the cells and part them, once there is room for both.
	gridPitch = 4
	// newbornPitch is the least at which a disc can be told from a square.
	newbornPitch = 6
	// gridBleed is how far the grid reaches past the window, for a drag to uncover.
	gridBleed = 2000
)

// A LifePicture is a window onto Life's plane, in pixels.
type LifePicture struct {
	Width, Height int
	view.Window
	Cells   LifeDots
	Newborn string // path data; these are left out of Cells
	Grid    *LifeGrid
	Edge    *LifeBox // of a bounded grid

	// These repeat the above as attribute values. A template spends microseconds on
	// each action and more on each method, and a class draws 450 frames a second.
	Transform string // from cells to pixels
	Placement string // for the script: left, top, pitch, shift, and the first dot's cell
	Rulings   []rulingStroke

	Filters []colourFilter // for each theme, if a bitmap of states is drawn

	viewport view.Viewport
	rule     anyrule.Rule
}

type rulingStroke struct {
	Gap, Breadth int
	Across, Down string // path data
}

// LifeDots are live cells, as path data or, if there are very many, a bitmap.
type LifeDots struct {
	Paths         []string
	Image         template.URL
	Width, Height int

	// Under a rule of more than two states, one of these stands for the above.
	StatePaths []statePath
	StateImage template.URL
}

func (d LifeDots) isBlank() bool {
	hasPaths := len(d.StatePaths) > 0 || len(d.Paths) > 0 && d.Paths[0] != ""
	return !hasPaths && d.Image == "" && d.StateImage == ""
}

// A LifeGrid is two dashed strokes, each as wide as the window, for every line
// and again for every tenth.
type LifeGrid struct{ Lines, Tenths LifeRuling }

// A LifeRuling has lines Gap+1 pixels apart, starting at X and Y.
type LifeRuling struct{ X, Y, Gap, Length int }

// Breadth is the width of a stroke along an edge that covers the window and its bleed.
func (r LifeRuling) Breadth() int { return 2 * r.Length }

// Path returns the path data of the two strokes.
func (r LifeRuling) Path() string {
	stroke := r.stroke()
	return stroke.Across + stroke.Down
}

func (r LifeRuling) stroke() rulingStroke {
	return rulingStroke{
		Gap: r.Gap, Breadth: r.Breadth(),
		Across: fmt.Sprintf("M%d 0h%d", r.X, r.Length), Down: fmt.Sprintf("M0 %dv%d", r.Y, r.Length),
	}
}

// A LifeBox is a rectangle of pixels.
type LifeBox struct{ X, Y, Width, Height int }

// DrawLife draws cells through a viewport. If earlier is given, the cells that
// it lacks are drawn as newborn.
func DrawLife(cells quad.Tree, earlier *quad.Tree, v view.Viewport) LifePicture {
	return DrawAnyLife(states.FromTree(cells), anyrule.Rule{}, earlier, v)
}

// DrawAnyLife is [DrawLife] under any rule. With more than two states, cells have
// the rule's colours, and none is drawn as newborn.
func DrawAnyLife(cells states.Cells, r anyrule.Rule, earlier *quad.Tree, v view.Viewport) LifePicture {
	p := LifePicture{Window: v.Window(), viewport: v, rule: r}
	p.Width, p.Height = v.Size()
	if earlier != nil && p.Pitch >= newbornPitch && r.States() == 2 {
		survivors, newborn := p.Raster(cells.Occupied()).Split(p.Raster(*earlier))
		p.Cells, p.Newborn = drawDots(survivors, p.Pitch), discPath(newborn)
	} else {
		p.Cells = p.drawCells(p.Window, cells)
	}
	if p.Pitch >= gridPitch {
		p.Grid = &LifeGrid{p.ruling(1), p.ruling(10)}
		p.Rulings = []rulingStroke{p.Grid.Lines.stroke(), p.Grid.Tenths.stroke()}
	}
	p.Transform = fmt.Sprintf("translate(%d %d) scale(%d)", p.Left, p.Top, p.Pitch)
	p.Placement = fmt.Sprint(p.Left, p.Top, p.Pitch, p.Shift, p.Origin.X, p.Origin.Y)
	return p
}

func (p LifePicture) ruling(every int) LifeRuling {
	period := every * p.Pitch
	start := func(origin *big.Int, offset int) int {
		past := int(new(big.Int).Mod(origin, big.NewInt(int64(every))).Int64())
		return offset - past*p.Pitch - gridBleed/period*period - 1
	}
	return LifeRuling{
		X: start(p.Origin.X, p.Left), Y: start(p.Origin.Y, p.Top),
		Gap: period - 1, Length: max(p.Width, p.Height) + 2*gridBleed,
	}
}

// Dots draws other cells in the same window.
func (p LifePicture) Dots(cells quad.Tree) LifeDots { return drawDots(p.Raster(cells), p.Pitch) }

// Box returns the pixels of some cells, or nil for nil.
func (p LifePicture) Box(cells *quad.Rect) *LifeBox {
	if cells == nil {
		return nil
	}
	r := p.viewport.Pixels(*cells)
	return &LifeBox{r.Min.X, r.Min.Y, r.Dx(), r.Dy()}
}

// drawCells draws cells under the picture's rule, and adds any filters that they need.
func (p *LifePicture) drawCells(window view.Window, cells states.Cells) LifeDots {
	if p.rule.States() == 2 {
		return drawDots(window.Raster(cells.Occupied()), window.Pitch)
	}
	dots := drawStates(window.RasterStates(cells), p.rule, window.Pitch)
	if dots.StateImage != "" && p.Filters == nil {
		p.Filters = colourFilters(p.rule)
	}
	return dots
}

// drawDots gives each run of cells one stroke, a cell thick. Relative moves keep
// the numbers small, which compresses well.
func drawDots(dots view.Bitmap, pitch int) LifeDots {
	var bands []string
	path := make([]byte, 0, 2<<10)
	var x, y, runs int
	rows := max(bandHeight/pitch, 1)
	for run := range dots.Runs() {
		runs++
		if runs > maxRuns {
			// This is a stencil, which a filter paints in the theme's colour.
			return LifeDots{Image: dataURL(dots.Image(color.Transparent, color.Black)), Width: dots.Width, Height: dots.Height}
		}
		if len(path) > 0 && run.Y/rows != y/rows {
			bands, path = append(bands, string(path)), path[:0]
		}
		if len(path) == 0 {
			path, x, y = append(path, "M0 .5"...), 0, 0
		}
		path = appendInt(append(appendMove(path, run.X-x, run.Y-y), 'h'), run.Length)
		x, y = run.X+run.Length, run.Y
	}
	return LifeDots{Paths: append(bands, string(path))}
}

// discPath gives each cell a stroke of no length, which round ends make a disc.
func discPath(dots view.Bitmap) string {
	path := []byte("M.5 .5")
	var x, y int
	for run := range dots.Runs() {
		for at := run.X; at < run.X+run.Length; at++ {
			path = append(appendMove(path, at-x, run.Y-y), "h0"...)
			x, y = at, run.Y
		}
	}
	return string(path)
}

func appendMove(path []byte, dx, dy int) []byte {
	path = appendInt(append(path, 'm'), dx)
	return appendInt(append(path, ' '), dy)
}

// appendInt saves a call for a single digit, which most numbers in a path are.
func appendInt(path []byte, n int) []byte {
	if uint(n) < 10 {
		return append(path, byte('0'+n))
	}
	return strconv.AppendInt(path, int64(n), 10)
}
