package store

import (
	"context"
	"errors"
	"fmt"
	"time"
)

// AddPlayer stores a new player, who lasts as long as the session with this key.
func AddPlayer(id, session string) Write {
	return exec(`INSERT INTO players (id, session, created, nickname) VALUES ($1, $2, $3, '')`, id, session, time.Now().Unix())
}

// Nickname returns what a player is called on leaderboards, or "".
func (s *Store) Nickname(ctx context.Context, player string) (nickname string, err error) {
	err = s.queryRow(ctx, `SELECT nickname FROM players WHERE id = $1`, player).Scan(&nickname)
	if errors.Is(err, ErrNotFound) {
		return "", nil
	}
	return nickname, err
}

// SetNickname renames a player on every leaderboard.
func SetNickname(player, nickname string) Write {
	return exec(`UPDATE players SET nickname = $1 WHERE id = $2`, nickname, player)
}

// DeletePlayer removes all that is left of a player whose session has been
// deleted; player is "" if the session had none. It takes several transactions,
// so that a long history blocks no other request. If it is cut short, the next sweep
// finishes the job.
func (s *Store) DeletePlayer(ctx context.Context, player string) error {
	for _, table := range PlayerTables {
		if table.BatchKey == "" {
			continue
		}
		if err := s.deleteInBatches(ctx, table, player); err != nil {
			return err
		}
	}
	if err := s.Apply(ctx, deletePlayerRow(player)); err != nil {
		return err
	}
	// Races and blobs are shared between players, so only a sweep can tell which are unused.
	if _, err := s.runSweeps(ctx, []sweep{sweepRaces, sweepLifeHolds, sweepLifeBlobs}, time.Now()); err != nil {
		return err
	}
	if err := s.vacuum(ctx); err != nil {
		return err
	}
	return s.truncateWAL(ctx)
}

func (s *Store) deleteInBatches(ctx context.Context, table PlayerTable, player string) error {
	deleteBatch := fmt.Sprintf(`DELETE FROM %[1]s WHERE player = $1 AND %[2]s IN (SELECT %[2]s FROM %[1]s WHERE player = $1 LIMIT $2)`, table.Name, table.BatchKey)
	for {
		err := s.Apply(ctx, execOr(ErrNotFound, deleteBatch, player, sweepBatch))
		if errors.Is(err, ErrNotFound) {
			return nil
		}
		if err != nil {
			return err
		}
	}
}

func deletePlayerRow(player string) Write { return exec(`DELETE FROM players WHERE id = $1`, player) }

// MergePlayers gives all that one player has to another, and deletes the first.
// Call [Store.Recount] afterwards.
func MergePlayers(from, into string) Write {
	var merges, deletions []Write
	for _, table := range PlayerTables {
		if table.Merge != nil {
			merges = append(merges, table.Merge(from, into))
		}
		if table.BatchKey != "" {
			deletions = append(deletions, exec(`DELETE FROM `+table.Name+` WHERE player = $1`, from))
		}
	}
	return inOrder([]Write{inOrder(merges), inOrder(deletions), deletePlayerRow(from)})
}

func mergeNickname(from, into string) Write {
	return exec(`UPDATE players SET nickname = COALESCE((SELECT nickname FROM players WHERE id = $1), '')
		WHERE id = $2 AND nickname = ''`, from, into)
}

func moveLifePatterns(from, into string) Write {
	return exec(`UPDATE life_patterns SET player = $2 WHERE player = $1`, from, into)
}
