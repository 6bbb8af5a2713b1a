package mines

// A State is how far a game has come.
type State uint8

// A game is ready until its first cell opens.
const (
	Ready State = iota
	Playing
	Won
	Lost
)

func (s State) String() string { return [...]string{"ready", "playing", "won", "lost"}[s] }

// Over reports whether the game has ended.
func (s State) Over() bool { return s == Won || s == Lost }

// A board is what a list of moves has made of a layout.
type board struct {
	view   View
	state  State
	opened int
	flags  int
	hits   []Point // the mines that the losing move opened
}

// targets appends to cells those that a move would open itself, not by flood.
func (b *board) targets(cells []Point, kind Kind, at Point) []Point {
	switch cell := b.view.At(at); {
	case kind == Open && (cell == Covered || cell == Questioned):
		return append(cells, at)
	case kind == Chord && cell.IsOpen():
		flags := 0
		for p := range b.view.Neighbours(at) {
			if neighbour := b.view.At(p); neighbour == Flagged {
				flags++
			} else if !neighbour.IsOpen() {
				cells = append(cells, p)
			}
		}
		if flags == int(cell) {
			return cells
		}
	}
	return nil
}

// apply makes a move, and reports whether it changed anything.
func (b *board) apply(layout *Layout, move Move) bool {
	if move.Kind == Flag || move.Kind == Mark {
		return b.mark(move)
	}
	if move.Kind == FlagAround {
		return b.flagAround(move.At)
	}
	targets := b.targets(make([]Point, 0, 8), move.Kind, move.At)
	if len(targets) == 0 {
		return false
	}
	for _, p := range targets {
		if layout.IsMine(p) {
			b.hits = append(b.hits, p)
		} else {
			b.opened += b.view.Reveal(layout, p)
		}
	}
	switch {
	case len(b.hits) > 0:
		b.state = Lost
	case b.opened == b.view.Area()-b.view.Mines:
		b.state = Won
	default:
		b.state = Playing
	}
	return true
}

func (b *board) mark(move Move) bool {
	cell := &b.view.Cells[b.view.Index(move.At)]
	switch {
	case cell.IsOpen():
		return false
	case *cell == Flagged && move.Kind == Mark:
		*cell = Questioned
		b.flags--
	case *cell == Flagged:
		*cell = Covered
		b.flags--
	case *cell == Questioned && move.Kind == Mark:
		*cell = Covered
	default:
		*cell = Flagged
		b.flags++
	}
	return true
}
