package workbench

import (
	"context"
	"math/big"
	"math/rand/v2"

	"github.com/cellar-games/cellar/games/life/quad"
)

const (
	// soupDensity is near the density at which a soup of Life burns longest.
	soupDensity = 0.375
	// MaxSoup bounds each side of a random fill, which then packs into 2 MiB.
	MaxSoup = 4096
)

var errNoSelection = Refusal("nothing is selected")

// Select selects a rectangle, or nothing if it is empty.
func (b *Bench) Select(r quad.Rect) {
	b.Dismiss()
	b.Stamp = nil
	if b.Selection = &r; r.Empty() {
		b.Selection = nil
	}
}

// Subject returns the selected cells or, if there is no selection, all of them.
func (b *Bench) Subject(ctx context.Context) (quad.Tree, error) {
	cells, err := b.Cells(ctx)
	if err != nil || b.Selection == nil {
		return cells, err
	}
	return cells.Clip(ctx, *b.Selection)
}

// SameSubject reports whether two benches are at one moment, with one selection.
func (b *Bench) SameSubject(other *Bench) bool {
	r, s := b.Selection, other.Selection
	return b.Now().Equal(other.Now()) && (r == s || r != nil && s != nil && r.Min.Equal(s.Min) && r.Max.Equal(s.Max))
}

// rework lifts the selected cells, and lays down what alter makes of them over
// whatever is there. The selection becomes the rectangle that alter returns.
func (b *Bench) rework(ctx context.Context, label string, alter func(quad.Tree, quad.Rect) (quad.Tree, quad.Rect, error)) error {
	if b.Selection == nil {
		return errNoSelection
	}
	return b.edit(ctx, change{Label: label}, func(cells quad.Tree) (quad.Tree, error) {
		lifted, err := cells.Clip(ctx, *b.Selection)
		if err != nil {
			return quad.Tree{}, err
		}
		rest, err := cells.Clear(ctx, *b.Selection)
		if err != nil {
			return quad.Tree{}, err
		}
		laid, selection, err := alter(lifted, *b.Selection)
		if err != nil {
			return quad.Tree{}, err
		}
		if err := b.checkOnGrid(laid); err != nil {
			return quad.Tree{}, err
		}
		b.Selection = &selection
		return rest.Union(ctx, laid)
	})
}

// checkOnGrid refuses cells that a bounded grid would cut off.
func (b *Bench) checkOnGrid(cells quad.Tree) error {
	grid := b.Now().Rule.Grid()
	if !grid.Bounded() || cells.Empty() {
		return nil
	}
	all := cells.Bounds()
	if kept := overlap(all, GridRect(grid)); !kept.Min.Equal(all.Min) || !kept.Max.Equal(all.Max) {
		return Refusal("that would put cells off the edge of this grid")
	}
	return nil
}

// MoveSelection moves the selection and its cells.
func (b *Bench) MoveSelection(ctx context.Context, by quad.Point) error {
	return b.rework(ctx, "move", func(cells quad.Tree, r quad.Rect) (quad.Tree, quad.Rect, error) {
		moved, err := cells.Translate(ctx, by)
		return moved, r.Add(by), err
	})
}

// TurnSelection rotates or flips the selection about its middle.
func (b *Bench) TurnSelection(ctx context.Context, s quad.Symmetry) error {
	label := "flip"
	if s == quad.RotateClockwise || s == quad.RotateAnticlockwise {
		label = "rotation"
	}
	return b.rework(ctx, label, func(cells quad.Tree, r quad.Rect) (quad.Tree, quad.Rect, error) {
		return cells.TransformAbout(ctx, s, r)
	})
}

// ClearSelection kills the selected cells.
func (b *Bench) ClearSelection(ctx context.Context) error {
	return b.rework(ctx, "deletion", func(_ quad.Tree, r quad.Rect) (quad.Tree, quad.Rect, error) {
		return quad.Tree{}, r, nil
	})
}

// FillSelection replaces the selected cells with a random soup.
func (b *Bench) FillSelection(ctx context.Context, source rand.Source) error {
	return b.rework(ctx, "random fill", func(_ quad.Tree, r quad.Rect) (quad.Tree, quad.Rect, error) {
		cells, err := b.soup(ctx, r, source)
		return cells, r, err
	})
}

func (b *Bench) soup(ctx context.Context, r quad.Rect, source rand.Source) (quad.Tree, error) {
	if grid := b.Now().Rule.Grid(); grid.Bounded() {
		r = overlap(r, GridRect(grid))
	}
	if limit := big.NewInt(MaxSoup); r.Width().Cmp(limit) > 0 || r.Height().Cmp(limit) > 0 {
		return quad.Tree{}, refuse("a random fill can be at most %d cells wide and high", MaxSoup)
	}
	return quad.Random(ctx, r, soupDensity, source)
}
