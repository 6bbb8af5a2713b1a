package work

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"
)

var (
	// ErrBusy means that no slot came free in time. Trying again may work.
	ErrBusy = errors.New("the server is busy with other heavy work; try again in a moment")
	// ErrTime is the cause with which a job's context ends at its time limit.
	ErrTime = errors.New("the work was stopped at this server's time limit")
)

// A Pool bounds how many jobs run at once. One client may hold three quarters
// of the slots, since it may be a whole classroom, and a freed slot goes to the
// waiting client that holds the fewest.
type Pool struct {
	slots, share int
	wait, limit  time.Duration
	reserve      func() (release func(), err error) // the memory of one slot; may be nil

	mu      sync.Mutex
	running int
	held    map[string]int
	waiting []*waiter
}

type waiter struct {
	client  string
	granted chan struct{}
}

func newPool(slots int, wait, limit time.Duration) *Pool {
	return &Pool{slots: slots, share: max(1, slots*3/4), wait: wait, limit: limit, held: map[string]int{}}
}

// Do runs a job in a slot. If the job fails because its time ran out, the error
// is ErrTime.
func (p *Pool) Do(ctx context.Context, job func(context.Context) error) error {
	ctx, done, err := p.Start(ctx)
	if err != nil {
		return err
	}
	defer done()
	if err = job(ctx); errors.Is(err, context.DeadlineExceeded) {
		if cause := context.Cause(ctx); errors.Is(cause, ErrTime) {
			return cause
		}
	}
	return err
}

// Start takes a slot, or returns ErrBusy after a short wait. The job runs under
// the context returned and calls done at its end; further calls do nothing. A
// job that outlives its request starts from context.WithoutCancel.
func (p *Pool) Start(ctx context.Context) (job context.Context, done func(), err error) {
	client := Client(ctx)
	if err := p.acquire(ctx, client); err != nil {
		return nil, nil, err
	}
	var cancel context.CancelFunc
	if p.limit > 0 {
		job, cancel = context.WithTimeoutCause(ctx, p.limit, fmt.Errorf("%w of %g seconds", ErrTime, p.limit.Seconds()))
	} else {
		job, cancel = context.WithCancel(ctx)
	}
	leave := sync.OnceFunc(func() {
		cancel()
		p.mu.Lock()
		defer p.mu.Unlock()
		p.release(client)
	})
	if p.reserve == nil {
		return job, leave, nil
	}
	release, err := p.reserve()
	if err != nil {
		leave()
		return nil, nil, err
	}
	return job, func() { release(); leave() }, nil
}

// Running returns how many slots are taken.
func (p *Pool) Running() int {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.running
}

func (p *Pool) acquire(ctx context.Context, client string) error {
	w := &waiter{client: client, granted: make(chan struct{})}
	p.mu.Lock()
	p.waiting = append(p.waiting, w)
	p.grant()
	p.mu.Unlock()

	var err error
	select {
	case <-w.granted:
		return nil
	case <-time.After(p.wait):
		err = ErrBusy
	case <-ctx.Done():
		err = ctx.Err()
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if i := slices.Index(p.waiting, w); i >= 0 {
		p.waiting = slices.Delete(p.waiting, i, i+1)
	} else {
		p.release(client) // granted just as the wait ended
	}
	return err
}

func (p *Pool) release(client string) {
	p.running--
	if p.held[client]--; p.held[client] == 0 {
		delete(p.held, client)
	}
	p.grant()
}

// grant hands a free slot to the most deserving waiter, if there is one.
func (p *Pool) grant() {
	if p.running >= p.slots {
		return
	}
	best, fewest := -1, p.share
	for i, w := range p.waiting {
		if held := p.held[w.client]; held < fewest {
			best, fewest = i, held
		}
	}
	if best < 0 {
		return
	}
	w := p.waiting[best]
	p.waiting = slices.Delete(p.waiting, best, best+1)
	p.running++
	p.held[w.client]++
	close(w.granted)
}
