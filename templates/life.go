package templates

import (
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/cellar-games/cellar/games/life/anyrule"
	"github.com/cellar-games/cellar/games/life/quad"
	"github.com/cellar-games/cellar/games/life/rule"
	"github.com/cellar-games/cellar/games/life/states"
	"github.com/cellar-games/cellar/games/life/view"
	"github.com/cellar-games/cellar/games/life/workbench"
)

// A LifePage is the whole workbench.
type LifePage struct {
	Page
	Board   LifeBoard
	About   LifeAbout
	Library LifeLibrary
	Soup    *LifeSoupForm // for a browser without script, if it has asked
	Link    LifeLink      // if the pattern has one already

	MaxUpload int  // bytes
	AllRules  bool // the Rule dialog lists every family at once, for a browser without script
}

// Rules lists the rules of the menu.
func (LifePage) Rules() []rule.Named { return rule.Known }

// OtherRules lists the named rules of every other family, which are fetched on demand.
func (LifePage) OtherRules() []anyrule.Named {
	return slices.DeleteFunc(slices.Clone(anyrule.Menu()), func(named anyrule.Named) bool {
		return slices.ContainsFunc(rule.Known, func(known rule.Named) bool { return known.Name == named.Name })
	})
}

// A LifeFormat is a row of the export menu.
type LifeFormat struct{ Format, Name, Use string }

// Formats lists what can be exported.
func (LifePage) Formats() []LifeFormat {
	return []LifeFormat{
		{"rle", "RLE", "for Golly, wikis and forums"},
		{"mc", "Macrocell", "for the largest patterns"},
		{"cells", "Plaintext", "rows of dots"},
		{"life106", "Life 1.06", "a list of cells"},
		{"svg", "SVG", "a picture that scales"},
	}
}

// A LifeBoard is all that changes as a universe runs or is worked on.
type LifeBoard struct {
	*workbench.Bench
	GameID     string // what the page sends back, to say which universe it shows
	RevisionID string // what it sends back to say which edits and generation it shows
	Picture    LifePicture
	Frame      string // the viewport that was drawn, to which input refers
	Population *big.Int
	Figures    figures
	OutOfView  bool
	Visiting   bool // it is a link's pattern, not yet the visitor's own
	Chart      LifeChart
	AnyRule    anyrule.Rule
	Pen        uint8 // the state that drawing gives

	SelectionBox, CursorBox *LifeBox
	Ghost                   *LifeGhost
	Counts                  *lifeCounts // while Why is on, if they can be drawn
	Found                   *workbench.Finding
	Marks                   string // path data, around the objects of a row of the census
	Grows                   bool   // the pattern is known never to settle

	Said  string // for the live region
	Aloud bool   // Said is shown as well as spoken
}

// A LifeScene is what a bench has loaded or computed for a board to be drawn from.
type LifeScene struct {
	Cells    states.Cells
	Rule     anyrule.Rule
	Pen      uint8        // the state that drawing gives
	Previous *quad.Tree   // the generation before, if newborn cells are to be marked
	Stamp    states.Cells // the pattern in hand, where it is held
	Finding  *workbench.Finding
	NoChart  bool // the population plot will not be shown
}

// NewLifeBoard is [DrawLifeBoard], and first loads the rest of the scene.
//
// Deprecated: Use [DrawLifeBoard], which reads no database.
func NewLifeBoard(ctx context.Context, b *workbench.Bench, cells quad.Tree, earlier *quad.Tree, v view.Viewport) (LifeBoard, error) {
	scene := LifeScene{Cells: states.FromTree(cells), Rule: anyrule.FromTwoState(b.Now().Rule), Previous: earlier}
	if b.Stamp != nil {
		stamp, err := b.StampCells(ctx)
		if err != nil {
			return LifeBoard{}, err
		}
		scene.Stamp = states.FromTree(stamp)
	}
	var err error
	scene.Finding, err = b.Reported(ctx)
	return DrawLifeBoard(b, scene, v), err
}

// DrawLifeBoard draws a scene and a bench's tools through a viewport.
func DrawLifeBoard(b *workbench.Bench, scene LifeScene, v view.Viewport) LifeBoard {
	var counts *lifeCounts
	if b.Why {
		counts = drawCountsAndFates(scene.Cells, scene.Rule, b.Now().Generation, v.Window())
	}
	if counts != nil {
		scene.Previous = nil // a newborn's disc would be taken for the ring of a birth to come
	}
	board := LifeBoard{
		Bench: b, GameID: fmt.Sprint(b.Game), Picture: DrawAnyLife(scene.Cells, scene.Rule, scene.Previous, v), Frame: v.String(),
		Population: b.Now().Counted(scene.Cells).Population(), Found: scene.Finding, AnyRule: scene.Rule, Pen: scene.Pen, Counts: counts,
	}
	board.Figures = newFigures(b.Now().Generation, board.Population, scene.Rule)
	if !scene.NoChart {
		board.Chart = newLifeChart(b, board.Population)
	}
	picture := &board.Picture
	// Finding the pattern's bounds is slow beside a frame, and needless if any of it is drawn.
	board.OutOfView = (picture.Cells.isBlank() || !v.Equal(b.View)) && b.Lost(scene.Cells.Occupied())
	board.SelectionBox = picture.Box(b.Selection)
	board.Marks = marksPath(picture, scene.Finding.Places(b.MarkedRow))
	if b.Cursor != nil {
		board.CursorBox = picture.Box(new(quad.Span(*b.Cursor, *b.Cursor)))
	}
	if grid := scene.Rule.Grid(); grid.Bounded() {
		picture.Edge = picture.Box(new(workbench.GridRect(grid)))
	}
	if b.Stamp != nil {
		board.Ghost = drawGhost(picture, scene.Stamp, b.Stamp.At)
	}
	return board
}

// ResetTo returns what the Reset button asks for: the latest edit while there
// is a run to take back, and only then anything earlier.
func (b LifeBoard) ResetTo() string {
	if b.CanGoBack() || b.Playing != "" || b.Job != nil {
		return "edit"
	}
	return "earlier"
}

// A LifeSwitch is an option that is on or off.
type LifeSwitch struct{ On bool }

// TrailsSwitch returns nil under a rule that cannot leave trails.
func (b LifeBoard) TrailsSwitch() *LifeSwitch {
	_, on := b.AnyRule.WithoutHistory()
	_, possible := b.AnyRule.WithHistory()
	if !on && !possible {
		return nil
	}
	return &LifeSwitch{on}
}

// CanGoBack reports whether there is an earlier generation since the last edit.
func (b LifeBoard) CanGoBack() bool {
	first, _ := b.Timeline()
	return first.Cmp(b.Now().Generation) < 0
}

// Progress returns how much of a jump is done, in thousandths.
func (b LifeBoard) Progress() int64 {
	return progressOf(b.Job.From, b.Now().Generation, b.Job.Target, 1000)
}

// LifeAbout is what is known of the pattern on the board.
type LifeAbout struct {
	Name, Author string
	Comments     []string
	More         int       // comments left out
	Rule         rule.Rule // Deprecated: The page shows AnyRule.
	AnyRule      anyrule.Rule
	Generation   *big.Int
	Population   *big.Int
	Bounds       quad.Rect
	Source       string // as in its title
	EntryAddress string // its link, if it is from the library
}

// A LifeCard is the universe as the home page shows it.
type LifeCard struct {
	Picture    LifePicture
	Name       string
	Generation LifeFigure
	Started    bool // the visitor has a universe of their own
	Revision   string
}
