// Package session keeps each visitor's games in an scs session, and never
// loses an update to one.
//
// scs's own middleware loads, runs and saves with no lock, so of two clicks at
// once one is lost. Here an update first takes the session's lock, which orders
// the requests that reach this process. It then commits by compare-and-swap on
// the version it loaded, which orders the processes: the loser loads again and
// repeats its work. No database connection is held while a handler runs.
package session

import (
	"context"
	"errors"
	"math/rand/v2"
	"net/http"
	"time"

	"github.com/alexedwards/scs/v2"

	"github.com/cellar-games/cellar/internal/store"
)

// lifetime is how long a session outlives its last change: over a year, and as
// long as browsers keep a cookie.
const lifetime = 400 * 24 * time.Hour

const (
	cookieName = "cellar"

	// Each conflict means that another update went through, so this many in a
	// row takes a flood on one session.
	maxAttempts = 200
)

// A Manager loads and commits sessions.
type Manager struct {
	scs        *scs.SessionManager
	cookiePath string
	locks      tokenLocks
}

// NewManager keeps sessions in db, with a cookie for the site under basePath.
func NewManager(db *store.Store, basePath string) *Manager {
	// scs.New would start a memory store, whose goroutine cannot be stopped without a data race.
	manager := &scs.SessionManager{Store: versionedStore{db}, Codec: recordCodec{}, Lifetime: lifetime, HashTokenInStore: true}
	if basePath == "" {
		basePath = "/"
	}
	return &Manager{scs: manager, cookiePath: basePath}
}

// Token returns the session token that r carries, or "" for a new visitor.
func Token(r *http.Request) string {
	cookie, err := r.Cookie(cookieName)
	if err != nil {
		return ""
	}
	return cookie.Value
}

// Load reads a session, or gives an empty one. Changes to it are not stored.
func (m *Manager) Load(ctx context.Context, token string) (*Session, error) {
	session := &Session{scs: m.scs}
	loaded, err := m.scs.Load(context.WithValue(ctx, rowKey{}, &session.row), token)
	if err != nil {
		return nil, err
	}
	session.ctx = loaded
	return session, nil
}

// Update runs change on the session and commits what it did, unless it returns
// an error. Change may run more than once, so it must touch nothing but the
// session; see [Session.Also].
func (m *Manager) Update(ctx context.Context, token string, change func(*Session) error) (*Session, error) {
	if token != "" {
		unlock, err := m.locks.lock(ctx, token)
		if err != nil {
			return nil, err
		}
		defer unlock()
	}
	for attempt := 1; ; attempt++ {
		session, err := m.Load(ctx, token)
		if err != nil {
			return nil, err
		}
		if err := change(session); err != nil {
			return nil, err
		}
		err = session.commit()
		if !errors.Is(err, store.ErrConflict) || attempt == maxAttempts {
			return session, err
		}
		time.Sleep(rand.N(time.Millisecond)) // so that two instances fall out of step
	}
}

// Cookie returns the cookie that carries a session, or that removes an erased
// one. It is nil when the session did not change. Secure must be false on plain
// HTTP, where browsers drop a secure cookie.
func (m *Manager) Cookie(session *Session, secure bool) *http.Cookie {
	if !session.committed {
		return nil
	}
	cookie := &http.Cookie{
		Name:     cookieName,
		Path:     m.cookiePath,
		MaxAge:   -1,
		HttpOnly: true,
		Secure:   secure,
		SameSite: http.SameSiteLaxMode,
	}
	if !session.erased {
		cookie.Value, cookie.MaxAge = session.Token(), int(lifetime.Seconds())
	}
	return cookie
}
