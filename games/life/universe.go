// Package life advances patterns of Conway's Life and its relatives.
package life

import (
	"context"
	"errors"
	"math/big"

	"github.com/cellar-games/cellar/games/life/internal/plain"
	"github.com/cellar-games/cellar/games/life/quad"
	"github.com/cellar-games/cellar/games/life/rule"
)

// ErrMemory means that the next generation would not fit under the memory ceiling.
var ErrMemory = errors.New("the pattern has outgrown the memory allowed for it")

// A Universe is a pattern, its rule and its generation. It is not safe for
// concurrent use, but the snapshots that it hands out are.
type Universe struct {
	cells      quad.Tree
	rule       rule.Rule
	generation *big.Int
	options    Options
}

// New returns a universe at the given generation, which is 0 if nil. Cells
// outside a bounded grid are dropped.
func New(cells quad.Tree, r rule.Rule, generation *big.Int, options Options) *Universe {
	u := &Universe{cells: cells, rule: r, generation: new(big.Int), options: options}
	if generation != nil {
		u.generation.Set(generation)
	}
	return u
}

// Advance moves on by so many generations. If ctx ends or memory runs out, it
// returns that error and keeps the generations reached.
func (u *Universe) Advance(ctx context.Context, by *big.Int) error {
	for target := new(big.Int).Add(u.generation, by); u.generation.Cmp(target) < 0; {
		if err := ctx.Err(); err != nil {
			return err
		}
		u.cells = plain.Advance(u.cells, u.rule, int(u.generation.Bit(0)), 1)
		u.generation.Add(u.generation, big.NewInt(1))
		if u.options.Progress != nil {
			u.options.Progress(u.Generation())
		}
	}
	return nil
}

// SetOptions replaces the options for later calls of Advance.
func (u *Universe) SetOptions(options Options) { u.options = options }

// Generation returns the generation reached.
func (u *Universe) Generation() *big.Int { return new(big.Int).Set(u.generation) }

// Population returns the number of live cells.
func (u *Universe) Population() *big.Int { return u.Cells().Population() }

// Rule returns the rule.
func (u *Universe) Rule() rule.Rule { return u.rule }

// Cells returns a snapshot of the live cells.
func (u *Universe) Cells() quad.Tree { return u.cells }

// SetCells replaces the live cells and keeps the generation.
func (u *Universe) SetCells(cells quad.Tree) { u.cells = cells }

// MemoryUsed returns the bytes that the universe holds, its latest snapshot included.
func (u *Universe) MemoryUsed() int64 { return int64(min(u.cells.Count(), 1<<30)) }
