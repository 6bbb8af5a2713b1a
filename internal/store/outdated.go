package store

import "context"

// OutdatedPlayers lists players whose games were stored by an earlier release,
// and lack columns that follow from their records.
func (s *Store) OutdatedPlayers(ctx context.Context, limit int) ([]string, error) {
	return collect(ctx, s, func(id *string) []any { return []any{id} },
		`SELECT id FROM players WHERE outdated ORDER BY id LIMIT $1`, limit)
}

// UpdateGame stores the columns of a game that an earlier release left out, or counted otherwise.
func UpdateGame(g Game) Write {
	return exec(`UPDATE games SET size = $2, no_flags = $3, quick_restart = $4, solved = $5 WHERE replay = $1`,
		g.Replay, g.Size, g.NoFlags, g.QuickRestart, g.Solved)
}

// MarkUpToDate takes a player off the list of [Store.OutdatedPlayers].
func MarkUpToDate(player string) Write {
	return exec(`UPDATE players SET outdated = FALSE WHERE id = $1`, player)
}
