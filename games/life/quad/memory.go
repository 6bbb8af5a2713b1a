package quad

import "unsafe"

// NodeBytes is the memory that one node takes.
const NodeBytes = int64(unsafe.Sizeof(Node{}))

// Bytes is the memory that the tree's nodes hold. It visits each of them once.
func (t Tree) Bytes() int64 { return t.BytesOver(Tree{}) }

// BytesOver estimates the memory that keeping t adds to keeping base: that of
// the nodes which they do not share in the same place. It visits only those.
func (t Tree) BytesOver(base Tree) int64 {
	seen := map[*Node]bool{}
	var visit func(n, base *Node)
	visit = func(n, base *Node) {
		if n == nil || n == base || seen[n] {
			return
		}
		seen[n] = true
		for q, child := range n.children {
			visit(child, base.Child(q))
		}
	}
	level := max(t.root.Level(), base.root.Level())
	visit(t.RootAt(level), base.RootAt(level))
	return int64(len(seen)) * NodeBytes
}
