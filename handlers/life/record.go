package life

import (
	"context"
	"errors"
	"maps"

	"github.com/cellar-games/cellar/games/life/workbench"
	"github.com/cellar-games/cellar/handlers/session"
	"github.com/cellar-games/cellar/internal/runner"
	"github.com/cellar-games/cellar/internal/store"
)

const recordName = "life"

// A bench is a session's workbench, with its lease on the runner.
type bench struct {
	*workbench.Bench
	lease    *runner.Lease
	held     map[string]int // the blobs that the stored record holds
	damaged  bool           // the record could not be read, and this starts afresh
	unstored bool           // Play has taken it past the stored generation
}

// open reads a session's bench. The caller closes its lease.
func (h *Handler) open(s *session.Session) *bench {
	lease := h.runner.Open(s.Key())
	b := load(s, lease)
	frame := h.playbacks.latestFrame(s.Key())
	if frame == nil {
		return b
	}
	ctx, cancel := context.WithTimeout(h.site.Lifetime, seekLimit)
	defer cancel()
	if err := b.advanceTo(ctx, frame); err != nil {
		return load(s, lease) // the stored bench is at most a second older
	}
	return b
}

// load reads the bench as it is stored.
func load(s *session.Session, lease *runner.Lease) *bench {
	record := s.Get(recordName)
	if record == nil {
		return &bench{Bench: workbench.NewAny(lease), lease: lease}
	}
	loaded, err := workbench.LoadAny(record, lease)
	if err != nil {
		return &bench{Bench: workbench.NewAny(lease), lease: lease, damaged: true}
	}
	return &bench{Bench: loaded, lease: lease, held: loaded.Blobs()}
}

// store stores the result of a post.
func (h *Handler) store(ctx context.Context, s *session.Session, b *bench) error {
	b.Revision++
	h.playbacks.notify(s.Key())
	return h.put(ctx, s, b)
}

// put puts a bench in its session, and its blobs in the same transaction.
func (h *Handler) put(ctx context.Context, s *session.Session, b *bench) error {
	record, err := b.Record()
	if err != nil {
		return err
	}
	s.Put(recordName, record)
	b.unstored = false

	needed := b.Blobs()
	if maps.Equal(needed, b.held) {
		return nil
	}
	if growth := totalSize(needed) - totalSize(b.held); growth > 0 {
		if err := h.site.Store.Claim(ctx, growth); err != nil {
			return err
		}
	}
	s.Also(func(ctx context.Context, tx *store.Tx) error {
		for hash := range needed {
			if _, held := b.held[hash]; !held {
				if err := store.HoldLifeBlob(ctx, tx, s.Key(), hash, b.Fresh(hash)); err != nil {
					return err
				}
			}
		}
		for hash := range b.held {
			if _, kept := needed[hash]; !kept {
				if err := store.ReleaseLifeBlob(ctx, tx, s.Key(), hash); err != nil {
					return err
				}
			}
		}
		return nil
	})
	return nil
}

func totalSize(blobs map[string]int) (total int) {
	for _, size := range blobs {
		total += size
	}
	return total
}

// A sessionID names the session of a stream or a job. The token alone would not
// do, since linking or signing out a device makes it lead elsewhere.
type sessionID struct{ token, key string }

func idOf(s *session.Session) sessionID { return sessionID{s.Token(), s.Key()} }

// errSessionChanged ends a stream or a job that the session no longer asks for.
var errSessionChanged = errors.New("the session no longer asks for this work")

// read runs use on the stored bench of a job, without the session's lock.
func (h *Handler) read(ctx context.Context, id sessionID, use func(*bench) error) error {
	return retryOnMissingBlob(func() error {
		s, err := h.site.Sessions.Load(ctx, id.token)
		if err != nil {
			return err
		}
		if s.Key() != id.key {
			return errSessionChanged
		}
		lease := h.runner.Open(id.key)
		defer lease.Close()
		return use(load(s, lease))
	})
}

// update locks the session of a stream or a job, and commits what change puts in it.
func (h *Handler) update(ctx context.Context, id sessionID, change func(*session.Session) error) error {
	return retryOnMissingBlob(func() error {
		_, err := h.site.Sessions.Update(ctx, id.token, func(s *session.Session) error {
			if s.Key() != id.key {
				return errSessionChanged
			}
			return change(s)
		})
		return err
	})
}

// retryOnMissingBlob tries again when a blob has gone, which it does if another
// request stores a newer checkpoint just after this one has read the session.
func retryOnMissingBlob(try func() error) (err error) {
	for range 3 {
		err = try()
		if !errors.Is(err, runner.ErrGone) {
			break
		}
	}
	return err
}
