package mines

import (
	"math"
	"time"
)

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
	count := func(solved bool) {
		stats.ThreeBV++
		if solved {
			stats.Solved++
		}
	}
	for _, blanks := range g.layout.groups(g.layout.isBlank) {
		count(g.isWhollyOpen(blanks))
	}
	for p := range g.Size.Points() {
		if g.layout.isLone(p) {
			count(g.board.view.At(p).IsOpen())
		}
	}
	return stats
}

// isWhollyOpen reports whether an opening's 0s and their rim are all open. A
// wrong flag can hold a part of it back.
func (g *Game) isWhollyOpen(blanks []Point) bool {
	for _, blank := range blanks {
		if !g.board.view.At(blank).IsOpen() {
			return false
		}
		for p := range g.Size.Neighbours(blank) {
			if !g.board.view.At(p).IsOpen() {
				return false
			}
		}
	}
	return true
}

// Speed is 3BV/s, or 0 for a game that took no time.
func (s Stats) Speed() float64 {
	if s.Time == 0 {
		return 0
	}
	return float64(s.Solved) / s.Time.Seconds()
}

// Efficiency is 3BV per click, as a percentage. Good chording takes it past 100.
func (s Stats) Efficiency() float64 { return percentage(s.Solved, s.Clicks) }

// EstimatedTime is how long the whole board would take at the game's speed, or 0
// if none of it is cleared.
func (s Stats) EstimatedTime() time.Duration {
	if s.Solved == 0 {
		return 0
	}
	milliseconds := s.Time.Milliseconds() * int64(s.ThreeBV) / int64(s.Solved)
	return time.Duration(min(milliseconds, math.MaxInt64/int64(time.Millisecond))) * time.Millisecond
}

func percentage(part, whole int) float64 {
	if whole == 0 {
		return 0
	}
	return 100 * float64(part) / float64(whole)
}
