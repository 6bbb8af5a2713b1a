package solver

import (
	"math"
	"slices"
)

// isDead reports whether a covered cell could show only one number, so that
// opening it would teach nothing. It needs a weighed census. In the rare cases
// where only the mine total fixes the number, it takes the cell to be alive.
func (s *census) isDead(i int) bool {
	seen := make([]finding, 0, 8)
	for n := range s.around(i, s.cells[i].unknowns) {
		switch {
		case isCertain(s.oddsAt(n)):
		case s.cells[n].isFar():
			return false
		default:
			seen = append(seen, s.findings[n])
		}
	}
	for _, f := range seen {
		c := s.components[f.component]
		for _, member := range c.cellsOf(c.groups[f.group]) {
			if !s.touches(i, int(member.index)) {
				return false // a mine can move in or out of its sight
			}
		}
	}
	own := finding{component: -1}
	if c := s.cells[i]; c.status == unknown && !c.isFar() {
		own = s.findings[i]
	}
	for k, f := range seen {
		isFirst := !slices.ContainsFunc(seen[:k], func(g finding) bool { return g.component == f.component })
		if isFirst && s.varies(f.component, seen, own) {
			return false
		}
	}
	return true
}

// varies reports whether the paths through a component's graph differ in the
// mines they put in the groups seen, given that the group own has a safe cell.
func (s *census) varies(id int32, seen []finding, own finding) bool {
	c := s.components[id]
	s.shop.spend(4 * len(c.edges))
	spans := zeroed(s.shop.spans, len(c.states))
	s.shop.spans = spans
	for k := range spans[1:] {
		spans[k+1] = span{math.MaxInt16, math.MinInt16}
	}
	for g, group := range c.groups {
		isThis := func(f finding) bool { return f.component == id && f.group == int32(g) }
		var weight int32
		if slices.ContainsFunc(seen, isThis) {
			weight = 1
		}
		for _, e := range c.edgesOf(g) {
			from, to := spans[e.from], &spans[e.to]
			if from.fewest <= from.most && (e.mines < group.size || !isThis(own)) {
				*to = span{min(to.fewest, from.fewest+weight*e.mines), max(to.most, from.most+weight*e.mines)}
			}
		}
	}
	last := spans[len(spans)-1]
	return last.fewest < last.most
}

type span struct{ fewest, most int32 }
