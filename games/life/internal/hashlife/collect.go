package hashlife

import "github.com/cellar-games/cellar/games/life/internal/slice"

const (
	// The tables may take these percentages of the ceiling. The rest is for holding
	// one twice while it grows, and for a snapshot, where leaves take far more room.
	tableShare, nodeShare, leafShare = 65, 50, 30
	// A table that took more steps than this to fill is mostly history, so it
	// is collected even if it could grow. That keeps a running glider small.
	leisurely = 64
	// A chore handles this many items at a time, at about itemCost nanoseconds each.
	choreItems, itemCost = 4096, 15
	indexBatch           = 64
)

// A chore is a long job on the tables, done a little at each call. It returns
// the number of items that it handled, which is 0 when it has finished.
type chore func(s *slice.Slice) int

func (e *Engine) doChore(s *slice.Slice) {
	handled := e.chores[0](s)
	s.Work += int64(handled) * itemCost
	if handled == 0 {
		e.chores[0], e.chores = nil, e.chores[1:]
	}
}

// once is the chore of calling f.
func once(f func(s *slice.Slice)) chore {
	return func(s *slice.Slice) int { f(s); return 0 }
}

// inPieces is the chore of calling f for consecutive ranges from 0 to count.
func inPieces(count int, f func(first, end int)) chore {
	next := 0
	return func(*slice.Slice) int {
		first := next
		next = min(next+choreItems, count)
		f(first, next)
		return next - first
	}
}

// makeRoom plans the chores that follow an attempt which may have filled a table.
func (e *Engine) makeRoom(s *slice.Slice) {
	if !e.nodes.full() && !e.leaves.full() {
		return
	}
	if e.stepsSinceFull > leisurely || !e.grow(s.Memory, e.nodes.full(), e.leaves.full()) {
		e.collect()
	}
	e.stepsSinceFull = 0
}

// grow plans to enlarge the tables named, and reports whether the ceiling allows it.
func (e *Engine) grow(memory int64, nodes, leaves bool) bool {
	percent, free := memory/100, memory-e.Bytes()
	nodeSize := e.nodes.nextSize(min(nodeShare*percent, tableShare*percent-e.leaves.bytes(), free))
	nodeBytes := e.nodes.bytes()
	if nodes {
		nodeBytes = int64(nodeSize) * e.nodes.itemBytes()
		free -= nodeBytes
	}
	leafSize := e.leaves.nextSize(min(leafShare*percent, tableShare*percent-nodeBytes, free))
	if nodes && nodeSize == 0 || leaves && leafSize == 0 {
		return false
	}
	if nodes {
		e.chores = append(e.chores, e.nodes.resize(nodeSize)...)
		e.chores = append(e.chores, e.nodes.reindex(nodeSize, (*node).hash)...)
	}
	if leaves {
		e.chores = append(e.chores, e.leaves.resize(leafSize)...)
		e.chores = append(e.chores, e.leaves.reindex(leafSize, hashLeaf)...)
	}
	return true
}

func (n *node) hash() uint64 {
	return hashNode(n.quadrants[0], n.quadrants[1], n.quadrants[2], n.quadrants[3])
}

// nextSize is 0 if the table cannot grow by enough to be worth the trouble.
func (t *table[T]) nextSize(memory int64) int {
	size := int(min(2*int64(len(t.items)), memory/t.itemBytes(), maxItems))
	if size < len(t.items)*9/8 {
		return 0
	}
	return size
}

func (t *table[T]) resize(size int) []chore {
	larger := allocate[T](size)
	return []chore{
		inPieces(len(t.items), func(first, end int) { copy(larger[first:end], t.items[first:end]) }),
		once(func(*slice.Slice) {
			release(t.items)
			t.items = larger
		}),
	}
}

func (t *table[T]) reindex(size int, hash func(*T) uint64) []chore {
	return []chore{
		once(func(*slice.Slice) { t.clearIndex() }),
		inPieces(size, func(first, end int) {
			for ; first < end; first += indexBatch {
				t.enter(uint32(max(first, 1)), uint32(min(first+indexBatch, end)), hash)
			}
		}),
	}
}

// enter indexes a few items. Like joinAll, it reads all their slots before it decides anything.
func (t *table[T]) enter(first, end uint32, hash func(*T) uint64) {
	var slots [indexBatch]int
	var entries [indexBatch]uint32
	count := 0
	for number := first; number < end; number++ {
		if number < t.next || t.kept.has(number) {
			slot, tag := t.home(hash(&t.items[number]))
			slots[count], entries[count] = slot, tag|number
			count++
		}
	}
	for i, slot := range slots[:count] {
		slots[i] += int(t.index[slot] >> 31) // every entry has its top bit set
	}
	for i, slot := range slots[:count] {
		for slot = t.after(slot - 1); t.index[slot] != 0; {
			slot = t.after(slot)
		}
		t.index[slot] = entries[i]
	}
}

// A collection marks what must stay: the pattern, the snapshot and the step
// under way. It then keeps their results, and those results' own, for as long
// as half of each table stays free. Nothing moves, and the rest is overwritten.
type collection struct {
	*store
	keptNodes, keptLeaves bitset
	nodeCount, leafCount  int
	needed, useful        []id
}

func (e *Engine) collect() {
	c := &collection{
		store: &e.store, keptNodes: newBitset(len(e.nodes.items)), keptLeaves: newBitset(len(e.leaves.items)),
		needed: []id{0, leafFlag, e.root},
	}
	for _, n := range e.unfinished {
		if c.needed = append(c.needed, n); e.nodes.items[n].result != unknown {
			c.needed = append(c.needed, e.nodes.items[n].result)
		}
	}
	// A snapshot may be taken between chores, but only of the root, which is kept.
	for n := range e.twins.nodes {
		c.needed = append(c.needed, n)
	}
	e.chores = append(e.chores, c.mark, inPieces(len(e.nodes.items), c.forgetResults), once(func(*slice.Slice) {
		e.nodes.kept, e.nodes.count, e.nodes.next = c.keptNodes, c.nodeCount, 1
		e.leaves.kept, e.leaves.count, e.leaves.next = c.keptLeaves, c.leafCount, 1
	}))
	e.chores = append(e.chores, e.nodes.reindex(len(e.nodes.items), (*node).hash)...)
	e.chores = append(e.chores, e.leaves.reindex(len(e.leaves.items), hashLeaf)...)
	e.chores = append(e.chores, once(e.review))
}

func (c *collection) isKept(n id) bool {
	if n&leafFlag != 0 {
		return c.keptLeaves.has(uint32(n &^ leafFlag))
	}
	return c.keptNodes.has(uint32(n))
}

func (c *collection) mark(*slice.Slice) (handled int) {
	for ; handled < choreItems; handled++ {
		from := &c.needed
		if len(c.needed) == 0 {
			if len(c.useful) == 0 || c.nodeCount > len(c.nodes.items)/2 || c.leafCount > len(c.leaves.items)/2 {
				break
			}
			from = &c.useful
		}
		n := (*from)[len(*from)-1]
		*from = (*from)[:len(*from)-1]
		c.keep(n)
	}
	return handled
}

func (c *collection) keep(n id) {
	switch {
	case c.isKept(n):
	case n&leafFlag != 0:
		c.keptLeaves.set(uint32(n &^ leafFlag))
		c.leafCount++
	default:
		c.keptNodes.set(uint32(n))
		c.nodeCount++
		item := &c.nodes.items[n]
		if isNote(item.quadrants) {
			c.needed = append(c.needed, item.quadrants[0])
		} else {
			c.needed = append(c.needed, item.quadrants[:]...)
		}
		if item.result != unknown && !c.isKept(item.result) {
			c.useful = append(c.useful, item.result)
		}
	}
}

func (c *collection) forgetResults(first, end int) {
	for n := first; n < end; n++ {
		if item := &c.nodes.items[n]; c.keptNodes.has(uint32(n)) && !c.isKept(item.result) {
			item.result = unknown
		}
	}
}

// review decides what to do if a collection has freed too little.
func (e *Engine) review(s *slice.Slice) {
	nodes, leaves := e.nodes.count > len(e.nodes.items)*3/4, e.leaves.count > len(e.leaves.items)*3/4
	switch {
	case !nodes && !leaves, e.grow(s.Memory, nodes, leaves):
	case e.stride > 0 && !e.loading:
		// A shorter step has less to hold at once.
		e.stride /= 2
		e.maxStride, e.unfinished = e.stride, nil
		e.collect()
	default:
		s.Full = true
	}
}
