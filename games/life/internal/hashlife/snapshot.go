package hashlife

import "github.com/cellar-games/cellar/games/life/quad"

const (
	// twinCost is the rough time, in nanoseconds, of converting a node.
	twinCost = 300
	// twinBytes is a node of a tree and its entries in two maps.
	twinBytes = quad.NodeBytes + 64
)

// twins pairs the engine's squares with the nodes of recent snapshots, so that
// only what is new on either side is ever converted. The smallest are 32×32.
type twins struct {
	nodes   map[id]*quad.Node
	ids     map[*quad.Node]id
	bytes   int64
	pruneAt int64
}

func newTwins() twins { return twins{nodes: map[id]*quad.Node{}, ids: map[*quad.Node]id{}} }

func (t *twins) add(n id, twin *quad.Node) {
	t.nodes[n], t.ids[twin] = twin, n
	t.bytes += twinBytes
	if twin.Level() == largeLeafLevel {
		for _, child := range twin.Children() {
			if child != nil {
				t.bytes += quad.NodeBytes
			}
		}
	}
}

// prune forgets older snapshots, once they outweigh this one.
func (t *twins) prune(snapshot quad.Tree) {
	if t.bytes < t.pruneAt {
		return
	}
	if t.pruneAt > 0 {
		fresh := newTwins()
		fresh.adopt(snapshot.Root(), t)
		*t = fresh
	}
	t.pruneAt = 2*t.bytes + 64*twinBytes
}

func (t *twins) adopt(twin *quad.Node, from *twins) {
	if twin.Level() < largeLeafLevel || t.ids[twin] != 0 {
		return
	}
	if n := from.ids[twin]; n != 0 {
		t.add(n, twin)
	}
	for _, child := range twin.Children() {
		t.adopt(child, from)
	}
}

// SetCells replaces the pattern. Later slices read in the nodes that the engine has not met.
func (e *Engine) SetCells(cells quad.Tree) {
	if e.stale || cells != e.snapshot {
		e.snapshot, e.loading, e.stale = cells, true, false
		e.stride, e.maxStride, e.stepWork = 0, firstStride, 0
	}
}

func (e *Engine) load() {
	level := max(e.snapshot.Root().Level(), minRootLevel)
	if root := e.fromTree(e.snapshot.RootAt(level)); !e.stopped {
		e.root, e.level, e.loading = root, level, false
		e.twins.prune(e.snapshot)
	}
}

func (e *Engine) fromTree(twin *quad.Node) id {
	n := e.twins.ids[twin]
	if twin == nil || n != 0 {
		return n
	}
	if e.stopped = e.stopped || e.work >= e.limit; e.stopped {
		return 0
	}
	c := twin.Children()
	if twin.Level() == largeLeafLevel {
		n = e.fromLeaves(c)
	} else if nw, ne, sw, se := e.fromTree(c[0]), e.fromTree(c[1]), e.fromTree(c[2]), e.fromTree(c[3]); !e.stopped {
		n = e.join(nw, ne, sw, se)
	}
	if !e.stopped {
		e.twins.add(n, twin)
		e.work += twinCost
	}
	return n
}

// Cells returns the pattern. It shares all that has not changed with the last snapshot.
func (e *Engine) Cells() quad.Tree {
	if e.stale {
		e.snapshot, e.stale = quad.FromRoot(e.toTree(e.root)), false
		e.twins.prune(e.snapshot)
	}
	return e.snapshot
}

func (e *Engine) toTree(n id) *quad.Node {
	twin := e.twins.nodes[n]
	if n == 0 || twin != nil {
		return twin
	}
	var c [4]*quad.Node
	for q := range c {
		if n&leafFlag != 0 {
			c[q] = e.treeLeaf(n, q)
		} else if child := e.quadrants(n)[q]; e.leafLevel == smallLeafLevel && child&leafFlag != 0 {
			c[q] = e.treeLeaf(child, 0)
		} else {
			c[q] = e.toTree(child)
		}
	}
	twin = quad.NewNode(c[0], c[1], c[2], c[3])
	e.twins.add(n, twin)
	return twin
}
