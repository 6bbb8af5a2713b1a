package solver

import (
	"math/bits"
	"slices"
)

// tosses is what a guesser knows of 50/50s.
//
// A toss is two ways to lay the same mines that no number outside them can tell
// apart, so that one of their own cells must be risked, at even odds. If a toss
// is bound to come it is best taken first, since waiting cannot help and the
// number it shows may. If it only might come, a guess inside it is cheaper than
// its odds suggest: some of the layouts that the guess loses were lost anyway.
type tosses struct {
	forced  []int     // cells of which one must be risked sooner or later
	stakes  []stake   // by cell, as are the rest
	silence []float64 // the chance that a cell will never show a number
	sides   []int8    // which way of a chain puts a mine there: 1 or -1
	balance []int8    // how many more mines one way puts around it than the other
}

const (
	unlikelyToss = 0.004 // not worth counting
	likelyToss   = 0.025 // worth learning of early, by opening a watcher
)

// A shape is a small toss, as offsets from its top left cell.
type shape struct {
	inside   []int // the mines of one way, then those of the other
	watchers []int // the cells that tell the ways apart, unless they are mines
}

// tossShapes returns a pair across, a pair down and a 2 × 2 box.
func tossShapes(down int) [3]shape {
	return [...]shape{
		{[]int{0, 1}, []int{-1, 2, -1 - down, 2 - down, -1 + down, 2 + down}},
		{[]int{0, down}, []int{-down, 2 * down, -down - 1, 2*down - 1, -down + 1, 2*down + 1}},
		{[]int{0, 1 + down, 1, down}, []int{-1 - down, 2 - down, -1 + 2*down, 2 + 2*down}},
	}
}

// A stake is the share of all layouts that would be lost to tosses around a
// cell, and that guessing the cell now puts at no further risk.
type stake struct{ pairs, box, watching float64 }

// findTosses lists the forced cells, and fills in the stakes if there are none.
func (g *guesser) findTosses() {
	g.stakes, g.forced = zeroed(g.stakes, len(g.cells)), g.forced[:0]
	g.findChain()
	if len(g.forced) > 0 {
		return
	}
	g.silence = zeroed(g.silence, len(g.cells))
	for i, c := range g.cells {
		if g.silence[i] = g.oddsAt(i); c.status == wall {
			g.silence[i] = 1
		}
	}
	shapes := tossShapes(g.stride)
	for i, c := range g.cells {
		if c.status != unknown {
			continue
		}
		for k := range shapes {
			if g.mayToss(i, &shapes[k]) {
				g.weighToss(i, &shapes[k])
			}
		}
	}
}

// mayToss reports whether a rough estimate makes a toss worth counting.
func (g *guesser) mayToss(corner int, s *shape) bool {
	likely := 1.0
	for _, offset := range s.inside {
		if g.cells[corner+offset].status != unknown {
			return false
		}
		likely = min(likely, g.silence[corner+offset])
	}
	if len(s.inside) > 2 && g.cells[corner].isFar() {
		likely *= 0.5
	}
	for _, offset := range s.watchers {
		if likely *= g.silence[corner+offset]; likely < unlikelyToss {
			return false
		}
	}
	return true
}

// weighToss counts the layouts in which a shape has become a toss and fallen one way.
func (g *guesser) weighToss(corner int, s *shape) {
	g.trial.branch(g.census)
	for _, offset := range s.watchers {
		if g.cells[corner+offset].status == unknown {
			g.trial.settle(corner+offset, mine)
		}
	}
	for k, offset := range s.inside {
		if k < len(s.inside)/2 {
			g.trial.settle(corner+offset, mine)
		} else {
			g.trial.settle(corner+offset, safe)
		}
	}
	if g.trial.count() != nil {
		return
	}
	share := g.trial.total.share(g.total)
	for _, offset := range s.inside {
		i := corner + offset
		if len(s.inside) == 2 {
			g.stakes[i].pairs += share
		} else {
			g.stakes[i].box = max(g.stakes[i].box, share)
		}
		// If it is a mine only when the toss has come, it costs nothing more than the toss.
		if share > g.oddsAt(i)*(1-tolerance) && !slices.Contains(g.forced, i) && !g.isDead(i) {
			g.forced = append(g.forced, i)
		}
	}
	if share > likelyToss {
		for _, offset := range s.watchers {
			g.stakes[corner+offset].watching += share
		}
	}
}

// findChain looks for a toss of any length that has already come: cells that
// numbers with one mine in two cells force to alternate.
func (g *guesser) findChain() {
	g.sides = zeroed(g.sides, len(g.cells))
	for _, c := range g.components {
		for _, cell := range c.cells {
			if i := int(cell.index); g.sides[i] == 0 && isNear(g.oddsAt(i), 0.5) {
				if g.followChain(i); g.chainIsHidden() {
					return
				}
			}
		}
	}
	g.forced = g.forced[:0]
}

// followChain lists in forced the chain through start, and marks its two sides 1 and -1.
func (g *guesser) followChain(start int) {
	g.forced, g.sides[start] = append(g.forced[:0], start), 1
	for k := 0; k < len(g.forced); k++ {
		i := g.forced[k]
		for n := range g.around(i, g.cells[i].numbers) {
			// With two unknown cells left, a number that is still undecided needs one mine.
			if mask := g.cells[n].unknowns; bits.OnesCount8(mask) == 2 {
				for j := range g.around(n, mask) {
					if g.sides[j] == 0 {
						g.forced, g.sides[j] = append(g.forced, j), -g.sides[i]
					}
				}
			}
		}
	}
}

// chainIsHidden reports whether the mine total, and every cell outside the
// chain that could ever show a number, would be the same for both sides.
func (g *guesser) chainIsHidden() bool {
	g.balance = zeroed(g.balance, len(g.cells))
	g.shop.spend(len(g.cells) / 16)
	total := 0
	for _, i := range g.forced {
		total += int(g.sides[i])
		for _, step := range g.step {
			g.balance[i+step] += g.sides[i]
		}
	}
	for _, i := range g.forced {
		g.balance[i] = 0
	}
	for _, i := range g.forced {
		for _, step := range g.step {
			if status := g.cells[i+step].status; g.balance[i+step] != 0 && status != mine && status != wall {
				return false
			}
		}
	}
	return total == 0
}
