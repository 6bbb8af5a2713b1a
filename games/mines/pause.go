package mines

import "time"

// Pause holds the clock of a game under way, which can then set no record. It
// does nothing to any other game, or to one that is paused already.
//
// A paused game still takes moves, since some may be on their way.
func (g *Game) Pause(now time.Time) {
	if g.State() != Playing || g.IsPaused() {
		return
	}
	g.pausedAt = g.started.Add(g.Elapsed(now))
	g.WasPaused = true
}

// Unpause lets the clock run on from where it was held. It moves the start later
// by the length of the pause, so the times of the moves show no gap.
func (g *Game) Unpause(now time.Time) {
	if !g.IsPaused() {
		return
	}
	if now.After(g.pausedAt) {
		g.started = g.started.Add(now.Sub(g.pausedAt).Truncate(time.Millisecond))
	}
	g.pausedAt = time.Time{}
}

// IsPaused reports whether the clock is held. The end of the game ends a pause.
func (g *Game) IsPaused() bool { return !g.pausedAt.IsZero() && g.State() == Playing }
