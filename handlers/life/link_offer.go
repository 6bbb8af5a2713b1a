package life

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/cellar-games/cellar/internal/store"
	"github.com/cellar-games/cellar/templates"
)

// linkView returns what Share offers for a pattern: the address of its page, and its embed.
func (req *request) linkView(path, id, name string) (templates.LifeLink, error) {
	var line strings.Builder
	frame := templates.LifeEmbed{Name: fmt.Sprintf("%.80s", name), Link: req.r.AbsoluteURL("/life/embed/" + id)}
	err := req.h.site.Templates.Render(&line, "life-embed-line", frame)
	return templates.LifeLink{Address: req.r.AbsoluteURL(path), EmbedLine: line.String()}, err
}

// existingLink returns what Share offers before any link is made: the link on show, or
// else the library's link to a pattern that has not been edited. Making a link without
// script leads to its page, and so to this.
func (req *request) existingLink() (templates.LifeLink, error) {
	id := cmp.Or(req.linkID, req.linkInAddress(), req.Title().Source)
	if entry, found := req.h.site.Patterns.Find(id); found {
		offer, err := req.linkView(entryPath(id), id, entry.Name)
		offer.InLibrary = true
		return offer, err
	}
	kept, err := req.h.findShared(req.ctx, id)
	if errors.Is(err, errNoPattern) {
		return templates.LifeLink{}, nil
	}
	if err != nil {
		return templates.LifeLink{}, err
	}
	return req.linkView("/life/s/"+id, id, kept.Name)
}

func showExistingLink(req *request) error {
	offer, err := req.existingLink()
	if err != nil {
		return err
	}
	return req.r.Render("life-link", offer)
}

// findShared returns a pattern that anyone may see, or errNoPattern.
func (h *Handler) findShared(ctx context.Context, id string) (store.LifePattern, error) {
	if !isID(id) {
		return store.LifePattern{}, errNoPattern
	}
	kept, err := h.site.Store.LifePattern(ctx, "", id)
	if errors.Is(err, store.ErrNotFound) {
		return kept, errNoPattern
	}
	return kept, err
}
