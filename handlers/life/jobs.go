package life

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"time"

	"github.com/cellar-games/cellar/games/life/workbench"
	"github.com/cellar-games/cellar/handlers/session"
	"github.com/cellar-games/cellar/handlers/web"
)

// A job is a goal written in the session. A goroutine works towards it and
// stores its progress as it goes, so stopping it is erasing the goal, from any
// instance. If its instance dies, the next to see the goal takes it up.
const (
	// answerWait is how long a post waits for its job before it answers with progress.
	answerWait = time.Second
	// abandonedAfter is the silence after which another instance takes up a job.
	abandonedAfter = 5 * time.Second
)

// postWithJob serves a post that may start a job.
func (h *Handler) postWithJob(do action) web.Handler {
	return func(r *web.Request) error {
		var hasJob bool
		err := h.apply(r, changesUniverse, func(req *request) error {
			err := do(req)
			hasJob = req.Job != nil
			return err
		})
		if err != nil || !hasJob {
			return err
		}
		select {
		case <-h.startJob(r):
		case <-time.After(answerWait - h.site.Now().Sub(r.Arrived)):
		case <-r.Context().Done():
		}
		return markRefusal(retryOnMissingBlob(func() error { return h.answerWithProgress(r) }))
	}
}

// answerWithProgress replaces a post's answer with what its job has stored since.
func (h *Handler) answerWithProgress(r *web.Request) error {
	s, err := h.site.Sessions.Load(r.Context(), r.Session.Token())
	if err != nil {
		return err
	}
	r.Session = s
	r.Discard()
	req := h.newRequest(r)
	defer req.close()
	return showProgress(req)
}

// showProgress answers a page that asks how its job is going.
func showProgress(req *request) error {
	if req.Job != nil {
		req.announce("Working. Escape stops it.")
		return req.show()
	}
	finding, err := req.Reported(req.ctx)
	if err != nil {
		return err
	}
	if finding != nil {
		req.announce("%s", finding.Sentence)
	} else if err := req.announceFigures(""); err != nil {
		return err
	}
	return req.show()
}

// resumeJob takes up a job that nobody is working on.
func (h *Handler) resumeJob(req *request) {
	if req.Job != nil && h.site.Now().Sub(time.Unix(req.Job.Beat, 0)) > abandonedAfter {
		h.startJob(req.r)
	}
}

// startJob sees that the session's job is being worked on. The channel closes when it has ended.
func (h *Handler) startJob(r *web.Request) <-chan struct{} {
	id, ctx := idOf(r.Session), context.WithoutCancel(r.Context())
	return h.workers.start(id.key, func() {
		running, done, err := h.site.Work.Long.Start(ctx)
		if err == nil {
			defer done()
			err = h.runJobs(running, id)
		}
		if err != nil && h.site.Lifetime.Err() == nil {
			h.failJob(ctx, id, err)
		}
	})
}

// runJobs works until the session has no job, or the server stops.
func (h *Handler) runJobs(ctx context.Context, id sessionID) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(h.site.Lifetime, cancel)()

	for err == nil || errors.Is(err, errJobChanged) {
		err = h.read(ctx, id, func(b *bench) error {
			if b.Job == nil {
				return errSessionChanged
			}
			return (&job{h: h, session: id, bench: b}).run(ctx)
		})
	}
	if errors.Is(err, errSessionChanged) {
		return nil
	}
	return err
}

// failJob ends a job with a sentence that says why.
func (h *Handler) failJob(ctx context.Context, id sessionID, cause error) {
	_, sentence := h.site.Explain(markRefusal(cause))
	lease := h.runner.Open(id.key)
	defer lease.Close()
	err := h.update(ctx, id, func(s *session.Session) error {
		b := load(s, lease)
		if b.Job == nil {
			return errSessionChanged
		}
		b.Remark = sentence
		if b.Job.Task == workbench.Running {
			b.Remark += " The generations reached are kept."
			if cells, err := b.AnyCells(ctx); err == nil && b.Job.Reveal {
				b.Reveal(b.Now().Counted(cells))
			}
			_ = b.Checkpoint(ctx) // without one the pattern is only slower to load
		}
		b.Job = nil
		return h.put(ctx, s, b)
	})
	if err != nil && !errors.Is(err, errSessionChanged) {
		h.site.Logger.Error("ending a Life job failed", "error", err)
	}
}
