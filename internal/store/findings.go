package store

import "context"

// A Study is what was found in one stored game.
type Study struct {
	Replay   string
	Findings []byte // a record with a version of its own
	Mistakes []Mistake
}

// Bytes is about what the study takes to store.
func (s Study) Bytes() int { return len(s.Findings) + MistakeBytes*len(s.Mistakes) }

// unstudied is written exactly as in the partial index, so that it is used.
const unstudied = ` FROM games WHERE player = $1 AND findings IS NULL ORDER BY finished DESC LIMIT $2`

// UnstudiedGames lists a player's games that have no findings yet, newest first, with their records.
func (s *Store) UnstudiedGames(ctx context.Context, player string, limit int) ([]Game, error) {
	return collect(ctx, s, (*Game).columnsAndRecord, `SELECT `+gameColumns+`, record`+unstudied, player, limit)
}

// CountUnstudied counts a player's games that have no findings yet, up to a limit.
func (s *Store) CountUnstudied(ctx context.Context, player string, limit int) (count int, err error) {
	err = s.queryRow(ctx, `SELECT COUNT(*) FROM (SELECT 1`+unstudied+`) AS found`, player, limit).Scan(&count)
	return count, err
}

// KeepStudy stores a study. It does nothing if the game has been studied, deleted or
// given to another player meanwhile, so several instances may study the same game.
// A position that is a mistake of the player's already keeps its game and its schedule.
func KeepStudy(player string, study Study) Write {
	return func(ctx context.Context, tx *Tx) error {
		changed, err := tx.Exec(ctx, `UPDATE games SET findings = $3 WHERE replay = $1 AND player = $2 AND findings IS NULL`,
			study.Replay, player, study.Findings)
		if err != nil || changed == 0 {
			return err
		}
		for _, m := range study.Mistakes {
			_, err := tx.Exec(ctx, `INSERT INTO mistakes (player, id, replay, move, made, streak, answered, due) VALUES ($1, $2, $3, $4, $5, 0, 0, 0)
				ON CONFLICT (player, id) DO UPDATE SET replay = excluded.replay, move = excluded.move, made = excluded.made
				WHERE mistakes.replay IS NULL`, player, m.ID, study.Replay, m.Move, m.Made)
			if err != nil {
				return err
			}
		}
		return nil
	}
}

// RecentFindings lists the findings of a category's games, newest first, without
// quick restarts. They are nil for a game that has not been studied.
func (s *Store) RecentFindings(ctx context.Context, player string, c Category, limit int) ([][]byte, error) {
	return collect(ctx, s, func(findings *[]byte) []any { return []any{findings} },
		`SELECT findings`+inCategory+`AND NOT quick_restart ORDER BY finished DESC, id DESC LIMIT $5`, c.args(player, limit)...)
}
