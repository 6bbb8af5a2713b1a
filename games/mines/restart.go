package mines

import "time"

// restartTime is enough to try a few cells in search of a good start.
const restartTime = 3 * time.Second

// IsQuickRestart reports whether a game that was abandoned with these figures had
// hardly begun: its last click came within three seconds, with at most half of
// the board cleared. So leaving a fast game at its last guess is no restart.
func (s Stats) IsQuickRestart() bool { return s.Time < restartTime && 2*s.Solved <= s.ThreeBV }
