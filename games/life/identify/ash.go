package identify

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/cellar-games/cellar/games/life/internal/velocity"
	"github.com/cellar-games/cellar/games/life/quad"
)

// Ash is a pattern proved to be nothing but objects that repeat and never touch again.
//
// The proof has three parts. For a window of generations the pattern is watched,
// and so falls into groups that keep out of each other's reach. Each group, run
// alone, repeats within that window, so groups with one velocity stay apart for
// ever. Groups with different velocities travel in straight lines, so the times
// at which their boxes come within reach can be calculated, and all are past.
type ash struct {
	time    int64
	objects []object
	// encounters are the stretches of time before the proof, in order of their
	// start, in which objects traced backwards come within reach.
	encounters []stretch
}

// A stretch of time includes both its ends.
type stretch struct{ first, last int64 }

// The window is the longest period that a look can recognise. It widens with
// time, so that watching stays a small part of the work.
const (
	minWindow, maxWindow = 32, 4096
	timePerWindow        = 32
	windowWork           = 1 << 23 // cells stepped
)

// Records are the least and the greatest population seen so far. Looking for
// ash in a pattern that has just broken one is wasted on a gun or a burning soup,
// and can wait otherwise, since ash soon stops setting records.
type records struct{ least, most uint64 }

func recordsOf(cells quad.Tree) records { return records{cells.Count(), cells.Count()} }

func (r *records) brokenBy(cells quad.Tree) bool {
	previous := *r
	*r = records{min(r.least, cells.Count()), max(r.most, cells.Count())}
	return *r != previous
}

// findAsh returns nil if the proof fails.
func (s study) findAsh(ctx context.Context, now moment) (*ash, error) {
	if now.cells.Count() > maxCells {
		return nil, nil
	}
	window := max(min(now.time/timePerWindow, windowWork/int64(now.cells.Count()+1), maxWindow), minWindow)
	envelope, err := s.envelope(ctx, now, window)
	if err != nil {
		return nil, err
	}
	found, err := groups(now.cells, envelope, s.notes)
	if err != nil {
		return nil, err
	}
	a, catalogue := &ash{time: now.time}, s.catalogue(now.time, window)
	together := map[velocity.Velocity]int64{} // the period of all that travel at each velocity
	for _, group := range found {
		o, err := catalogue.find(ctx, group)
		if err != nil || o.orbit == nil {
			return nil, err
		}
		if v := o.velocity(); o.moves() {
			if together[v] = velocity.CommonPeriod(cmp.Or(together[v], 1), o.period); together[v] > window {
				return nil, nil
			}
		}
		a.objects = append(a.objects, o)
	}
	if over, err := s.findEncounters(ctx, a); err != nil || !over {
		return nil, err
	}
	return a, nil
}

// findEncounters reports whether all of them are over.
func (s study) findEncounters(ctx context.Context, a *ash) (bool, error) {
	tracks := make([]track, len(a.objects))
	for i, o := range a.objects {
		tracks[i] = o.track()
	}
	for i, mover := range tracks {
		if !a.objects[i].moves() {
			continue
		}
		s.pulse()
		if err := ctx.Err(); err != nil {
			return false, err
		}
		for j := range tracks {
			if tracks[j].velocity == mover.velocity {
				continue
			}
			first, last := mover.meets(&tracks[j])
			if first > last || last < float64(-a.time) {
				continue
			}
			if last >= 0 {
				return false, nil
			}
			if err := s.notes.take(encounterBytes); err != nil {
				return false, err
			}
			a.encounters = append(a.encounters, stretch{a.time + int64(max(first, float64(-a.time))), a.time + int64(last)})
		}
	}
	slices.SortFunc(a.encounters, func(p, q stretch) int { return cmp.Compare(p.first, q.first) })
	return true, nil
}

// A track bounds an object on each axis: t generations after its first phase,
// its cells lie between low + speed×t and high + speed×t.
type track struct {
	velocity         velocity.Velocity
	low, high, speed [2]float64
}

func (o object) track() track {
	t := track{velocity: o.velocity()}
	for axis := range 2 {
		along := func(c quad.Cell) float64 { return float64([...]int64{c.X, c.Y}[axis]) }
		t.low[axis], t.high[axis], t.speed[axis] = math.Inf(1), math.Inf(-1), along(o.shift)/float64(o.period)
		for phase, runs := range o.phases {
			b, offset := boxOf(runs), along(o.corner)-t.speed[axis]*float64(phase)
			t.low[axis], t.high[axis] = min(t.low[axis], along(b.low)+offset), max(t.high[axis], along(b.high)+offset)
		}
	}
	return t
}

// meets returns the times at which two tracks may be within reach, with first > last if never.
func (t *track) meets(other *track) (first, last float64) {
	const near = reach + 0.5 // distances are whole, so the half only absorbs rounding
	first, last = math.Inf(-1), math.Inf(1)
	for axis := range 2 {
		// They are near while t has gained between least and most cells on the other.
		least, most := other.low[axis]-t.high[axis]-near, other.high[axis]-t.low[axis]+near
		if gain := t.speed[axis] - other.speed[axis]; gain != 0 {
			first, last = max(first, min(least/gain, most/gain)), min(last, max(least/gain, most/gain))
		} else if least > 0 || most < 0 {
			return 1, 0
		}
	}
	return math.Ceil(first), math.Floor(last)
}

// matches reports whether a pattern is just the ash's objects, traced back to its time.
func (a *ash) matches(m moment) (bool, error) {
	var b quad.Builder
	for _, o := range a.objects {
		o.draw(&b, m.time)
	}
	cells, err := b.Tree()
	return err == nil && cells.Equal(m.cells), err
}

// cycle says how the ash repeats as a whole, with a period of 0 if that is past
// counting. It reports false if the objects drift apart.
func (a *ash) cycle() (cycle, bool) {
	v, period := a.objects[0].velocity(), int64(1)
	for _, o := range a.objects {
		if o.velocity() != v {
			return cycle{}, false
		}
		if period > math.MaxInt64/o.period {
			period = 0
		}
		period = velocity.CommonPeriod(period, o.period)
	}
	laps := period / v.Period
	return cycle{period, quad.Cell{X: laps * v.DX, Y: laps * v.DY}}, true
}
