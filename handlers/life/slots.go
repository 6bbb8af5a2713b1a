package life

import (
	"context"
	"errors"
	"net/http"

	"github.com/cellar-games/cellar/handlers/web"
	"github.com/cellar-games/cellar/internal/work"
)

// slotKey marks the context of a request that holds a slot, and must not wait for another.
type slotKey struct{}

// withShortSlot runs a handler whose cost grows with the pattern as a short job.
func (h *Handler) withShortSlot(handle web.Handler) web.Handler {
	return withSlot(h.site.Work.Short, handle)
}

// withSlot runs a handler in a slot of a pool, under its time limit.
func withSlot(pool *work.Pool, handle web.Handler) web.Handler {
	return func(r *web.Request) error {
		return pool.Do(r.Context(), func(ctx context.Context) error {
			defer func(unlimited *http.Request) { r.HTTP = unlimited }(r.HTTP)
			r.HTTP = r.HTTP.WithContext(context.WithValue(ctx, slotKey{}, true))
			err := handle(r)
			if cause := context.Cause(ctx); err != nil && errors.Is(cause, work.ErrTime) && !errors.Is(err, work.ErrTime) {
				return cause
			}
			return err
		})
	}
}

// withExportSlot gives a GIF a slot of its own kind, so that a hint or an edit never waits behind one.
func (h *Handler) withExportSlot(handle web.Handler) web.Handler {
	return func(r *web.Request) error {
		if r.Word("format") == "gif" {
			return withSlot(h.site.Work.Animations, handle)(r)
		}
		return h.withShortSlot(handle)(r)
	}
}
