package store

import (
	"context"
	"time"
)

// A hold ends with its session or pattern, and a blob with its last hold. A blob
// and its first hold are stored together, so neither needs a period of grace.
var (
	sweepLifeHolds = sweep{"life_holds", "holder", `since <= $1
		AND NOT EXISTS (SELECT 1 FROM sessions WHERE key = life_holds.holder)
		AND NOT EXISTS (SELECT 1 FROM life_patterns WHERE id = life_holds.holder)`}
	sweepLifeBlobs = sweep{"life_blobs", "hash", `created <= $1
		AND NOT EXISTS (SELECT 1 FROM life_holds WHERE hash = life_blobs.hash)`}
)

// LifeBlob returns the bytes stored under a hash, or ErrNotFound.
func (s *Store) LifeBlob(ctx context.Context, hash string) (data []byte, err error) {
	err = s.queryRow(ctx, `SELECT data FROM life_blobs WHERE hash = $1`, hash).Scan(&data)
	return data, err
}

// HoldLifeBlob keeps a blob for as long as its holder, which is a session's key
// or a pattern's id. Data may be nil if the blob is stored already; should it
// have gone meanwhile, the error is ErrConflict.
func HoldLifeBlob(ctx context.Context, tx *Tx, holder, hash string, data []byte) error {
	now := time.Now().Unix()
	var stored int
	if err := tx.QueryRow(ctx, `SELECT COUNT(*) FROM life_blobs WHERE hash = $1`, hash).Scan(&stored); err != nil {
		return err
	}
	if stored == 0 {
		if data == nil {
			return ErrConflict
		}
		if _, err := tx.Exec(ctx, `INSERT INTO life_blobs (hash, size, created, data) VALUES ($1, $2, $3, $4)
			ON CONFLICT (hash) DO NOTHING`, hash, len(data), now, data); err != nil {
			return err
		}
	}
	_, err := tx.Exec(ctx, `INSERT INTO life_holds (holder, hash, since) VALUES ($1, $2, $3)
		ON CONFLICT (holder, hash) DO NOTHING`, holder, hash, now)
	return err
}

// ReleaseLifeBlob ends a hold, and deletes the blob if that was its last. A
// running pattern replaces its checkpoint too often to wait for a sweep.
func ReleaseLifeBlob(ctx context.Context, tx *Tx, holder, hash string) error {
	if _, err := tx.Exec(ctx, `DELETE FROM life_holds WHERE holder = $1 AND hash = $2`, holder, hash); err != nil {
		return err
	}
	_, err := tx.Exec(ctx, `DELETE FROM life_blobs WHERE hash = $1
		AND NOT EXISTS (SELECT 1 FROM life_holds WHERE hash = $1)`, hash)
	return err
}
