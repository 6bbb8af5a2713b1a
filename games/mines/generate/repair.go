package generate

import (
	"context"
	"slices"

	"github.com/cellar-games/cellar/games/mines/internal/deduce"
)

const (
	// patience is how many passes may go by without a new low in the number of
	// repairs, before the board is dropped for a fresh one.
	patience = 12

	// choices is how many numbers are compared to find a cheap repair.
	choices = 4
)

// repair changes the layout until it can be played through, and reports whether
// it got there.
//
// A pass plays the board. Wherever it sticks, one number's unknown neighbours
// are made all safe or all mines, so that the number decides them. That adds or
// removes mines, so each repair leans the way that brings the total back, and
// what is still owed at the end of the pass is made up elsewhere. Any of these
// changes can spoil an earlier deduction, so passes repeat until one needs none.
func (m *maker) repair(ctx context.Context) bool {
	quick := player{board: m.board, limit: min(m.limit, Hard)}
	fewest := m.size.Area()
	for idle := 0; idle < patience; idle++ {
		m.restart()
		repairs, surplus := 0, 0
		for {
			grade, err := m.playOn(ctx, quick, surplus)
			if err != nil || m.board.Work >= budget {
				return false
			}
			if grade != Guess {
				break
			}
			surplus += m.unstick(surplus)
			repairs++
		}
		if repairs == 0 {
			return true
		}
		if repairs < fewest {
			fewest, idle = repairs, 0
		}
		m.makeUp(surplus)
	}
	return false
}

// countable is the most mines left at which a repair pass tries counting them.
const countable = 12

// playOn leaves an ending that the mine count decides as it is, if that is allowed.
func (m *maker) playOn(ctx context.Context, p player, surplus int) (Grade, error) {
	grade, err := p.play(ctx)
	if grade == Guess && err == nil && m.limit == Fiendish && surplus == 0 && m.board.MinesLeft() <= countable {
		return player{board: m.board, limit: Fiendish, thorough: true, solverBudget: solverBudget}.play(ctx)
	}
	return grade, err
}

// unstick makes one more move possible, and returns the mines that it added.
func (m *maker) unstick(surplus int) int {
	b := m.board
	clues := b.Clues()
	if len(clues) == 0 {
		return m.breach()
	}
	var best deduce.Cell
	var bestAdded, bestCost int
	for range choices {
		clue := clues[m.random.IntN(len(clues))]
		for _, added := range [2]int{-b.Need(clue), b.Room(clue) - b.Need(clue)} {
			cost := 2*(abs(added)+2*abs(surplus+added)) + m.random.IntN(2)
			if best == 0 || cost < bestCost {
				best, bestAdded, bestCost = clue, added, cost
			}
		}
	}
	for _, c := range b.Around(best) {
		if b.Mined(c) != (bestAdded > 0) {
			b.Toggle(c)
		}
	}
	return bestAdded
}

// breach takes a mine out of a wall that hides safe cells from every number.
func (m *maker) breach() int {
	b := m.board
	var gaps []deduce.Cell
	for _, c := range b.Unknown() {
		for _, next := range b.Neighbours(c) {
			if b.IsFound(next) {
				gaps = append(gaps, next)
			}
		}
	}
	b.Work += len(gaps)
	b.Toggle(gaps[m.random.IntN(len(gaps))])
	return -1
}

// makeUp brings the total back. It prefers cells that leave no safe cell cut
// off: a mine beside open ground to remove, or a cell beside mines to fill.
func (m *maker) makeUp(surplus int) {
	b := m.board
	remove := surplus > 0
	for tries := 0; surplus != 0; tries++ {
		c := m.allowed[m.random.IntN(len(m.allowed))]
		around := b.Neighbours(c)
		b.Work += len(around)
		if b.Mined(c) != remove || remove && tries < len(m.allowed) && !slices.ContainsFunc(around[:], b.IsOpen) {
			continue
		}
		b.SetMined(c, !remove)
		if remove {
			surplus--
		} else {
			surplus++
		}
	}
}

func abs(n int) int { return max(n, -n) }
