package life

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/cellar-games/cellar/handlers/internal/revision"
	"github.com/cellar-games/cellar/handlers/web"
)

// A request is an HTTP request together with the visitor's workbench.
type request struct {
	*bench
	h   *Handler
	r   *web.Request
	ctx context.Context

	linkID         string // the link on show, if the bench is not the visitor's own
	fromLink       bool   // the page that sent the request shows a link
	message        string // for the live region, which screen readers speak
	messageVisible bool   // the message is shown on the page too
	redirect       string // where a browser without script goes, if not to the page
}

// An action is what a route does with a request.
type action func(*request) error

func (h *Handler) newRequest(r *web.Request) *request {
	req := &request{bench: h.open(r.Session), h: h, r: r, ctx: r.Context()}
	if req.damaged {
		r.Notify("Your saved universe could not be read, so Life starts afresh.")
	}
	return req
}

func (req *request) close() { req.lease.Close() }

// get serves a GET, which stores nothing, about the universe or link on show.
func (h *Handler) get(do action) web.Handler {
	return h.getOwn(func(req *request) error {
		if err := req.showLink(); err != nil {
			return err
		}
		return do(req)
	})
}

// getOwn serves a GET about the visitor's own universe, whatever the page shows.
func (h *Handler) getOwn(do action) web.Handler {
	return func(r *web.Request) error {
		return markRefusal(retryOnMissingBlob(func() error {
			if err := r.Load(); err != nil {
				return err
			}
			req := h.newRequest(r)
			defer req.close()
			h.resumeJob(req)
			if err := req.resize(); err != nil {
				return err
			}
			return do(req)
		}))
	}
}

// A postMode says how a post bears on the universe that the page shows.
type postMode int

const (
	changesUniverse  postMode = iota // it edits or runs the cells
	replacesUniverse                 // it puts another pattern in their place
	readsUniverse                    // it leaves the cells alone, so a link stays a link
	keepsUniverse                    // it reads them, to save or share them
	ignoresUniverse                  // it works on My patterns
)

// post serves a post.
func (h *Handler) post(mode postMode, do action) web.Handler {
	return func(r *web.Request) error { return h.apply(r, mode, do) }
}

// apply runs an action with the session locked, stores the result and shows it.
func (h *Handler) apply(r *web.Request, mode postMode, do action) error {
	return markRefusal(retryOnMissingBlob(func() error {
		return r.Update(func(r *web.Request) error {
			req := h.newRequest(r)
			defer req.close()
			if err := req.resize(); err != nil {
				return err
			}
			// Only the page can carry a link's view. A program's post, which has no
			// revision, makes the link its own.
			onLink := strings.HasPrefix(r.Field("game"), sharedGame)
			onlyReads := mode == readsUniverse || mode == keepsUniverse
			if onLink && (mode == ignoresUniverse || onlyReads && r.Has(revision.Field)) {
				return req.applyToLink(mode, do)
			}
			return req.applyToOwn(mode, do)
		})
	}))
}

func (req *request) applyToOwn(mode postMode, do action) error {
	// Keeping the same thing again adds nothing, and its answer must bring the link again.
	if req.r.Repeat && mode != keepsUniverse {
		return req.show()
	}
	if err := req.adoptLink(mode); err != nil {
		return err
	}
	game := req.r.Field("game")
	otherGame := !req.fromLink && game != "" && game != fmt.Sprint(req.Game)
	if otherGame && mode != replacesUniverse && mode != ignoresUniverse {
		return errReplaced
	}
	req.joinStream(mode == changesUniverse)
	if err := req.perform(do); err != nil {
		return err
	}
	if err := req.h.store(req.ctx, req.r.Session, req.bench); err != nil {
		return err
	}
	return req.show()
}

// applyToLink runs an action on a link's pattern. Of the visitor's own bench,
// only the preferences can change.
func (req *request) applyToLink(mode postMode, do action) error {
	own := req.Bench
	err := req.showLink()
	if errors.Is(err, errLinkDeleted) && mode == ignoresUniverse {
		err = nil
	}
	if err != nil {
		return err
	}
	// A repeat runs again too: it starts from the same field, so it gives the same result.
	if err := req.perform(do); err != nil {
		return err
	}
	changed := copyPreferences(own, req.Bench) || own.News != req.News || req.linkID == ""
	own.News = req.News
	if mode == ignoresUniverse && req.r.Field("pattern") == req.linkID {
		req.Bench, req.linkID = own, "" // the link on show has just been deleted
	}
	if req.linkID != "" && req.redirect == "" {
		req.redirect = req.linkAddress()
	}
	if err := req.show(); err != nil {
		return err
	}
	if !changed {
		return nil
	}
	req.Bench = own
	return req.h.store(req.ctx, req.r.Session, req.bench)
}

// perform runs an action. A page without script has to be loaded to show its
// message, so that is stored.
func (req *request) perform(do action) error {
	req.Remark, req.News = "", ""
	req.rememberPen()
	if err := do(req); err != nil {
		return err
	}
	if req.messageVisible && !req.r.FromScript() {
		req.News = req.message
	}
	return nil
}

// resize takes the size of the page's window, which comes with every request.
func (req *request) resize() error {
	if req.r.Field("size") == "" {
		return nil
	}
	size, err := req.pair("size")
	if err == nil {
		req.View = req.View.Resize(size.X, size.Y)
	}
	return err
}
