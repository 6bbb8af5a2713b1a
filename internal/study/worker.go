// Package study finds the mistakes and findings of stored games, in the background.
// It is the only place that does, so a game is treated the same whether it was
// played here, loaded from a file or stored by an earlier release.
//
// The database says what is left to do: a game has findings or it has none. A
// [Worker] only knows whose games to look at next, so nothing is lost when a server
// stops, and two instances at worst study a game twice and store it once.
//
// One batch of about 10 ms runs at a time, newest games first, and then the worker
// rests for as long. So studying takes half a core at most, and holds the database
// for one short transaction at a time. Clients get batches in turn.
package study

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"github.com/cellar-games/cellar/internal/store"
	"github.com/cellar-games/cellar/internal/work"
)

const (
	// maxPlayers bounds the players who wait for a turn. One who is turned away is
	// taken up at their next game, or their next look at their records.
	maxPlayers = 4096

	// commitDelay is ample for the commit of a game's last move.
	commitDelay = 2 * time.Second
)

// A Worker studies the games of the players that it is told about. It is safe for
// concurrent use. A nil Worker studies nothing: a site that another program puts
// together has none.
type Worker struct {
	lifetime context.Context
	store    *store.Store
	pools    *work.Pools
	logger   *slog.Logger

	mu      sync.Mutex
	jobs    map[string]*job // by player
	stalled map[string]bool // see [Worker.IsStalled]
}

type job struct {
	done  chan struct{}
	again bool // games may have been stored since the job last looked
}

// NewWorker returns a worker that is idle, and that stops when lifetime ends.
func NewWorker(lifetime context.Context, db *store.Store, pools *work.Pools, logger *slog.Logger) *Worker {
	return &Worker{lifetime: lifetime, store: db, pools: pools, logger: logger, jobs: map[string]*job{}, stalled: map[string]bool{}}
}

// Start has a player's games studied, in the turns of the request's client. The
// channel is closed when none is left, or when the work cannot go on for now.
func (w *Worker) Start(request context.Context, player string) (done <-chan struct{}) {
	if w == nil {
		nothingToDo := make(chan struct{})
		close(nothingToDo)
		return nothingToDo
	}
	return w.start(work.Client(request), player)
}

// StartSoon is [Worker.Start] for a game that is about to be committed.
func (w *Worker) StartSoon(request context.Context, player string) {
	if w == nil {
		return
	}
	client := work.Client(request)
	time.AfterFunc(commitDelay, func() { w.start(client, player) })
}

// IsStalled reports whether the player's last batch failed for a cause that waiting
// will not mend, such as the cap on stored bytes. [Worker.Start] still tries again.
func (w *Worker) IsStalled(player string) bool {
	if w == nil {
		return true
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.stalled[player]
}

func (w *Worker) setStalled(player string, stalled bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if !stalled {
		delete(w.stalled, player)
		return
	}
	if len(w.stalled) >= maxPlayers {
		clear(w.stalled) // each is noted again at their next try
	}
	w.stalled[player] = true
}

func (w *Worker) start(client, player string) <-chan struct{} {
	w.mu.Lock()
	defer w.mu.Unlock()
	if running := w.jobs[player]; running != nil {
		running.again = true
		return running.done
	}
	j := &job{done: make(chan struct{})}
	if len(w.jobs) >= maxPlayers {
		close(j.done)
		return j.done
	}
	w.jobs[player] = j
	// Under a name of its own, a study cannot use up the client's share of storage.
	go w.run(work.WithClient(w.lifetime, "study for "+client), player, j)
	return j.done
}

func (w *Worker) run(ctx context.Context, player string, j *job) {
	for {
		more, err := w.takeTurn(ctx, player)
		unexpected := err != nil && ctx.Err() == nil && !isTemporary(err)
		if unexpected {
			w.logger.Error("studying games failed", "error", err)
		}
		w.setStalled(player, unexpected || errors.Is(err, store.ErrFull))
		if w.finish(player, j, more, err != nil) {
			return
		}
	}
}

// isTemporary reports whether an error is an outage or a shortage, which requests report.
func isTemporary(err error) bool {
	return errors.Is(err, store.ErrUnavailable) || errors.Is(err, store.ErrConflict) || errors.Is(err, work.ErrMemory)
}

// finish ends the job if it failed or has nothing left to do, and reports whether it did.
func (w *Worker) finish(player string, j *job, more, failed bool) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	if !failed && (more || j.again) {
		j.again = false
		return false
	}
	delete(w.jobs, player)
	close(j.done)
	return true
}

// takeTurn studies one batch. The slot stays taken for as long again, which is the rest.
func (w *Worker) takeTurn(ctx context.Context, player string) (more bool, err error) {
	release, err := w.pools.Studies.Wait(ctx)
	if err != nil {
		return false, err
	}
	began := time.Now()
	defer func() { time.AfterFunc(time.Since(began), release) }()
	return w.studyBatch(ctx, player)
}
