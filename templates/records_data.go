package templates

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
	Done     string   // what has just happened: "loaded", "moved" or "deleted"
	Added    Holdings // by a load
}
