package solver

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/cellar-games/cellar/games/mines/solver/internal/endgame"
)

type Tuning struct {
	Likely, WatchMin, Stake, Watch, Cutoff, Second, Clears, Third, Progress, Depth, Ring, Tail float64
	Layouts, Steps                                                                             float64
}

var T = Tuning{Likely: 0.004, WatchMin: 0.025, Stake: 0.9, Watch: 1, Cutoff: 0.9, Second: 0.2, Clears: 0.0002, Layouts: 1000, Steps: 3e6, Depth: 1, Tail: 0.002}

// tolerance is the most that rounding can part two equal shares.
const tolerance = 1e-9

func isNear(a, b float64) bool { return math.Abs(a-b) < tolerance }

// guessSteps bounds the work of weighing guesses against each other. Only huge
// boards come near it, and they get the best of the guesses weighed by then.
const guessSteps = 30_000_000

// A guesser chooses a cell when none is safe.
type guesser struct {
	*census        // weighed, with every certain cell settled
	trial   census // a branch of it, on which to try things out

	stakes         []stake   // by cell
	silence        []float64 // by cell: the chance that it will never show a number
	forced         []int
	sides, balance []int8 // by cell
	bordering      []int8 // by cell: how many of its neighbours are on the border
	candidates     []candidate
	prospects      []prospect
	lister
	search endgame.Search
	Worth  float64
}

type candidate struct {
	index   int
	promise float64 // its safety, plus credit for the tosses that it takes on
	dead    bool
	score   float64
}

func (g *guesser) guess() (int, Reason) {
	g.shop.meter = newMeter(g.shop.ctx, min(g.shop.left, guessSteps))
	defer g.trial.forget()
	g.Worth = 0
	g.findTosses()
	if len(g.forced) > 0 && !slices.ContainsFunc(g.forced, func(i int) bool { return !g.isDead(i) }) {
		return g.forced[0], Unavoidable
	}
	if i, found := g.searchEndgame(); found {
		if slices.Contains(g.forced, i) {
			return i, Unavoidable
		}
		return i, Endgame
	}
	g.listCandidates()
	if len(g.forced) > 0 {
		return g.bestCandidate(), Unavoidable
	}
	return g.yieldToSafer(g.bestCandidate()), Promising
}

// listCandidates lists the cells worth a look ahead, most promising first.
func (g *guesser) listCandidates() {
	all := g.candidates[:0]
	for _, i := range g.forced {
		all = append(all, candidate{index: i, promise: 1})
	}
	if len(all) > 0 {
		g.candidates = all
		return
	}
	g.bordering = zeroed(g.bordering, len(g.cells))
	for _, c := range g.components {
		for _, cell := range c.cells {
			for _, step := range g.step {
				g.bordering[int(cell.index)+step]++
			}
		}
	}
	var lonely [9]bool // by unknown neighbours: whether a cell away from everything is listed
	for i, c := range g.cells {
		if c.status != unknown {
			continue
		}
		odds, s := g.oddsAt(i), g.stakes[i]
		credit := T.Stake * min(s.pairs+s.box+T.Watch*s.watching, odds, 1-odds)
		if c.isFar() && g.far >= 30 && credit < 0.02 && !g.isWorthALook(i, &lonely) {
			continue
		}
		all = append(all, candidate{index: i, promise: 1 - odds + credit})
	}
	slices.SortStableFunc(all, func(a, b candidate) int {
		return cmp.Compare(math.Round(b.promise/tolerance), math.Round(a.promise/tolerance))
	})
	g.candidates = all
}

// isWorthALook picks the far cells whose number is likely to decide something:
// those with few unknown neighbours, and those with few off the border.
func (g *guesser) isWorthALook(i int, lonely *[9]bool) bool {
	onBorder, unknowns := int(g.bordering[i]), bits.OnesCount8(g.cells[i].unknowns)
	if onBorder == 0 {
		first := !lonely[unknowns]
		lonely[unknowns] = true
		return unknowns <= 3 || first && unknowns <= 5
	}
	return unknowns-onBorder <= 5+int(T.Ring)
}

func (g *guesser) bestCandidate() int {
	best, bestScore, cutoff := g.candidates[0].index, 0.0, 0.0
	for _, c := range g.candidates {
		if c.promise < max(bestScore, cutoff) || g.shop.err != nil {
			break
		}
		if g.isDead(c.index) {
			continue
		}
		cutoff = max(cutoff, c.promise*T.Cutoff)
		if score := c.promise * g.lookAhead(c.index, bestScore/c.promise); score > bestScore+tolerance {
			best, bestScore = c.index, score
		}
	}
	return best
}

// lookAhead is the mean outlook over the numbers that a cell could show, or 0
// as soon as that cannot reach floor.
func (g *guesser) lookAhead(i int, floor float64) float64 {
	c, safety := g.cells[i], 1-g.oddsAt(i)
	expected := float64(c.mines)
	for n := range g.around(i, c.unknowns) {
		expected += g.oddsAt(n)
	}
	// The likeliest numbers go first, so that a poor cell is soon dropped.
	fewest, most := int(c.mines), int(c.mines)+bits.OnesCount8(c.unknowns)
	below := int(expected)
	above := below + 1
	mean, left := 0.0, 1.0
	for left > T.Tail && (below >= fewest || above <= most) {
		clue := above
		if above > most || below >= fewest && expected-float64(below) <= float64(above)-expected {
			clue = below
			below--
		} else {
			above++
		}
		g.trial.branch(g.census)
		g.trial.show(i, clue)
		if g.trial.solve() != nil {
			continue
		}
		chance := g.trial.total.share(g.total) / safety
		mean, left = mean+float64(chance*g.outlook()), left-chance
		if mean+left < floor {
			return 0
		}
	}
	if g.shop.err != nil {
		return 0
	}
	return mean / (1 - left)
}

type prospect struct {
	index  int
	safety float64
}

// outlook rates the trial position, up to 1, by how safe its next moves are.
func (g *guesser) outlook() float64 {
	s := &g.trial
	var top [3]float64
	if s.far > 0 {
		top = [3]float64{1 - s.farOdds, 1 - s.farOdds, 1 - s.farOdds}
	}
	clears, uncertain := 0, s.far > 0 && !isCertain(s.farOdds)
	consider := func(i int, safety float64) {
		if safety == 1 {
			clears++
		}
		if safety > top[2] && !s.isDead(i) {
			top = [3]float64{max(top[0], safety), max(top[1], min(top[0], safety)), min(top[1], safety)}
		}
	}
	for _, i := range s.safes {
		if s.cells[i].status == safe {
			consider(i, 1)
		}
	}
	safest := 0.0
	for _, c := range s.components {
		for _, cell := range c.cells {
			odds := s.findings[cell.index].odds
			consider(int(cell.index), 1-odds)
			if !isCertain(odds) {
				uncertain, safest = true, max(safest, 1-odds)
			}
		}
	}
	if !uncertain {
		return 1
	}
	if top[0] == 0 {
		return safest
	}
	for k := 1; k < 3; k++ {
		if top[k] == 0 {
			top[k] = min(top[k-1], safest)
		}
	}
	v := (1-T.Second-T.Third)*top[0] + T.Second*top[1] + T.Third*top[2]
	if top[0] < 1 {
		v *= 1 - T.Progress
	}
	v = 1 - T.Depth*(1-v)
	return v * (1 - T.Clears*5/float64(1+clears))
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
