package life

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"image/png"
	"net/http"
	"time"

	"github.com/cellar-games/cellar/games/life"
	"github.com/cellar-games/cellar/games/life/animation"
	"github.com/cellar-games/cellar/games/life/library"
	"github.com/cellar-games/cellar/games/life/pattern"
	"github.com/cellar-games/cellar/games/life/workbench"
	"github.com/cellar-games/cellar/handlers/web"
	"github.com/cellar-games/cellar/internal/runner"
	"github.com/cellar-games/cellar/templates"
)

// An embed is a page for another site's frame: a GIF, its first frame for when it
// is paused, and a link back. Nothing here reads or writes a session.

const (
	// embedPolicy has no frame-ancestors, so any page may frame an embed. With no
	// script and no form, there is nothing in it to trick a visitor into pressing.
	embedPolicy = "default-src 'none'; style-src 'self'; img-src 'self'; form-action 'none'; base-uri 'none'"
	// embedCaching bounds how long a browser or a proxy goes on showing a deleted link.
	embedCaching = "public, max-age=300"
	// embedRetrySeconds is when a frame that found the server busy asks again, since it has no button for that.
	embedRetrySeconds = "10"

	// The picture is drawn for the frame that Share offers, less its border and its bar.
	embedWidth, embedHeight = 478, 314
	// maxEmbedGIF is small, since the reader of a post has not asked for a download.
	maxEmbedGIF = 1 << 20
)

// embedFrames are tried in turn. With 0 a loop is looked for, which can take seconds.
var embedFrames = []int{0, 100, 16}

// An embed holds the pictures of one pattern.
type embed struct {
	name, link    string
	ground        string // the colour of an empty cell, as #rrggbb
	still, moving []byte // moving is nil if the pattern is still, or too much to animate
	// mayChange is set if drawing it again could give other pictures: it is a host's
	// file, or time ran short.
	mayChange bool
}

func (h *Handler) showEmbed(r *web.Request) error {
	r.SetHeader("Content-Security-Policy", embedPolicy)
	e, err := h.findEmbed(r)
	if err != nil {
		if isTemporary(err) {
			r.SetHeader("Refresh", embedRetrySeconds)
		}
		// The site's error page may not be framed, and reads the session.
		return r.Render("life-embed", templates.LifeEmbed{Name: "Life", Link: "/life", Refusal: h.refuseEmbed(r, err)})
	}
	r.SetHeader("Cache-Control", embedCaching)
	return r.Render("life-embed", templates.LifeEmbed{ID: r.Param("name"), Name: e.name, Link: e.link, Ground: e.ground, Moves: e.moving != nil})
}

// showEmbedPicture serves the picture that choose takes from an embed.
func (h *Handler) showEmbedPicture(choose func(embed) []byte) web.Handler {
	return func(r *web.Request) error {
		e, err := h.findEmbed(r)
		if err != nil {
			_, err = fmt.Fprintln(r.Body("text/plain; charset=utf-8"), h.refuseEmbed(r, err))
			return err
		}
		picture := choose(e)
		r.SetHeader("Cache-Control", embedCaching)
		tag := fmt.Sprintf(`"%x-%x"`, len(picture), crc32.ChecksumIEEE(picture))
		r.SetHeader("ETag", tag)
		if r.HTTP.Header.Get("If-None-Match") == tag {
			r.SetStatus(http.StatusNotModified)
			return nil
		}
		_, err = r.Body(http.DetectContentType(picture)).Write(picture)
		return err
	}
}

func stillPicture(e embed) []byte { return e.still }

// movingPicture falls back on the still one, since a page may outlast its GIF in the cache.
func movingPicture(e embed) []byte {
	if e.moving == nil {
		return e.still
	}
	return e.moving
}

// refuseEmbed sets the status for an error, and returns its sentence.
func (h *Handler) refuseEmbed(r *web.Request, err error) string {
	status, sentence := h.site.Explain(markRefusal(err))
	r.SetStatus(status)
	return sentence
}

// A patternLoader loads a pattern in a lease's memory.
type patternLoader func(context.Context, *runner.Lease) (pattern.Any, error)

// findEmbed returns the embed of the library entry or the link that the address names.
func (h *Handler) findEmbed(r *web.Request) (embed, error) {
	id := r.Param("name")
	if entry, found := h.site.Patterns.Find(id); found {
		e := embed{name: entry.Name, link: entryPath(id), mayChange: entry.Kind == library.Hosted}
		return h.cachedEmbed(r, e, func(ctx context.Context, lease *runner.Lease) (pattern.Any, error) {
			return h.readEntry(ctx, lease, entry)
		})
	}
	// The store is asked every time, so that a deleted link ends on every instance.
	kept, err := h.findShared(r.Context(), id)
	if err != nil {
		return embed{}, err
	}
	return h.cachedEmbed(r, embed{name: kept.Name, link: "/life/s/" + id}, func(ctx context.Context, lease *runner.Lease) (pattern.Any, error) {
		bench, err := workbench.LoadAny(kept.Record, lease)
		if err != nil {
			return pattern.Any{}, err
		}
		return bench.AnyPattern(ctx)
	})
}

// cachedEmbed gives an embed its pictures, which are drawn only if they are not in the cache.
func (h *Handler) cachedEmbed(r *web.Request, e embed, load patternLoader) (embed, error) {
	return h.embeds.get(e.link, func() (embed, error) {
		// Others may be waiting for the drawing, so it goes on if this visitor leaves.
		ctx, cancel := context.WithCancel(context.WithoutCancel(r.Context()))
		defer cancel()
		defer context.AfterFunc(h.site.Lifetime, cancel)()

		err := h.site.Work.Animations.Do(ctx, func(ctx context.Context) error {
			lease := h.runner.Open("")
			defer lease.Close()
			p, err := load(ctx, lease)
			if err != nil {
				return err
			}
			return h.drawEmbed(ctx, &e, lease, p)
		})
		return e, err
	})
}

// drawEmbed gives an embed its pictures: a whole loop if it can, or else some frames, or else one.
func (h *Handler) drawEmbed(ctx context.Context, e *embed, lease *runner.Lease, p pattern.Any) error {
	if err := lease.Reserve(pictureMemory); err != nil {
		return err
	}
	ground := p.Rule.Colour(0)
	e.ground = fmt.Sprintf("#%02x%02x%02x", ground.R, ground.G, ground.B)
	tooMany := animation.MaxFrames + 1 // the fewest frames that have made too large a file
	for _, frames := range embedFrames {
		if frames >= tooMany {
			continue
		}
		drawn, err := h.drawInHalfTheTime(ctx, p, frames)
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case errors.Is(err, context.DeadlineExceeded):
			e.mayChange = true
		case errors.Is(err, life.ErrMemory):
		case err != nil:
			return err
		case len(drawn.File) > maxEmbedGIF:
			tooMany = drawn.Frames
		default:
			return e.setPictures(drawn)
		}
	}
	var err error
	e.still, err = animation.PNG(ctx, p)
	return err
}

// drawInHalfTheTime draws an embed's GIF, and leaves the rest of the job's time for a shorter one.
func (h *Handler) drawInHalfTheTime(ctx context.Context, p pattern.Any, frames int) (animation.Animation, error) {
	if deadline, limited := ctx.Deadline(); limited {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, time.Until(deadline)/2)
		defer cancel()
	}
	drawn, err := h.drawGIF(ctx, p, animation.Options{Frames: frames, Width: embedWidth, Height: embedHeight})
	if err != nil {
		return drawn, cmp.Or(ctx.Err(), err)
	}
	return drawn, nil
}

// setPictures takes the still picture from the GIF, so that pausing does not change the scale.
func (e *embed) setPictures(drawn animation.Animation) error {
	if drawn.Frames > 1 {
		e.moving = drawn.File
	}
	var still bytes.Buffer
	err := png.Encode(&still, drawn.First)
	e.still = still.Bytes()
	return err
}
