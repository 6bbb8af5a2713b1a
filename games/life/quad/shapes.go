package quad

import (
	"context"
	"errors"
	"math"
	"math/big"
	"math/rand/v2"
)

// maxLine bounds a line, which is drawn cell by cell. It is hundreds of screens long.
const maxLine = 1 << 20

var (
	errLongLine = errors.New("a line may be at most 1,048,576 cells long")
	errDensity  = errors.New("the share of live cells must be between 0% and 100%")
)

// filled returns a centred root of the given level in which the cells of r are alive.
func filled(r Rect, level int) *Node {
	if level == 0 {
		return nil
	}
	low := corner(level)
	clamp := func(v *big.Int) *big.Int {
		if v.CmpAbs(low.X) > 0 {
			return new(big.Int).Lsh(big.NewInt(int64(v.Sign())), uint(level-1))
		}
		return v
	}
	r = Rect{Point{clamp(r.Min.X), clamp(r.Min.Y)}, Point{clamp(r.Max.X), clamp(r.Max.Y)}}
	if r.Empty() {
		return nil
	}
	f := filler{first: r.Min.Sub(low), last: r.Max.Sub(low).Sub(Pt(1, 1)), known: map[fillerKey]*Node{}}
	return f.node(level, edges{true, true}, edges{true, true})
}

// A filler builds a solid rectangle. Its nodes differ only in which of the four
// edges pass through them, so there are at most nine to a level.
type filler struct {
	first, last Point // corner cells, counted from the root's corner
	known       map[fillerKey]*Node
}

type fillerKey struct {
	level        int
	across, down edges
}

// edges says which ends of the rectangle, on one axis, lie within a node.
type edges struct{ first, last bool }

// half follows the edges into a node's low (0) or high (1) half, given the
// halves in which they lie, and reports whether the rectangle reaches into it.
func (e edges) half(half, first, last uint) (edges, bool) {
	outside := e.first && half < first || e.last && half > last
	return edges{e.first && half == first, e.last && half == last}, !outside
}

// mask marks the columns or rows of a leaf that lie between the edges.
func (e edges) mask(first, last *big.Int) uint16 {
	mask := ^uint16(0)
	if e.last {
		mask >>= LeafSide - 1 - lowBits(last)%LeafSide
	}
	if e.first {
		mask &= ^uint16(0) << (lowBits(first) % LeafSide)
	}
	return mask
}

func (f *filler) node(level int, across, down edges) *Node {
	if level == LeafLevel {
		return NewLeaf(solidLeaf(across.mask(f.first.X, f.last.X), down.mask(f.first.Y, f.last.Y)))
	}
	key := fillerKey{level, across, down}
	if f.known[key] == nil {
		var children [4]*Node
		for q := range uint(4) {
			x, inX := across.half(q&1, f.first.X.Bit(level-1), f.last.X.Bit(level-1))
			y, inY := down.half(q>>1, f.first.Y.Bit(level-1), f.last.Y.Bit(level-1))
			if inX && inY {
				children[q] = f.node(level-1, x, y)
			}
		}
		f.known[key] = join(children)
	}
	return f.known[key]
}

func solidLeaf(columns, rows uint16) Leaf {
	var leaf Leaf
	for y := range leaf {
		leaf[y] = when(rows>>y&1 != 0, columns)
	}
	return leaf
}

// Random returns a soup that fills r, in which each cell is alive with the
// chance density. A source gives the same soup wherever r lies.
func Random(ctx context.Context, r Rect, density float64, source rand.Source) (Tree, error) {
	if !(density >= 0 && density <= 1) {
		return Tree{}, errDensity
	}
	if r.Empty() {
		return Tree{}, nil
	}
	// Half the limit in leaves leaves room for the nodes above them.
	_, _, width, height, ok := r.Add(r.Min.Neg()).Int64()
	if !ok || math.Ceil(float64(width)/LeafSide)*math.Ceil(float64(height)/LeafSide) > MaxNodes/2 {
		return Tree{}, ErrTooLarge
	}
	chance := uint32(math.Round(density * (1 << 16)))
	work := budget{ctx: ctx}
	var b Builder
	for y := int64(0); y < height; y += LeafSide {
		for x := int64(0); x < width; x += LeafSide {
			if !work.spend() {
				return Tree{}, work.err
			}
			leaf := solidLeaf(1<<uint(min(width-x, LeafSide))-1, 1<<uint(min(height-y, LeafSide))-1)
			for row := 0; row < LeafSide; row += 4 {
				word := randomBits(chance, source)
				for i := range 4 {
					leaf[row+i] &= uint16(word >> (LeafSide * i))
				}
			}
			b.SetLeaf(x, y, leaf)
		}
	}
	return b.treeAt(ctx, r.Min)
}

// randomBits returns 64 bits, each set with the chance given in 65,536ths. It
// reads the chance from its last binary digit to its first: joining a fair bit
// by "and" turns p into p/2, and by "or" into p/2 + 1/2.
func randomBits(chance uint32, source rand.Source) uint64 {
	if chance == 1<<16 {
		return math.MaxUint64
	}
	var word uint64
	for digit := range 16 {
		if chance>>digit&1 != 0 {
			word |= source.Uint64()
		} else if word != 0 {
			word &= source.Uint64()
		}
	}
	return word
}

// Line returns the straight line of cells from one point to the other, both
// included, in which each cell touches the next by a side or a corner.
func Line(ctx context.Context, from, to Point) (Tree, error) {
	delta, longest := to.Sub(from), big.NewInt(maxLine)
	if delta.X.CmpAbs(longest) >= 0 || delta.Y.CmpAbs(longest) >= 0 {
		return Tree{}, errLongLine
	}
	dx, dy := delta.X.Int64(), delta.Y.Int64()
	steps := max(dx, -dx, dy, -dy)
	var b Builder
	b.Set(0, 0)
	for i := int64(1); i <= steps; i++ {
		// Adding steps before rounding keeps the division on positive numbers.
		b.Set((2*i*(dx+steps)+steps)/(2*steps)-i, (2*i*(dy+steps)+steps)/(2*steps)-i)
	}
	return b.treeAt(ctx, from)
}

func (b *Builder) treeAt(ctx context.Context, origin Point) (Tree, error) {
	t, err := b.Tree()
	if err != nil {
		return Tree{}, err
	}
	return t.Translate(ctx, origin)
}
