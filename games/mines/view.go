package mines

import (
	"slices"
	"strings"
)

// A Cell is what a player sees of one square: a number from 0 to 8, or one of
// the covered kinds below.
type Cell uint8

// The covered kinds. A flag and a question mark are only the player's opinion.
const (
	Covered Cell = 9 + iota
	Flagged
	Questioned
)

// IsOpen reports whether the cell shows a number, 0 included.
func (c Cell) IsOpen() bool { return c < Covered }

// A View is what a player knows. Nothing in it leads back to the layout.
type View struct {
	Size
	Cells []Cell // row by row; see [Size.Index]
}

// NewView returns a board with every cell covered.
func NewView(size Size) View {
	return View{size, slices.Repeat([]Cell{Covered}, size.Area())}
}

// At returns the cell at p, which must be on the board.
func (v View) At(p Point) Cell { return v.Cells[v.Index(p)] }

// Clone returns a view that shares nothing with v.
func (v View) Clone() View { return View{v.Size, slices.Clone(v.Cells)} }

// String draws the view a row to a line: digits, H for covered, F for flagged.
func (v View) String() string {
	var text strings.Builder
	for i, cell := range v.Cells {
		text.WriteByte("012345678HFH"[cell])
		if (i+1)%v.Width == 0 {
			text.WriteByte('\n')
		}
	}
	return text.String()
}

// Reveal opens the safe cell p as the layout has it, and returns how many cells
// that opened. A 0 floods: it goes on a work list, and each cell taken from the
// list opens its neighbours and adds the 0s among them. Flags are left alone.
func (v View) Reveal(layout *Layout, p Point) int {
	opened := 0
	blanks := make([]Point, 0, 32)
	open := func(p Point) {
		i := v.Index(p)
		if cell := v.Cells[i]; cell.IsOpen() || cell == Flagged {
			return
		}
		v.Cells[i] = Cell(layout.clues[i])
		opened++
		if v.Cells[i] == 0 {
			blanks = append(blanks, p)
		}
	}
	open(p)
	for len(blanks) > 0 {
		blank := blanks[len(blanks)-1]
		blanks = blanks[:len(blanks)-1]
		for q := range v.Neighbours(blank) {
			open(q)
		}
	}
	return opened
}
