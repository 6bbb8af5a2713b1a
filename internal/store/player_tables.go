package store

// A PlayerTable holds rows that belong to a player, or to their session.
type PlayerTable struct {
	Name string

	// BatchKey is set for a table that can hold many or large rows for one
	// player. It names a text column that is unique among that player's rows. They are
	// found by the column "player", and deleted in batches before the player is. The
	// rows of any other table must go by ON DELETE CASCADE, or by a sweep of their own.
	BatchKey string

	// Merge hands one player's rows to another. What it leaves is deleted. It is
	// nil if the rows follow another table's, or are not worth keeping.
	Merge func(from, into string) Write

	// LostInMerge is set if a merge may end with fewer rows, though no two were alike.
	LostInMerge bool

	// Downloaded is set if "Download everything" and a load bring the rows to another server.
	Downloaded bool
}

// PlayerTables drives merging, deleting and sweeping, in this order. A new table
// goes here or in [SharedTables]. The tests of package records fail until it
// does, and check each entry against a real merge, download, deletion and sweep.
// Backups and copies ask the database for its tables, and need no list.
var PlayerTables = []PlayerTable{
	{Name: "sessions", LostInMerge: true},
	{Name: "devices"}, // see MoveDevices
	{Name: "device_links", LostInMerge: true},
	{Name: "players", Merge: mergeNickname, LostInMerge: true, Downloaded: true},
	{Name: "mouse_paths", Merge: mergeFiles, Downloaded: true}, // they follow their games
	{Name: "games", BatchKey: "replay", Merge: mergeGames, Downloaded: true},
	{Name: "replay_aliases"},
	{Name: "daily_entries"},             // merged with the games
	{Name: "tallies", Downloaded: true}, // see Store.Recount
	{Name: "mistakes", BatchKey: "id", Merge: mergeMistakes, Downloaded: true},
	{Name: "progress", Merge: mergeProgress, Downloaded: true},
	{Name: "races", Merge: moveRaces}, // see sweepRaces; a download has the games
	{Name: "racers", Merge: mergeRacers},
	{Name: "life_patterns", BatchKey: "id", Merge: moveLifePatterns, Downloaded: true},
	{Name: "life_pattern_aliases"},
	{Name: "life_holds"}, // see MoveLifeHolds
	{Name: "life_blobs"},
}

// SharedTables hold nothing that is any player's.
var SharedTables = []string{"health", "installation", "daily_boards"}
