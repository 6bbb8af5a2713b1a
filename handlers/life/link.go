package life

import (
	"cmp"
	"encoding/json"
	"errors"
	"net/url"
	"strings"

	"github.com/cellar-games/cellar/games/life/pattern"
	"github.com/cellar-games/cellar/games/life/quad"
	"github.com/cellar-games/cellar/games/life/view"
	"github.com/cellar-games/cellar/games/life/workbench"
	"github.com/cellar-games/cellar/internal/store"
)

// A page that shows a link's pattern has the game field "shared:ID?STATE".
// Looking round the pattern stores nothing: the state carries the view and the
// selection from each answer to the next request.
// The first post that changes or runs the pattern makes it the visitor's own.
const sharedGame = "shared:"

// maxLinkState is ample for a view and a selection at the end of the plane.
const maxLinkState = 16 << 10

// A linkState is what a visitor can change while only looking at a link.
type linkState struct {
	View      view.Viewport `json:"view"`
	Follow    bool          `json:"follow,omitempty"`
	Cursor    *quad.Point   `json:"cursor,omitempty"`
	Selection *quad.Rect    `json:"selection,omitempty"`
}

func linkStateOf(b *workbench.Bench) linkState {
	return linkState{View: b.View, Follow: b.Follow, Cursor: b.Cursor, Selection: b.Selection}
}

func (s linkState) applyTo(b *workbench.Bench) {
	b.View, b.Follow, b.Cursor = s.View.Resize(b.View.Size()), s.Follow, s.Cursor
	b.Select(*cmp.Or(s.Selection, new(quad.RectOf(0, 0, 0, 0))))
}

func parseLinkState(text string) (linkState, error) {
	var s linkState
	errState := invalid(`the field "game" cannot be read`)
	if len(text) > maxLinkState || json.Unmarshal([]byte(text), &s) != nil {
		return s, errState
	}
	var points []quad.Point
	if s.Cursor != nil {
		points = append(points, *s.Cursor)
	}
	if s.Selection != nil {
		points = append(points, s.Selection.Min, s.Selection.Max)
	}
	for _, p := range points {
		// ParseCell refuses a coordinate that is missing or too large.
		if _, err := workbench.ParseCell(p.String()); err != nil {
			return s, errState
		}
	}
	return s, nil
}

// A link is a shared pattern as one visitor sees it.
type link struct {
	id    string
	bench *workbench.Bench
	// ofOwn is set if the visitor made the link, and their universe is still the same.
	ofOwn bool
	// entry is the pattern, if the link is to the library. Its cells are not stored.
	entry *pattern.Any
}

// linkGame returns the game field for the link on show.
func (req *request) linkGame() string {
	if req.entryInQuery() != "" && !req.r.Has("game") {
		return sharedGame + req.linkID // with no view, so that it is fitted again once the window is measured
	}
	state, _ := json.Marshal(linkStateOf(req.Bench)) // it holds only numbers
	return sharedGame + req.linkID + "?" + string(state)
}

// linkAddress returns the page that shows the link as the visitor now sees it.
func (req *request) linkAddress() string {
	return "/life/s/" + req.linkID + "?" + url.Values{"game": {req.linkGame()}}.Encode()
}

// requestedLink loads the link that the address or the game field names, or returns nil.
func (req *request) requestedLink() (*link, error) {
	field, inField := strings.CutPrefix(req.r.Field("game"), sharedGame)
	id, stateText, _ := strings.Cut(field, "?")
	inAddress := req.linkInAddress() != ""
	if !inField && !inAddress {
		return nil, nil
	}
	if !inField {
		id, stateText = req.linkInAddress(), ""
	}
	found, err := req.loadLink(id)
	if errors.Is(err, errNoPattern) && !inAddress {
		return nil, errLinkDeleted
	}
	if err != nil {
		return nil, err
	}
	kept := found.bench
	kept.View = kept.View.Resize(req.View.Size())
	copyPreferences(kept, req.Bench)
	if stateText != "" {
		state, err := parseLinkState(stateText)
		if err != nil {
			return nil, err
		}
		state.applyTo(kept)
		kept.News = req.News
	}
	return found, nil
}

// linkInAddress returns the id or the slug that the request's address names, or "".
func (req *request) linkInAddress() string { return cmp.Or(req.r.Param("share"), req.entryInQuery()) }

func (req *request) loadLink(id string) (*link, error) {
	if entry, found := req.h.site.Patterns.Find(id); found {
		return req.entryLink(entry)
	}
	if id != "" && id == req.entryInQuery() {
		return nil, errNoEntry(id)
	}
	kept, mine, err := req.loadKept(id)
	if err != nil {
		return nil, err
	}
	return &link{id: id, bench: kept, ofOwn: mine && kept.Now().Equal(req.Now())}, nil
}

// copyPreferences copies the options that belong to the visitor rather than to a pattern.
func copyPreferences(to, from *workbench.Bench) (changed bool) {
	changed = to.Speed != from.Speed || to.Folded != from.Folded || to.Newborns != from.Newborns || to.Why != from.Why
	to.Speed, to.Folded, to.Newborns, to.Why = from.Speed, from.Folded, from.Newborns, from.Why
	return changed
}

// showLink puts the requested link's pattern, if any, in place of the visitor's own.
func (req *request) showLink() error {
	link, err := req.requestedLink()
	if link == nil {
		return err
	}
	// Making a link without script leads to its page, which must go on being the owner's.
	if link.ofOwn && !req.r.Has("game") {
		req.showMessage("This page's address is the link to your universe.")
		if link.bench.View.Equal(req.View) {
			return nil
		}
	}
	req.Bench, req.linkID, req.fromLink = link.bench, link.id, true
	return nil
}

// adoptLink makes the requested link's pattern, if any, the visitor's own.
func (req *request) adoptLink(mode postMode) error {
	link, err := req.requestedLink()
	if errors.Is(err, errLinkDeleted) && mode == replacesUniverse {
		req.fromLink = true
		return req.keepOwnWork()
	}
	if link == nil {
		return err
	}
	req.fromLink = true
	if !link.bench.Now().Equal(req.Now()) {
		if err := req.keepOwnWork(); err != nil {
			return err
		}
	}
	switch {
	case link.entry != nil:
		err = req.OpenAny(req.ctx, *link.entry, link.id)
	case !link.ofOwn:
		err = req.Adopt(req.ctx, link.bench)
	}
	if err != nil {
		return err
	}
	linkStateOf(link.bench).applyTo(req.Bench)
	return nil
}

// keepOwnWork saves to My patterns a universe that a link is about to replace,
// unless it can be had again. Undo alone would not keep it for ever.
func (req *request) keepOwnWork() error {
	needed, err := req.isOnlyCopy()
	if !needed || err != nil {
		return err
	}
	_, write, err := req.keep(req.Bench, req.View, cmp.Or(req.Title().Name, "My drawing")+" (before a link)", false)
	if err == nil {
		// In a transaction of its own, so that a full list does not bar the link.
		err = req.h.site.Store.Apply(req.ctx, write)
	}
	switch {
	case err == nil:
		req.showMessage("Your own universe is safe in My patterns, and Undo brings it back.")
	case errors.Is(err, store.ErrLifeQuota):
		req.showMessage("My patterns is full, so your own universe is kept only by Undo.")
	case !errors.Is(err, workbench.ErrDamaged):
		return err
	}
	return nil
}

// isOnlyCopy reports whether the universe is the visitor's own work, or came
// from a saved pattern or a link that no longer exists.
func (req *request) isOnlyCopy() (bool, error) {
	title := req.Title()
	if !title.Kept() {
		return req.HasOwnWork(), nil
	}
	_, _, err := req.loadKept(title.KeptID)
	if errors.Is(err, errNoPattern) || errors.Is(err, workbench.ErrDamaged) {
		return true, nil
	}
	return false, err
}
