package quad

import (
	"fmt"
	"math/big"
)

// A Cell is a position that fits in 64 bits.
type Cell struct{ X, Y int64 }

// A Point is a position of any size. Both coordinates must be set.
type Point struct{ X, Y *big.Int }

// Pt returns the point (x, y).
func Pt(x, y int64) Point { return Point{big.NewInt(x), big.NewInt(y)} }

// Add returns p+q.
func (p Point) Add(q Point) Point {
	return Point{new(big.Int).Add(p.X, q.X), new(big.Int).Add(p.Y, q.Y)}
}

// Sub returns p-q.
func (p Point) Sub(q Point) Point {
	return Point{new(big.Int).Sub(p.X, q.X), new(big.Int).Sub(p.Y, q.Y)}
}

// Neg returns -p.
func (p Point) Neg() Point { return Point{new(big.Int).Neg(p.X), new(big.Int).Neg(p.Y)} }

// Equal reports whether p and q are the same position.
func (p Point) Equal(q Point) bool { return p.X.Cmp(q.X) == 0 && p.Y.Cmp(q.Y) == 0 }

// String gives "x,y".
func (p Point) String() string { return fmt.Sprintf("%v,%v", p.X, p.Y) }

// A Rect holds the cells with Min.X ≤ x < Max.X and Min.Y ≤ y < Max.Y.
type Rect struct{ Min, Max Point }

// RectOf returns the rectangle of the given size whose top-left cell is (x, y).
func RectOf(x, y, width, height int64) Rect {
	return Rect{Pt(x, y), Pt(x, y).Add(Pt(width, height))}
}

// Span returns the smallest rectangle that holds both cells.
func Span(a, b Point) Rect {
	low, high := a, b
	if low.X.Cmp(high.X) > 0 {
		low.X, high.X = high.X, low.X
	}
	if low.Y.Cmp(high.Y) > 0 {
		low.Y, high.Y = high.Y, low.Y
	}
	return Rect{low, high.Add(Pt(1, 1))}
}

// Width is the number of columns.
func (r Rect) Width() *big.Int { return new(big.Int).Sub(r.Max.X, r.Min.X) }

// Height is the number of rows.
func (r Rect) Height() *big.Int { return new(big.Int).Sub(r.Max.Y, r.Min.Y) }

// Empty reports whether r holds no cells.
func (r Rect) Empty() bool { return r.Min.X.Cmp(r.Max.X) >= 0 || r.Min.Y.Cmp(r.Max.Y) >= 0 }

// Contains reports whether the cell p lies in r.
func (r Rect) Contains(p Point) bool {
	return r.Min.X.Cmp(p.X) <= 0 && p.X.Cmp(r.Max.X) < 0 && r.Min.Y.Cmp(p.Y) <= 0 && p.Y.Cmp(r.Max.Y) < 0
}

// Add returns r moved by p.
func (r Rect) Add(p Point) Rect { return Rect{r.Min.Add(p), r.Max.Add(p)} }

// Int64 returns the top-left cell and the size, if they and the far edges fit in 64 bits.
func (r Rect) Int64() (x, y, width, height int64, ok bool) {
	w, h := r.Width(), r.Height()
	for _, v := range []*big.Int{r.Min.X, r.Min.Y, r.Max.X, r.Max.Y, w, h} {
		if !v.IsInt64() {
			return 0, 0, 0, 0, false
		}
	}
	return r.Min.X.Int64(), r.Min.Y.Int64(), w.Int64(), h.Int64(), true
}

// levelFor returns the lowest level at which a root covers all the points.
func levelFor(points ...Point) int {
	level := minRootLevel
	for _, p := range points {
		for _, v := range []*big.Int{p.X, p.Y} {
			if v.Sign() < 0 {
				v = new(big.Int).Not(v)
			}
			level = max(level, v.BitLen()+1)
		}
	}
	return level
}

// corner returns the top-left cell of a root of the given level.
func corner(level int) Point {
	v := new(big.Int).Lsh(big.NewInt(-1), uint(level-1))
	return Point{v, v}
}

// quadrant says which child of a node of the given level holds p, which counts
// from the corner of that node or of any above it.
func (p Point) quadrant(level int) int {
	return int(p.X.Bit(level-1) | p.Y.Bit(level-1)<<1)
}

// lowBits returns v modulo 2^64.
func lowBits(v *big.Int) uint64 {
	return new(big.Int).And(v, new(big.Int).SetUint64(1<<64-1)).Uint64()
}
