package store

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"
)

// A sweep deletes the rows of a table that meet a condition, in which $1 is the
// time in Unix seconds. Key is a text column with an index.
type sweep struct{ table, key, condition string }

// allSweeps delete what nobody can reach any more, in this order.
func allSweeps() []sweep {
	sweeps := []sweep{
		{"sessions", "key", `expires <= $1`},
		{"device_links", "key", `expires <= $1`},
	}
	// A player whose session has gone cannot come back. Their large tables are
	// emptied first, and the other rows go with the player's, by cascade.
	const withoutSession = `session IS NULL AND created <= $1`
	emptied := withoutSession
	for _, table := range PlayerTables {
		if table.BatchKey != "" {
			sweeps = append(sweeps, sweep{table.Name, table.BatchKey, `player IN (SELECT id FROM players WHERE ` + withoutSession + `)`})
			emptied += ` AND NOT EXISTS (SELECT 1 FROM ` + table.Name + ` WHERE player = players.id)`
		}
	}
	return append(sweeps, sweep{"players", "id", emptied}, sweepRaces, sweepLifeHolds, sweepLifeBlobs)
}

const (
	sweepSearch = 50_000 // keys held in memory
	sweepBatch  = 100    // keys in one transaction
)

// Sweep deletes what has expired by now, and returns how many rows that was.
// It then measures what is left. Several instances may sweep at once.
func (s *Store) Sweep(ctx context.Context, now time.Time) (int64, error) {
	total, err := s.runSweeps(ctx, allSweeps(), now)
	if err != nil {
		return total, err
	}
	if err := s.truncateWAL(ctx); err != nil {
		return total, err
	}
	return total, s.measure(ctx)
}

func (s *Store) runSweeps(ctx context.Context, sweeps []sweep, now time.Time) (total int64, err error) {
	for _, sweep := range sweeps {
		for {
			deleted, err := sweep.run(ctx, s, now.Unix())
			total += deleted
			if err != nil {
				return total, fmt.Errorf("sweeping %s: %w", sweep.table, err)
			}
			if deleted < sweepSearch {
				break
			}
		}
	}
	return total, nil
}

// run searches as a reader and then deletes in small batches, so that however
// large the table, it never holds up a click.
func (w sweep) run(ctx context.Context, s *Store, now int64) (deleted int64, err error) {
	keys, err := collect(ctx, s, func(key *string) []any { return []any{key} },
		fmt.Sprintf("SELECT %s FROM %s WHERE %s LIMIT %d", w.key, w.table, w.condition, sweepSearch), now)
	if err != nil {
		return 0, err
	}
	places := make([]string, sweepBatch)
	for i := range places {
		places[i] = fmt.Sprint("$", i+2)
	}
	// The condition is tested again, since a row may have come back into use.
	remove := fmt.Sprintf("DELETE FROM %s WHERE %s IN (%s) AND (%s)", w.table, w.key, strings.Join(places, ", "), w.condition)
	for batch := range slices.Chunk(keys, sweepBatch) {
		args := []any{now}
		for i := range sweepBatch {
			args = append(args, batch[i%len(batch)]) // a short batch is padded with its own keys
		}
		var changed int64
		err := s.Apply(ctx, func(ctx context.Context, tx *Tx) (err error) {
			changed, err = tx.Exec(ctx, remove, args...)
			return err
		})
		if err != nil {
			return deleted, err
		}
		deleted += changed
	}
	return deleted, nil
}
