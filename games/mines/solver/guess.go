package solver

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/cellar-games/cellar/games/mines/solver/internal/endgame"
)

// A guesser chooses a cell when none is safe, by the method that David Hill
// worked out for JSMinesweeper. A 50/50 that is bound to come goes first
// (toss.go). With few layouts left, the whole game is searched (endgame.go).
// Otherwise each of the safer cells is scored by its chance of surviving both
// this move and the next (lookahead.go).
type guesser struct {
	*census        // weighed, with every certain cell settled
	trial   census // a branch of it, on which to try things out

	tosses
	lister
	search     endgame.Search
	nearBorder []bool // by cell
	candidates []candidate
}

type candidate struct {
	index   int
	promise float64 // its safety, plus credit for the tosses that it takes on
}

const (
	// guessSteps bounds the work of weighing guesses. Only huge boards come near
	// it, and they get the best of the guesses weighed by then.
	guessSteps = 30_000_000
	// tolerance is the most that rounding can part two equal shares.
	tolerance = 1e-9
)

// These were chosen by playing expert games. The win rate is flat around them.
const (
	shortlist  = 0.9   // the share of the best promise that earns a look ahead
	tossCredit = 0.9   // how much of a toss's cost a guess inside it takes over
	fewFar     = 30    // with fewer far cells than this, all are candidates
	lateGame   = 80    // unknown cells
	lateFar    = 0.975 // late on, the border is worth breaking up while it still can be
	sizeable   = 0.02  // a credit that makes any far cell a candidate
)

func isNear(a, b float64) bool { return math.Abs(a-b) < tolerance }

func (g *guesser) guess() (int, Reason) {
	g.shop.meter = newMeter(g.shop.ctx, min(g.shop.left, guessSteps))
	defer g.trial.forget()
	if g.findTosses(); len(g.forced) > 0 {
		return g.bestForced(), Unavoidable
	}
	if i, found := g.searchEndgame(); found {
		return i, Endgame
	}
	g.listCandidates()
	return g.yieldToSafer(g.bestCandidate()), Promising
}

// bestForced chooses among cells that all cost the same, by what they would show.
func (g *guesser) bestForced() int {
	g.candidates = g.candidates[:0]
	for _, i := range g.forced {
		if !g.isDead(i) {
			g.candidates = append(g.candidates, candidate{i, 1})
		}
	}
	switch len(g.candidates) {
	case 0:
		return g.forced[0]
	case 1:
		return g.candidates[0].index
	}
	if i, found := g.searchAmong(g.components, g.far, g.minesLeft, g.total); found {
		return i
	}
	return g.bestCandidate()
}

// listCandidates lists the cells worth a look ahead, most promising first.
func (g *guesser) listCandidates() {
	g.candidates, g.nearBorder = g.candidates[:0], zeroed(g.nearBorder, len(g.cells))
	for _, c := range g.components {
		for _, cell := range c.cells {
			for _, step := range g.step {
				g.nearBorder[int(cell.index)+step] = true
			}
		}
	}
	// Away from the border a number decides something only if it has few
	// neighbours. Every corner is tried, but one edge cell stands for its like.
	const corner, edge = 3, 5
	var tried [9]bool
	for i, c := range g.cells {
		if c.status != unknown {
			continue
		}
		odds, s := g.oddsAt(i), g.stakes[i]
		credit := tossCredit * min(s.pairs+s.box+s.watching, odds, 1-odds)
		if c.isFar() && g.far >= fewFar && !g.nearBorder[i] && credit < sizeable {
			n := bits.OnesCount8(c.unknowns)
			if n > edge || n > corner && tried[n] {
				continue
			}
			tried[n] = true
		}
		promise := 1 - odds + credit
		if c.isFar() && g.unknowns < lateGame {
			promise *= lateFar
		}
		g.candidates = append(g.candidates, candidate{i, promise})
	}
	slices.SortStableFunc(g.candidates, func(a, b candidate) int {
		return cmp.Compare(math.Round(b.promise/tolerance), math.Round(a.promise/tolerance))
	})
}

// bestCandidate scores each living candidate as its promise times its outlook.
func (g *guesser) bestCandidate() int {
	best, bestScore, cutoff := g.candidates[0].index, 0.0, 0.0
	for _, c := range g.candidates {
		if c.promise < max(bestScore, cutoff) || g.shop.err != nil {
			break
		}
		if g.isDead(c.index) {
			continue
		}
		cutoff = max(cutoff, c.promise*shortlist)
		if score := c.promise * g.lookAhead(c.index, bestScore/c.promise); score > bestScore+tolerance {
			best, bestScore = c.index, score
		}
	}
	return best
}

// yieldToSafer swaps a guess for a safer cell that is safe whenever it is.
// Opening that one first risks nothing more, and may make the other needless.
func (g *guesser) yieldToSafer(i int) int {
	g.trial.branch(g.census)
	g.trial.settle(i, safe)
	if g.trial.solve() != nil {
		return i
	}
	for _, c := range g.candidates {
		if g.trial.oddsAt(c.index) == 0 && g.oddsAt(c.index) < g.oddsAt(i)-tolerance && !g.isDead(c.index) {
			return c.index
		}
	}
	return i
}
