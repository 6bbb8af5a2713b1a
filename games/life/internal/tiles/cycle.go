package tiles

import (
	"unsafe"

	"github.com/cellar-games/cellar/games/life/internal/kernel"
)

const (
	savedTileBytes = int64(unsafe.Sizeof(savedTile{}))
	firstPatience  = 256
)

// A cycle notices when the whole pattern repeats, as it must in the end on a
// finite grid, after which any generation is within one period's work.
//
// This is Brent's method: save the pattern, compare each later one with it, and
// save afresh after twice as long each time. A comparison starts at the tile
// that differed last time, and so nearly always ends there.
type cycle struct {
	period int64 // a multiple of the true period, or 0 until one is known

	saved         []savedTile // the tiles with live cells
	witness       int
	age, patience int64 // generations since the save, and until the next
}

type savedTile struct {
	position
	cells kernel.Block
}

func (c *cycle) bytes() int64 { return int64(cap(c.saved)) * savedTileBytes }

// watch is told of each step.
func (c *cycle) watch(p *plane, generations int, alternates bool) {
	c.age += int64(generations)
	switch {
	case c.period != 0:
	case c.patience != 0 && (!alternates || c.age%2 == 0) && c.matches(p):
		*c = cycle{period: c.age}
	case c.age >= max(c.patience, firstPatience):
		*c = cycle{patience: 2 * c.age, saved: make([]savedTile, 0, p.inhabited())}
		for at, id := range p.at {
			if *p.now[id] != nothing {
				c.saved = append(c.saved, savedTile{at, *p.now[id]})
			}
		}
	}
}

func (c *cycle) matches(p *plane) bool {
	for range c.saved {
		if saved := &c.saved[c.witness]; saved.cells != *p.now[p.at[saved.position]] {
			return false
		}
		c.witness = (c.witness + 1) % len(c.saved)
	}
	return p.inhabited() == len(c.saved)
}

// inhabited counts the tiles with live cells.
func (p *plane) inhabited() (count int) {
	for _, block := range p.now {
		if *block != nothing {
			count++
		}
	}
	return count
}
