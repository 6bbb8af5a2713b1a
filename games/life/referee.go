package life

import (
	"math"
	"math/big"

	"github.com/cellar-games/cellar/games/life/internal/tiles"
	"github.com/cellar-games/cellar/games/life/internal/timeslice"
	"github.com/cellar-games/cellar/games/life/quad"
)

const (
	// A trial's grant must cover converting the pattern and a few first steps.
	trialCost, trialCostPerLeaf = 50e3, 1200
	// A trial's memory, on top of what tiles hold, grows with the work that it might save.
	trialBytes, trialBytesPerWork = 4e6, 4e-3
	// Tiles will not finish if they have this many times the work so far still to do.
	hopeless = 10_000
	// warmUp is the work after which a trial's poor yield cannot be put down to a cold start.
	warmUp = 100e6
	// minTrialGenerations is the shortest advance in which remembering can pay.
	minTrialGenerations = 256
)

// A referee chooses the engine by keeping accounts, since no look at a pattern
// tells whether it will repeat itself.
//
// Tiles work at a steady rate, which is easy to measure. HashLife starts slowly
// and may then speed up without limit. So now and then it is granted some credit
// for a trial. It pays for its work, earns for each generation what tiles would
// have spent on it, and keeps the pattern for as long as it is solvent. Grants
// are a fraction of the work done on tiles, and come at doubling intervals, so a
// soup loses little to them and still ends up in HashLife once it has settled.
type referee struct {
	leader       Engine // Auto until the first choice
	disqualified Engine // ran out of memory

	rate       float64 // the work for one generation on tiles
	unrewarded float64 // work that has not yet gained a generation
	spent      float64 // on both engines

	sinceTrial, interval float64 // work on tiles since the last trial, and between the last two
	credit, granted      float64
	doubt                float64 // the part of its cost that HashLife's last step failed to earn
	room                 float64 // the bytes that HashLife may take before a step has paid for itself
}

func (u *Universe) automatic() bool { return u.options.Engine == Auto && !u.rule.Grid().Bounded() }

// choose names the engine for the next slice.
func (u *Universe) choose(remaining *big.Int) Engine {
	r := &u.referee
	switch {
	case u.rule.Grid().Bounded():
		return Tiles
	case !u.automatic():
		r.leader = Auto
		return u.options.Engine
	case r.disqualified == Tiles:
		r.leader = HashLife
	case r.disqualified == HashLife:
		r.leader = Tiles
	case r.leader == Auto, r.leader == Tiles && u.holder == nil:
		u.sizeUp()
	case r.leader == Tiles:
		u.considerTrial(asFloat(remaining))
	default:
		u.auditHashLife()
	}
	return r.leader
}

// sizeUp gives a new or edited pattern to tiles, unless its tree repeats so
// much that merely laying it out would take longer than trying HashLife.
func (u *Universe) sizeUp() {
	r := &u.referee
	r.leader = Tiles
	count, distinct := countTiles(u.Cells(), u.base)
	forecast, fits := u.forecast(count)
	if !fits || count > 4*distinct {
		r.rate = forecast.Generation
		r.startTrial(forecast.Loading, math.Inf(1))
	} else if u.tiles == nil {
		u.tiles = tiles.New(u.rule)
		u.tiles.Reserve(int(count))
	}
}

func (u *Universe) forecast(count float64) (f tiles.Forecast, fits bool) {
	f = tiles.Foresee(u.rule, count)
	return f, f.Bytes < float64(u.ceiling()) && u.Cells().Root().Level() <= tiles.MaxLevel
}

func (u *Universe) considerTrial(remaining float64) {
	r := &u.referee
	if remaining < minTrialGenerations || r.sinceTrial < 2*r.interval {
		return
	}
	// The further tiles have to go, the more a trial is worth.
	outlook := remaining * r.rate
	cost := trialCost + trialCostPerLeaf*float64(u.tiles.Leaves())
	grant := r.sinceTrial / 12
	if outlook > 128*cost {
		grant = max(grant, r.hope(outlook)*min(2*r.sinceTrial, outlook/24))
	}
	if grant = min(grant, outlook/4); grant < cost {
		return
	}
	r.startTrial(grant, trialBytes+float64(u.tiles.Bytes())+outlook*trialBytesPerWork)
	if u.hashLife != nil && float64(u.hashLife.Bytes()) > r.room {
		u.hashLife = nil
	}
}

// hope is above 1 if HashLife's last step earned most of what it cost, and near
// 0 if it earned little, unless it is early and tiles have no prospect of finishing.
func (r *referee) hope(outlook float64) float64 {
	promise := min(4*(1-r.doubt)*(1-r.doubt), 2)
	need := min(outlook/r.spent/hopeless, 1) * warmUp / (warmUp + r.spent)
	return max(promise, need)
}

func (r *referee) startTrial(grant, room float64) {
	r.leader, r.credit, r.granted, r.room = HashLife, grant, grant, room
	r.sinceTrial, r.interval, r.unrewarded, r.doubt = 0, r.sinceTrial, 0, 1
}

// auditHashLife goes back to tiles if HashLife could not pay its debts even by
// finishing the step under way.
func (u *Universe) auditHashLife() {
	r := &u.referee
	if u.holder != u.hashLife {
		return
	}
	if r.doubt == 0 {
		r.room = math.Inf(1)
	}
	if r.credit > r.granted {
		u.tiles = nil
	}
	if float64(u.hashLife.Bytes()) > r.room {
		u.dropHashLife()
		r.leader, r.unrewarded = Tiles, 0
		return
	}
	if r.credit+math.Ldexp(r.rate, u.hashLife.Stride()) >= 0 {
		return
	}
	count, _ := countTiles(u.Cells(), quad.Tree{})
	switch forecast, fits := u.forecast(count); {
	case !fits:
		r.credit = r.spent // ask again when the work has doubled
	case forecast.Loading > 2*r.granted:
		r.credit, r.granted = forecast.Loading-r.granted, forecast.Loading // it has grown, and so has the price of changing
	default:
		r.leader, r.unrewarded = Tiles, 0
	}
}

// score enters a slice in the accounts.
func (r *referee) score(ran Engine, s *timeslice.Slice, gained *big.Int) {
	work, generations := float64(s.Work), asFloat(gained)
	r.spent += work
	r.unrewarded += work - float64(s.Loading)
	if ran == Tiles {
		r.sinceTrial += work
	} else {
		// Past glory must not pay for ever for a pattern that has turned chaotic.
		r.credit = min(r.credit+generations*r.rate-work, max(2*r.granted, r.spent/4))
	}
	if generations == 0 {
		return
	}
	if ran == Tiles {
		r.rate = r.unrewarded / generations
	} else {
		r.doubt = max(1-generations*r.rate/r.unrewarded, 0)
	}
	r.unrewarded = 0
}

// disqualify rules out an engine that is full, and reports whether the other is still in.
func (r *referee) disqualify(full Engine) bool {
	first := r.disqualified == Auto
	r.disqualified, r.leader, r.room = full, Auto, math.Inf(1)
	return first
}

// edited forgets what was learnt about the old pattern's future.
func (r *referee) edited() { r.disqualified, r.interval, r.doubt = Auto, 0, 0 }

// asFloat rounds a count, and holds it where the accounts cannot overflow.
func asFloat(n *big.Int) float64 {
	if n.IsInt64() {
		return float64(n.Int64())
	}
	return math.MaxInt64
}

// countTiles estimates the tiles needed for the parts of a tree that are not in
// base: in all, and if each repeated part were needed only once.
func countTiles(cells, base quad.Tree) (all, distinct float64) {
	const (
		level       = 6
		tilesInEach = 2 // a node of that level has 1.8 tiles' area, and tiles need neighbours
	)
	known := map[*quad.Node]float64{}
	var count func(n, base *quad.Node) float64
	count = func(n, base *quad.Node) float64 {
		if n == nil || n == base {
			return 0
		}
		if n.Level() <= level {
			distinct += tilesInEach
			return tilesInEach
		}
		sum, ok := known[n]
		if !ok {
			for q, child := range n.Children() {
				sum += count(child, base.Child(q))
			}
			sum = min(sum, math.MaxInt64)
			known[n] = sum
		}
		return sum
	}
	top := max(cells.Root().Level(), base.Root().Level())
	all = count(cells.RootAt(top), base.RootAt(top))
	return all, distinct
}
