package identify

import (
	"cmp"
	"iter"

	"github.com/cellar-games/cellar/games/life"
	"github.com/cellar-games/cellar/games/life/quad"
)

// The bytes that each thing holds, with the slack of the slice or map that it is in.
const (
	runBytes       = 48
	objectBytes    = 240 // with its group and its track
	orbitBytes     = 200 // without its phases
	encounterBytes = 32
	mappedBytes    = 64  // a cell as the key of a map
	webBytes       = 512 // a cell of a web, with the gaps around it
)

// An allowance is the memory left for all that a study keeps outside its universes:
// snapshots, and patterns taken apart into lists.
type allowance struct{ left int64 }

func newAllowance(memory int64) *allowance { return &allowance{cmp.Or(memory/2, life.DefaultMemory)} }

// take fails with [life.ErrMemory] if so many bytes are not left.
func (a *allowance) take(bytes int64) error {
	if a.left -= bytes; a.left < 0 {
		return life.ErrMemory
	}
	return nil
}

// borrow returns a function that gives back all that is taken from now on.
func (a *allowance) borrow() (giveBack func()) {
	left := a.left
	return func() { a.left = left }
}

// list collects runs for as long as there is room.
func (a *allowance) list(runs iter.Seq[quad.Run]) ([]quad.Run, error) {
	var list []quad.Run
	for run := range runs {
		if err := a.take(runBytes); err != nil {
			return nil, err
		}
		list = append(list, run)
	}
	return list, nil
}
