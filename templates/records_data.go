package templates

import "time"

// Holdings count what a player has stored.
type Holdings struct{ Games, Patterns int }

// Any reports whether there is anything.
func (h Holdings) Any() bool { return h != Holdings{} }

// String gives "12 finished games and 1 Life pattern".
func (h Holdings) String() string {
	games, patterns := plural(h.Games, "finished game"), plural(h.Patterns, "Life pattern")
	switch {
	case h.Patterns == 0:
		return games
	case h.Games == 0:
		return patterns
	}
	return games + " and " + patterns
}

// PlayerData is the page on which a player manages their data.
type PlayerData struct {
	Page     Page
	Holdings Holdings
	Devices  []Device
	Done     string   // what has just happened: "loaded", "moved", "signed-out", "separated" or "deleted"
	Added    Holdings // by a load

	AddedProgress bool // that load also brought progress in lessons or puzzles
	Resumed       bool // and a game under way
}

// A Device is a row in the list of a player's devices.
type Device struct {
	Key         string
	Description string        // such as "Firefox on Linux", or empty
	Idle        time.Duration // since it was last used
	This        bool          // it is the one that shows the list
	MayBeShared bool          // by browsers that an earlier release linked
}

// LastUsed gives "3 hours ago". The time is known only to within a few minutes.
func (d Device) LastUsed() string {
	switch {
	case d.Idle < 10*time.Minute:
		return "a few minutes ago"
	case d.Idle < time.Hour:
		return plural(int(d.Idle.Minutes()), "minute") + " ago"
	case d.Idle < 48*time.Hour:
		return plural(int(d.Idle.Hours()), "hour") + " ago"
	}
	return plural(int(d.Idle.Hours()/24), "day") + " ago"
}
