package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"runtime/debug"
	"sync"
)

// maxBatch bounds how many changes share a commit, and so how long the first
// of them waits.
const maxBatch = 128

// A writer owns SQLite's one writing connection and commits in groups. A
// commit costs far more than a small change, so all the changes that queued up
// during one transaction share the next. Each runs inside a savepoint, so that
// its failure undoes it alone, and none is acknowledged before the commit.
type writer struct {
	tx        *Tx
	queue     chan *change
	committed chan struct{} // holds a token after any commit
	closing   chan struct{}
	closed    chan struct{}
	stop      func() error
}

type change struct {
	write Write
	lone  bool
	err   error
	done  chan struct{}
}

func startWriter(ctx context.Context, pool *sql.DB) (*writer, error) {
	conn, err := pool.Conn(ctx)
	if err != nil {
		return nil, err
	}
	w := &writer{
		tx:    &Tx{conn: conn, prepared: new(sync.Map)},
		queue: make(chan *change), committed: make(chan struct{}, 1),
		closing: make(chan struct{}), closed: make(chan struct{}),
	}
	w.stop = sync.OnceValue(func() error {
		close(w.closing)
		<-w.closed
		// SQLite stays open, its WAL not folded in, while any statement does.
		var err error
		for _, statement := range w.tx.prepared.Range {
			err = errors.Join(err, statement.(*sql.Stmt).Close())
		}
		return errors.Join(err, conn.Close(), pool.Close())
	})
	go w.run()
	return w, nil
}

func (w *writer) transact(ctx context.Context, lone bool, write Write) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	c := &change{write: write, lone: lone, done: make(chan struct{})}
	select {
	case w.queue <- c:
		<-c.done
		return c.err
	case <-w.closing:
		return fmt.Errorf("%w: it is closed", ErrUnavailable)
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (w *writer) run() {
	defer close(w.closed)
	for {
		select {
		case first := <-w.queue:
			batch := w.gather(first)
			// No caller's context reaches SQLite: interrupting one statement
			// would roll back the whole group.
			err := w.commit(context.Background(), batch)
			if err != nil {
				_, _ = w.tx.Exec(context.Background(), "ROLLBACK") // SQLite may have done so already
			}
			for _, c := range batch {
				if err != nil {
					c.err = err
				}
				close(c.done)
			}
			select {
			case w.committed <- struct{}{}:
			default:
			}
		case <-w.closing:
			return
		}
	}
}

func (w *writer) gather(first *change) []*change {
	batch := []*change{first}
	for len(batch) < maxBatch {
		select {
		case next := <-w.queue:
			batch = append(batch, next)
		default:
			return batch
		}
	}
	return batch
}

// commit leaves each change's own error in it, and returns one that fails them all.
func (w *writer) commit(ctx context.Context, batch []*change) error {
	if _, err := w.tx.Exec(ctx, "BEGIN IMMEDIATE"); err != nil {
		return err
	}
	for _, c := range batch {
		if err := w.apply(ctx, c); err != nil {
			return err
		}
	}
	_, err := w.tx.Exec(ctx, "COMMIT")
	return err
}

func (w *writer) apply(ctx context.Context, c *change) error {
	if !c.lone {
		if _, err := w.tx.Exec(ctx, "SAVEPOINT change"); err != nil {
			return err
		}
	}
	c.err = w.call(ctx, c.write)
	if errors.Is(c.err, ErrUnavailable) && !errors.Is(c.err, ErrFull) {
		return c.err // after a disk error SQLite may have dropped the transaction
	}
	if c.lone {
		return nil
	}
	if c.err != nil {
		if _, err := w.tx.Exec(ctx, "ROLLBACK TO change"); err != nil {
			return err
		}
	}
	_, err := w.tx.Exec(ctx, "RELEASE change")
	return err
}

// call keeps one request's panic from ending the writer, and the server with it.
func (w *writer) call(ctx context.Context, write Write) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic in a write: %v\n%s", cause, debug.Stack())
		}
	}()
	return write(ctx, w.tx)
}
