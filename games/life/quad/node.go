// Package quad holds sets of live cells on the unbounded plane.
//
// A [Tree] is an immutable quadtree. A node of level k is a square of side 2^k
// made of four nodes of level k-1, down to leaves of 16×16 bits, and nil is an
// empty square of any size. Nodes never change, so an edit copies one path and
// shares the rest, and one node may stand in many places: a regular pattern of
// 10^30 cells needs only a few thousand. Every operation but the iterators
// remembers the nodes it has met, and so costs what the tree holds rather than
// what it describes.
//
// x grows to the right and y downwards. The big integers in arguments are never
// changed, and those in a [Point] or [Rect] must not be.
package quad

import (
	"math"
	"math/bits"
)

const (
	// LeafLevel is the level of the smallest nodes.
	LeafLevel = 4
	// LeafSide is the width and height of a leaf in cells.
	LeafSide = 1 << LeafLevel
)

// The quadrants of a node. Bit 0 means east and bit 1 south.
const (
	NW = iota
	NE
	SW
	SE
)

// A Leaf is 16 rows of 16 cells. The cell (x, y) is bit x of row y, so the
// lowest bit is the leftmost cell.
type Leaf [LeafSide]uint16

func (l *Leaf) population() uint64 {
	count := 0
	for y := 0; y < LeafSide; y += 4 {
		count += bits.OnesCount64(uint64(l[y]) | uint64(l[y+1])<<16 | uint64(l[y+2])<<32 | uint64(l[y+3])<<48)
	}
	return uint64(count)
}

// A Node is an immutable square with at least one live cell; nil is an empty
// square. Nodes are not interned: equal squares may be different pointers.
type Node struct {
	children   [4]*Node
	leaf       Leaf
	population uint64 // math.MaxUint64 stands for that many or more
	level      int32
}

// NewLeaf returns the node of level [LeafLevel] with these cells, or nil if there are none.
func NewLeaf(cells Leaf) *Node {
	population := cells.population()
	if population == 0 {
		return nil
	}
	return &Node{leaf: cells, population: population, level: LeafLevel}
}

// NewNode joins four squares into one of the next level, or nil if all are
// empty. It panics if their levels differ.
func NewNode(nw, ne, sw, se *Node) *Node {
	return join([4]*Node{nw, ne, sw, se})
}

func join(children [4]*Node) *Node {
	var level int32
	var population uint64
	for _, child := range children {
		if child == nil {
			continue
		}
		if level != 0 && level != child.level {
			panic("quad: children of different levels")
		}
		level = child.level
		population = saturatingAdd(population, child.population)
	}
	if level == 0 {
		return nil
	}
	return &Node{children: children, population: population, level: level + 1}
}

func saturatingAdd(a, b uint64) uint64 {
	sum, carry := bits.Add64(a, b, 0)
	if carry != 0 {
		return math.MaxUint64
	}
	return sum
}

// Level is the base-2 logarithm of the node's side. It is 0 for nil, which has no size.
func (n *Node) Level() int {
	if n == nil {
		return 0
	}
	return int(n.level)
}

// Child returns the quadrant [NW], [NE], [SW] or [SE]. It is nil for nil and for a leaf.
func (n *Node) Child(quadrant int) *Node {
	if n == nil {
		return nil
	}
	return n.children[quadrant]
}

// Children returns all four quadrants, in the order NW, NE, SW, SE.
func (n *Node) Children() [4]*Node {
	if n == nil {
		return [4]*Node{}
	}
	return n.children
}

// Leaf returns the cells of a node of level [LeafLevel]. They are all dead for nil.
func (n *Node) Leaf() Leaf {
	if n == nil {
		return Leaf{}
	}
	return n.leaf
}

// count is the node's population, or math.MaxUint64 if it is that or more.
func (n *Node) count() uint64 {
	if n == nil {
		return 0
	}
	return n.population
}
