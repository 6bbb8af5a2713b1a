package life

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"math/big"
	"net/http"
	"strings"
	"unicode"

	"github.com/cellar-games/cellar/games/life/view"
	"github.com/cellar-games/cellar/games/life/workbench"
	"github.com/cellar-games/cellar/handlers/web"
	"github.com/cellar-games/cellar/internal/store"
	"github.com/cellar-games/cellar/templates"
)

// idLength gives 100 bits, so that a link cannot be guessed.
const idLength = 20

const untitled = "Untitled"

var errNoPattern = web.Refuse(http.StatusNotFound, "there is no such pattern; its owner may have deleted it")

// isID reports whether text has the form of an id.
func isID(text string) bool {
	return len(text) == idLength && strings.Trim(text, "abcdefghijklmnopqrstuvwxyz234567") == ""
}

// loadKept loads a pattern that is shared or is the visitor's own, and says which.
func (req *request) loadKept(id string) (kept *workbench.Bench, mine bool, err error) {
	if !isID(id) {
		return nil, false, errNoPattern
	}
	player := req.r.Session.Player()
	p, err := req.h.site.Store.LifePattern(req.ctx, player, id)
	if errors.Is(err, store.ErrNotFound) {
		return nil, false, errNoPattern
	}
	if err != nil {
		return nil, false, err
	}
	kept, err = workbench.LoadAny(p.Record, req.lease)
	if err != nil {
		return nil, false, err
	}
	kept.SetKeptID(id)
	return kept, p.Player == player, nil
}

// keep returns the write that stores a bench's universe under a name, as seen through v.
func (req *request) keep(b *workbench.Bench, v view.Viewport, name string, shared bool) (id string, write store.Write, err error) {
	p := store.LifePattern{Player: req.r.Session.EnsurePlayer(), Name: name, Shared: shared, Created: req.h.site.Now()}
	blobs, size, err := req.h.extract(req.ctx, b, v, &p)
	if err != nil {
		return "", nil, err
	}
	return p.ID, store.KeepLifePattern(p, blobs), req.h.site.Store.Claim(req.ctx, size)
}

// extract completes p with the bench's universe, and returns the blobs to store with it.
func (h *Handler) extract(ctx context.Context, b *workbench.Bench, v view.Viewport, p *store.LifePattern) (blobs map[string][]byte, size int, err error) {
	kept, err := b.Extract(ctx, p.Name)
	if err != nil {
		return nil, 0, err
	}
	kept.View = v
	p.Record, err = kept.Record()
	if err != nil {
		return nil, 0, err
	}
	cells, err := b.AnyCells(ctx)
	if err != nil {
		return nil, 0, err
	}
	blobs, size = map[string][]byte{}, len(p.Record)
	for hash := range kept.Blobs() {
		blobs[hash] = kept.Fresh(hash)
		size += len(blobs[hash])
	}
	p.Name, p.Caption = cmp.Or(kept.Title().Name, untitled), caption(b.Now(), b.Now().Counted(cells).Population())

	// Keeping the same thing again changes nothing. Otherwise the id is random,
	// so that the address of a deleted link never works again.
	p.ID, err = h.site.Store.SameLifePattern(ctx, *p)
	if errors.Is(err, store.ErrNotFound) {
		p.ID, err = strings.ToLower(rand.Text()[:idLength]), nil
	}
	return blobs, size, err
}

// keepShown stores what the page shows, under the posted name, along with the session.
func (req *request) keepShown(shared bool) (id string, err error) {
	shown, err := req.shownBench()
	if err != nil {
		return "", err
	}
	frame, err := req.frame()
	if err != nil {
		return "", err
	}
	id, write, err := req.keep(shown, frame.Resize(req.View.Size()), req.keptName(), shared)
	if err != nil {
		return "", err
	}
	req.r.Session.Also(write)
	return id, nil
}

// keptName returns the name under which the post saves or shares the universe.
func (req *request) keptName() string {
	typed := strings.TrimFunc(req.r.Field("name"), func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) })
	return cmp.Or(typed, req.Title().Name, untitled)
}

func save(req *request) error {
	if _, err := req.keepShown(false); err != nil {
		return err
	}
	req.showMessage("Saved to My patterns.")
	return nil
}

func share(req *request) error {
	id, err := req.keepShown(true)
	if err != nil {
		return err
	}
	req.redirect = "/life/s/" + id
	if !req.r.FromScript() {
		return nil
	}
	req.announce("The link is ready.")
	offer, err := req.linkView(req.redirect, id, req.keptName())
	if err != nil {
		return err
	}
	return req.r.Render("life-link", offer)
}

func forget(req *request) error {
	id := req.r.Field("pattern")
	if !isID(id) {
		return errNoPattern
	}
	req.r.Session.Also(store.DeleteLifePattern(req.r.Session.Player(), id))
	req.showMessage("Deleted from My patterns.")
	return nil
}

// caption describes a kept pattern in a line.
func caption(at workbench.Moment, population *big.Int) string {
	return fmt.Sprintf("%s · generation %s · %.80s", countCells(population), templates.LifeFigure{Int: at.Generation}.Short(), at.RuleText())
}

func countCells(n *big.Int) string {
	if n.Cmp(big.NewInt(1)) == 0 {
		return "1 cell"
	}
	return templates.LifeFigure{Int: n}.Short() + " cells"
}
