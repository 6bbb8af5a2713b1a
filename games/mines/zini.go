package mines

import (
	"bytes"
	"slices"
)

// ZiNi estimates the fewest clicks that clear the board with flags and chords,
// for someone who knows where the mines are. It is the greedy variant, and no
// true minimum.
//
// The gain of a safe cell is the 3BV that a chord on it would clear, itself
// included, less the clicks that it takes: one to open it, one for each flag that
// it lacks, and the chord. Each turn chords the cell that gains most. If every
// chord would lose, the turn opens a 0 or a lone cell instead. Ties go to the
// first cell, column by column. A gain depends only on a cell's neighbours, so
// each turn works out only the gains around the cells that it changed.
func (l *Layout) ZiNi() int {
	z := newZiniBoard(l)
	for next := 0; next < len(z.cells); {
		best, found := z.bestChord()
		switch p := z.point(next); {
		case found:
			z.chord(best)
		case z.cell(p).covered && (z.cell(p).lone || z.cell(p).opening > 0):
			z.clicks++
			z.open(p)
		default:
			next++
		}
		z.updateGains()
	}
	return z.clicks
}

// maxRank is the rank of a chord that clears nine cells for one click.
const maxRank = 9

type ziniCell struct {
	covered bool // and not flagged
	lone    bool
	opening int  // for a 0, the number of its opening, from 1
	stale   bool // its gain has to be worked out again
}

// A ziniBoard keeps its cells column by column, the order that breaks ties.
type ziniBoard struct {
	layout *Layout
	cells  []ziniCell
	ranks  []byte           // each cell's gain plus one, or 0 if a chord would lose
	counts [maxRank + 1]int // how many cells have each rank
	stale  []Point
	clicks int
}

func newZiniBoard(l *Layout) *ziniBoard {
	area := l.size.Area()
	z := &ziniBoard{layout: l, cells: make([]ziniCell, area), ranks: make([]byte, area)}
	z.counts[0] = area
	for p := range l.size.Points() {
		*z.cell(p) = ziniCell{covered: true, lone: l.isLone(p)}
		z.markStale(p)
	}
	for i, blanks := range l.groups(l.isBlank) {
		for _, p := range blanks {
			z.cell(p).opening = i + 1
		}
	}
	z.updateGains()
	return z
}

func (z *ziniBoard) index(p Point) int { return p.X*z.layout.size.Height + p.Y }

func (z *ziniBoard) point(i int) Point {
	return Point{i / z.layout.size.Height, i % z.layout.size.Height}
}

func (z *ziniBoard) cell(p Point) *ziniCell { return &z.cells[z.index(p)] }

// bestChord finds the first cell with the highest gain, unless every chord would lose.
func (z *ziniBoard) bestChord() (Point, bool) {
	for rank := byte(maxRank); rank > 0; rank-- {
		if z.counts[rank] > 0 {
			return z.point(bytes.IndexByte(z.ranks, rank)), true
		}
	}
	return Point{}, false
}

func (z *ziniBoard) chord(at Point) {
	if z.cell(at).covered {
		z.clicks++
		z.open(at)
	}
	for p := range z.layout.size.Neighbours(at) {
		if !z.layout.IsMine(p) {
			z.open(p)
		} else if z.cell(p).covered {
			z.clicks++
			z.uncover(p)
		}
	}
	z.clicks++
}

// open opens a safe cell, and floods from a 0.
func (z *ziniBoard) open(p Point) {
	if !z.cell(p).covered {
		return
	}
	z.uncover(p)
	if z.cell(p).opening > 0 {
		for q := range z.layout.size.Neighbours(p) {
			z.open(q)
		}
	}
}

// uncover opens one safe cell, or flags a mine.
func (z *ziniBoard) uncover(p Point) {
	z.cell(p).covered = false
	z.markStale(p)
	for q := range z.layout.size.Neighbours(p) {
		z.markStale(q)
	}
}

func (z *ziniBoard) markStale(p Point) {
	if cell := z.cell(p); !cell.stale && !z.layout.IsMine(p) {
		cell.stale = true
		z.stale = append(z.stale, p)
	}
}

func (z *ziniBoard) updateGains() {
	for _, p := range z.stale {
		i := z.index(p)
		z.cells[i].stale = false
		z.counts[z.ranks[i]]--
		z.ranks[i] = byte(max(z.gain(p)+1, 0))
		z.counts[z.ranks[i]]++
	}
	z.stale = z.stale[:0]
}

func (z *ziniBoard) gain(at Point) int {
	gain := -1 // the chord
	if cell := z.cell(at); cell.covered && !cell.lone {
		gain-- // a lone cell repays the click that opens it
	}
	openings := make([]int, 0, 2)
	for p := range z.layout.size.Neighbours(at) {
		switch cell := z.cell(p); {
		case !cell.covered:
		case z.layout.IsMine(p):
			gain--
		case cell.lone:
			gain++
		case cell.opening > 0 && !slices.Contains(openings, cell.opening):
			openings = append(openings, cell.opening)
		}
	}
	return gain + len(openings)
}
