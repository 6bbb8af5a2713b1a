package universes

import (
	"context"
	"errors"
	"fmt"
	"math/big"

	"github.com/cellar-games/cellar/games/life/workbench"
	"github.com/cellar-games/cellar/internal/store"
)

// unpacked is about how many times larger a tree is in memory than as a blob.
const unpacked = 4

// ErrGone means that a blob is not stored. Most likely the session has just
// moved on to a newer checkpoint, and should be loaded again.
var ErrGone = fmt.Errorf("%w: a part of it is missing", workbench.ErrDamaged)

// A Lease is one request's use of an entry, and a [workbench.Host].
type Lease struct {
	cache    *Cache
	entry    *entry
	releases []func()
}

// Close ends the lease.
func (l *Lease) Close() {
	for _, release := range l.releases {
		release()
	}
	l.cache.close(l.entry)
}

// Reserve takes memory from the server's ceiling until the lease ends.
func (l *Lease) Reserve(bytes int64) error { return l.hold(l.cache.pools.Memory.Reserve(bytes)) }

// ReserveForLong is [Lease.Reserve] for work that may last minutes.
func (l *Lease) ReserveForLong(bytes int64) error {
	return l.hold(l.cache.pools.Memory.ReserveForLong(bytes))
}

func (l *Lease) hold(release func(), err error) error {
	if err == nil {
		l.releases = append(l.releases, release)
	}
	return err
}

// Blob reads a blob, and makes room for the tree that will come of it.
func (l *Lease) Blob(ctx context.Context, hash string) ([]byte, error) {
	data, err := l.cache.store.LifeBlob(ctx, hash)
	if errors.Is(err, store.ErrNotFound) {
		return nil, ErrGone
	}
	if err != nil {
		return nil, err
	}
	return data, l.Reserve(unpacked * int64(len(data)))
}

// Recall returns the latest snapshot of the moment's line, up to the moment.
func (l *Lease) Recall(at workbench.Moment) (workbench.Snapshot, bool) {
	return l.entry.snapshots.recall(at)
}

// Remember keeps a snapshot for a while.
func (l *Lease) Remember(s workbench.Snapshot) { l.entry.snapshots.remember(s) }

// Replay runs all the way to a generation that has been reached before.
func (l *Lease) Replay(ctx context.Context, from workbench.Snapshot, to *big.Int) (workbench.Snapshot, error) {
	reached, _, err := l.Run(ctx, from, to, untilDone)
	return reached, err
}
