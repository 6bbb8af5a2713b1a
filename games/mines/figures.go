package mines

import "slices"

// Figures are a game's [Stats], and the further figures that serious players compare.
type Figures struct {
	Stats

	Left, Right, Chords int // the clicks of each kind, which add up to Clicks

	// Effective counts the opens and chords that opened a safe cell, the first
	// flag on each mine, and each click on a number that flagged around it.
	Effective int

	NoFlags bool // see [Game.NoFlags]

	Openings, Islands int
	ZiNi              int // see [Layout.ZiNi]
}

// Figures measures the game up to its last move. It plays the game again and
// studies the layout, so it costs several times what [Game.Stats] does.
func (g *Game) Figures() Figures {
	figures := Figures{Stats: g.Stats(), NoFlags: g.NoFlags()}
	for _, move := range g.moves {
		switch move.Kind {
		case Open:
			figures.Left++
		case Chord:
			figures.Chords++
		default:
			figures.Right++
		}
	}
	if g.layout == nil {
		return figures
	}
	figures.Effective = g.effectiveClicks()
	figures.Openings = g.layout.Openings()
	figures.Islands = g.layout.Islands()
	figures.ZiNi = g.layout.ZiNi()
	return figures
}

func (g *Game) effectiveClicks() int {
	effective := 0
	flaggedMines := map[Point]bool{}
	replayed := g.Rewound(0)
	for _, move := range g.moves {
		if move.Kind == FlagAround && len(replayed.View().MinesAround(move.At)) > 0 {
			effective++
		}
		opened := replayed.Opened()
		replayed.record(move)
		if replayed.Opened() > opened {
			effective++
		}
		if replayed.View().At(move.At) == Flagged && g.layout.IsMine(move.At) {
			flaggedMines[move.At] = true
		}
	}
	return effective + len(flaggedMines)
}

// NoFlags reports whether no flag was ever placed, not even one that was lifted
// again. A flag click on an open cell places none, unless it flags around it.
func (g *Game) NoFlags() bool {
	isFlagClick := func(move Move) bool { return move.Kind == Flag || move.Kind == Mark || move.Kind == FlagAround }
	if !slices.ContainsFunc(g.moves, isFlagClick) {
		return true
	}
	for before, move := range g.Replay() {
		if move.Kind == FlagAround && len(before.View().MinesAround(move.At)) > 0 {
			return false
		}
		if (move.Kind == Flag || move.Kind == Mark) && !before.View().At(move.At).IsOpen() {
			return false
		}
	}
	return true
}

// Correctness is the share of the clicks that were effective, as a percentage.
func (f Figures) Correctness() float64 { return percentage(f.Effective, f.Clicks) }

// Throughput is 3BV per effective click, as a percentage.
func (f Figures) Throughput() float64 { return percentage(f.Solved, f.Effective) }
