package store

import (
	"context"
	"time"
)

// sweeps delete what nobody can reach any more, in this order. Each takes the
// time in Unix seconds as $1 and deletes at most $2 rows, so that a large
// sweep never holds up a click.
var sweeps = []string{
	`DELETE FROM sessions WHERE key IN (SELECT key FROM sessions WHERE expires <= $1 LIMIT $2)`,
	sweepDeviceLinks, sweepGames, sweepPatterns, sweepPlayers,
	sweepLifeHolds, sweepLifeBlobs,
}

const sweepBatch = 500

// Sweep deletes what has expired by now, and returns how many rows that was.
// It then measures what is left. Several instances may sweep at once.
func (s *Store) Sweep(ctx context.Context, now time.Time) (int64, error) {
	var total int64
	for _, sweep := range sweeps {
		for deleted := int64(sweepBatch); deleted >= sweepBatch; total += deleted {
			err := s.Apply(ctx, func(ctx context.Context, tx *Tx) (err error) {
				deleted, err = tx.Exec(ctx, sweep, now.Unix(), sweepBatch)
				return err
			})
			if err != nil {
				return total, err
			}
		}
	}
	return total, s.measure(ctx)
}
