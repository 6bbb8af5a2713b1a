// Package kernel advances a window of 64×64 cells by brute force. Both engines
// stand on it.
//
// A row of cells is one machine word, so a bitwise operation works on 64 cells
// at once, and an AVX2 instruction on four rows. Nothing is known of the cells
// beyond the window, so the part that is right shrinks by one cell on every
// side each generation. That lets a step work in place: the new row i is made
// from rows i, i+1 and i+2, and the picture slides up as it shrinks.
//
// There are three methods. A rule that counts its eight neighbours adds them
// with bit-sliced adders, in which each word holds one binary digit of 64 sums,
// and then evaluates a polynomial in those digits. Life itself needs only 23
// operations in all. Any other rule is looked up in its table of 512 entries,
// which AVX2 does for 32 cells at once with byte shuffles.
package kernel

import (
	"math/bits"

	"github.com/cellar-games/cellar/games/life/rule"
)

//go:generate go run ./asmgen avx2_amd64.s

// Side is the width and height of a window.
const Side = 64

// A Window holds a row in each word, the leftmost cell in the lowest bit. The
// words past [Side] let vectors overhang the last row.
type Window [Side + 8]uint64

// Vectors chooses the AVX2 routines over their plain Go twins. Only tests change it.
var Vectors = hasAVX2

type method int

const (
	conway method = iota
	counting
	lookup
)

// A Kernel is a rule made ready to run. It is safe for concurrent use.
type Kernel struct {
	method method
	cost   int64
	phases *[2]phase // for even and odd generations
}

// A phase holds the constants of one generation's step, each as wide as a
// vector. The assembly relies on this layout.
type phase struct {
	// terms[m][c] is all ones if the polynomial, in arithmetic modulo 2, has the
	// product of the count's digits that are set in m, times the centre if c is 1.
	terms [9][2][4]uint64
	// shuffles[west+2*east][above+8*centre] has a bit for each three cells below.
	shuffles [4][32]byte
	table    [512]bool
}

// New prepares a rule. Its grid is the caller's business.
func New(r rule.Rule) Kernel {
	if r.Unbounded() == rule.Life {
		return Kernel{method: conway, cost: conway.cost()}
	}
	k := Kernel{method: counting, phases: new([2]phase)}
	for i := range k.phases {
		birth, survival, counts := r.Totalistic(i == 1)
		if !counts || r.Neighbourhood() != rule.Moore {
			k.method = lookup
		}
		k.phases[i].setTerms(birth, survival)
		k.phases[i].setTable(r.Table(i == 1))
	}
	k.cost = k.method.cost()
	return k
}

// setTerms finds the polynomial by the Möbius transform: a term is present if
// the rule is true for an odd number of the inputs that use only its variables.
func (p *phase) setTerms(birth, survival uint16) {
	for m := range p.terms {
		var within uint16
		for count := range p.terms {
			if count&^m == 0 {
				within |= 1 << count
			}
		}
		for c, outcomes := range [2]uint16{birth, birth ^ survival} {
			present := -uint64(bits.OnesCount16(outcomes&within) % 2)
			p.terms[m][c] = [4]uint64{present, present, present, present}
		}
	}
}

func (p *phase) setTable(table [512]bool) {
	p.table = table
	for block, alive := range table {
		if alive {
			above, west, centre, east, below := block&7, block>>3&1, block>>4&1, block>>5&1, block>>6
			shuffle := &p.shuffles[west+2*east]
			shuffle[above+8*centre] |= 1 << below
			shuffle[above+8*centre+16] |= 1 << below
		}
	}
}

// Cost is the rough time, in nanoseconds, of one generation of a full window.
// Engines count their work in this unit, since rules have no clock.
func (k Kernel) Cost() int64 { return k.cost }

func (m method) cost() int64 {
	if Vectors {
		return [...]int64{conway: 30, counting: 68, lookup: 210}[m]
	}
	return [...]int64{conway: 145, counting: 320, lookup: 3000}[m]
}

// Advance runs the window for at most margin generations, starting from an odd
// or an even one. It returns the rows that are margin or more from the top and
// bottom; as many cells at each end of a row mean nothing. The window is spoilt.
// The work done is less than [Kernel.Cost] says if the live rows are few.
func (k Kernel) Advance(w *Window, margin, generations int, odd bool) (result []uint64, work int64) {
	rows := w[margin-generations : Side-margin+generations]
	result = rows[:Side-2*margin]
	live := span{0, len(rows)}
	for live.first < live.end && rows[live.first] == 0 {
		live.first++
	}
	if live.first == live.end || generations == 0 {
		return result, 0
	}
	for rows[live.end-1] == 0 {
		live.end--
	}
	var now, next *phase
	if k.phases != nil {
		now, next = &k.phases[0], &k.phases[1]
		if odd {
			now, next = next, now
		}
	}
	if Vectors {
		k.method.runVectors(rows, live, generations, now, next)
	} else {
		k.method.runWords(rows, live, generations, now, next)
	}
	meanRows := min(live.end-live.first+generations+4, len(rows)-generations)
	return result, int64(generations*meanRows) * k.cost / (Side - Halo)
}

// A span is the rows that may hold live cells. As the picture slides up, life
// spreading at full speed moves first up by two rows and leaves end where it is.
type span struct{ first, end int }
