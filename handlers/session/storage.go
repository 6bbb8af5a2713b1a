package session

import (
	"context"
	"errors"
	"time"

	"github.com/alexedwards/scs/v2"

	"github.com/cellar-games/cellar/internal/store"
)

// A row carries what scs's store interface has no room for: the version that
// was loaded, and the writes that share the commit.
type row struct {
	key     string
	version int64
	writes  []store.Write
}

type rowKey struct{}

func rowOf(ctx context.Context) *row { return ctx.Value(rowKey{}).(*row) }

// versionedStore is the scs store over the database.
type versionedStore struct{ db *store.Store }

var _ scs.CtxStore = versionedStore{}

func (v versionedStore) FindCtx(ctx context.Context, key string) ([]byte, bool, error) {
	stored, err := v.db.Session(ctx, key)
	if errors.Is(err, store.ErrNotFound) {
		return nil, false, nil
	}
	row := rowOf(ctx)
	row.key, row.version = key, stored.Version
	return stored.Data, err == nil, err
}

func (v versionedStore) CommitCtx(ctx context.Context, key string, data []byte, expires time.Time) error {
	row := rowOf(ctx)
	row.key = key
	return v.db.Commit(ctx, store.Session{Key: key, Data: data, Version: row.version, Expires: expires}, row.writes...)
}

func (v versionedStore) DeleteCtx(ctx context.Context, key string) error {
	return v.db.Apply(ctx, append(rowOf(ctx).writes, store.DeleteSession(key))...)
}

// scs requires the next three, and never calls them on a store that has those above.
var errNoContext = errors.New("the session store needs a context")

func (versionedStore) Find(string) ([]byte, bool, error)      { return nil, false, errNoContext }
func (versionedStore) Commit(string, []byte, time.Time) error { return errNoContext }
func (versionedStore) Delete(string) error                    { return errNoContext }
