package quad

import (
	"context"
	"errors"
	"math/big"
)

// maxLine bounds a line, which is drawn cell by cell. It is hundreds of screens long.
const maxLine = 1 << 20

var errLongLine = errors.New("a line may be at most 1,048,576 cells long")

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
