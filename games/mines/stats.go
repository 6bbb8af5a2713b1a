package mines

import "time"

// Stats are the figures by which players compare games.
type Stats struct {
	Time    time.Duration // up to the last move
	ThreeBV int
	Solved  int // the part of the 3BV that is cleared; all of it after a win
	Clicks  int // those that changed nothing too
}

// Stats measures the game up to its last move.
func (g *Game) Stats() Stats {
	stats := Stats{Time: g.lastTime(), Clicks: len(g.moves)}
	if g.layout == nil {
		return stats
	}
	for _, p := range g.layout.NeededClicks() {
		stats.ThreeBV++
		if g.board.view.At(p).IsOpen() {
			stats.Solved++
		}
	}
	return stats
}

// Speed is 3BV/s, or 0 for a game that took no time.
func (s Stats) Speed() float64 {
	if s.Time == 0 {
		return 0
	}
	return float64(s.Solved) / s.Time.Seconds()
}

// Efficiency is 3BV per click, as a percentage. Good chording takes it past 100.
func (s Stats) Efficiency() float64 {
	if s.Clicks == 0 {
		return 0
	}
	return 100 * float64(s.Solved) / float64(s.Clicks)
}
