package mines

import (
	"fmt"
	"iter"
)

// MaxSide bounds a board that is played. Every cell is a real button, and past
// 10,000 of them a browser is slow to lay the page out.
const MaxSide = 100

// A Size is the shape of a board and the number of mines on it.
type Size struct{ Width, Height, Mines int }

// The classic levels.
var (
	Beginner     = Size{9, 9, 10}
	Intermediate = Size{16, 16, 40}
	Expert       = Size{30, 16, 99}
)

// Level names a size: "beginner", "intermediate", "expert" or "custom".
func (s Size) Level() string {
	switch s {
	case Beginner:
		return "beginner"
	case Intermediate:
		return "intermediate"
	case Expert:
		return "expert"
	}
	return "custom"
}

// LevelSize finds the size of a classic level by its name.
func LevelSize(name string) (Size, bool) {
	for _, size := range []Size{Beginner, Intermediate, Expert} {
		if size.Level() == name {
			return size, true
		}
	}
	return Size{}, false
}

// Check says why a board of this size cannot be played, if it cannot.
func (s Size) Check() error {
	switch {
	case s.Width < 1 || s.Width > MaxSide:
		return fmt.Errorf("the width must be from 1 to %d, not %d", MaxSide, s.Width)
	case s.Height < 1 || s.Height > MaxSide:
		return fmt.Errorf("the height must be from 1 to %d, not %d", MaxSide, s.Height)
	case s.Mines < 1:
		return fmt.Errorf("a board needs at least 1 mine, not %d", s.Mines)
	case s.Mines >= s.Area():
		return fmt.Errorf("too many mines: a %d × %d board holds at most %d, not %d", s.Width, s.Height, s.Area()-1, s.Mines)
	}
	return nil
}

// Area is the number of cells.
func (s Size) Area() int { return s.Width * s.Height }

// Contains reports whether p is on the board.
func (s Size) Contains(p Point) bool {
	return p.X >= 0 && p.X < s.Width && p.Y >= 0 && p.Y < s.Height
}

// CheckCell says that p is off the board, if it is.
func (s Size) CheckCell(p Point) error {
	if !s.Contains(p) {
		return fmt.Errorf("the cell %v is off the %d × %d board", p, s.Width, s.Height)
	}
	return nil
}

// Index numbers the cells row by row.
func (s Size) Index(p Point) int { return p.Y*s.Width + p.X }

// Point is the inverse of [Size.Index].
func (s Size) Point(index int) Point { return Point{index % s.Width, index / s.Width} }

// Points yields every cell, row by row.
func (s Size) Points() iter.Seq[Point] {
	return func(yield func(Point) bool) {
		for y := range s.Height {
			for x := range s.Width {
				if !yield(Point{x, y}) {
					return
				}
			}
		}
	}
}

// Neighbours yields the up to eight cells that touch p.
func (s Size) Neighbours(p Point) iter.Seq[Point] {
	return func(yield func(Point) bool) {
		for y := max(p.Y-1, 0); y <= min(p.Y+1, s.Height-1); y++ {
			for x := max(p.X-1, 0); x <= min(p.X+1, s.Width-1); x++ {
				if q := (Point{x, y}); q != p && !yield(q) {
					return
				}
			}
		}
	}
}
