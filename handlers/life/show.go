package life

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"net/http"
	"slices"
	"strings"

	"github.com/cellar-games/cellar/games/life/library"
	"github.com/cellar-games/cellar/games/life/quad"
	"github.com/cellar-games/cellar/games/life/view"
	"github.com/cellar-games/cellar/games/life/workbench"
	"github.com/cellar-games/cellar/handlers/web"
	"github.com/cellar-games/cellar/internal/universes"
	"github.com/cellar-games/cellar/templates"
)

// A page shows this much of a file's comments. Exports keep them all.
const maxComments, maxCommentLength = 200, 500

// The page names every module, so that the browser fetches them all at once.
var scripts = []string{"life-page.js", "life-view.js", "life-play.js", "life-pointer.js", "life-files.js", "life-keys.js", "life.js"}

// draw returns the view of a bench's present cells.
func (b *bench) draw(ctx context.Context, v view.Viewport) (templates.LifeBoard, error) {
	cells, err := b.Cells(ctx)
	if err != nil {
		return templates.LifeBoard{}, err
	}
	return templates.NewLifeBoard(ctx, b.Bench, cells, b.earlier(), v)
}

// earlier returns the previous generation, if newborn cells are to be marked
// and it is at hand.
func (b *bench) earlier() *quad.Tree {
	if !b.Newborns {
		return nil
	}
	before := b.Now().At(new(big.Int).Sub(b.Now().Generation, big.NewInt(1)))
	if known, ok := b.lease.Recall(before); ok && known.Equal(before) {
		return &known.Cells
	}
	return nil
}

func (t *turn) board(v view.Viewport) (templates.LifeBoard, error) {
	board, err := t.draw(t.ctx, v)
	return t.dress(board), err
}

// dress adds to a board what only the request knows.
func (t *turn) dress(board templates.LifeBoard) templates.LifeBoard {
	if t.shared != "" {
		board.GameID = sharedGame + t.shared
	}
	board.Said, board.Aloud = t.said, t.aloud
	return board
}

// show answers with the board or, without script, the way back to the page.
func (t *turn) show() error {
	if !t.r.FromScript() {
		return t.r.Redirect(cmp.Or(t.next, "/life"))
	}
	board, err := t.board(t.View)
	if err != nil {
		return err
	}
	return t.r.Render("life-answer", board)
}

func showPage(t *turn) error {
	if t.News != "" {
		t.tell(t.News)
	}
	// Until script has measured the window, the picture must cover any.
	v := t.View
	if v.Equal(v.Resize(view.Viewport{}.Size())) {
		v = v.Resize(1920, 1200)
	}
	board, err := t.board(v)
	if err != nil {
		if errors.Is(err, universes.ErrGone) && t.moved() {
			return err
		}
		// The tools must still be there to clear what cannot be shown.
		status, sentence := t.h.site.Explain(explain(err))
		if status >= http.StatusInternalServerError {
			return err
		}
		t.r.Notify(sentence)
		t.Stamp, t.Finding = nil, workbench.Blob{}
		if board, err = templates.NewLifeBoard(t.ctx, t.Bench, quad.Tree{}, nil, v); err != nil {
			return err
		}
		board = t.dress(board)
	}
	page := templates.LifePage{Page: t.r.Page("Life", "life"), Board: board, MaxUpload: maxUpload}
	page.Styles, page.Scripts = []string{"life-picture.css", "life.css"}, scripts
	page.Description = "Conway's Life on an endless plane: draw, open any pattern, and go to any generation."
	if name := t.Title().Name; name != "" {
		page.Title += " · " + name
	}
	if t.shared != "" {
		page.Description = "A pattern shared from Cellar: " + caption(t.Now(), board.Population) + "."
		page.Preview = "/life/s/" + t.shared + "/preview.png"
	}
	page.About, _ = t.about() // if the pattern cannot be read, the notice says so already
	if page.Library, err = t.library(); err != nil {
		return err
	}
	return t.r.Render("life-page", page)
}

// moved reports whether the session has been stored again since it was read.
func (t *turn) moved() (moved bool) {
	_ = t.h.read(t.ctx, t.r.Session.Token(), func(b *bench) error { // a failure is no sign of change
		moved = b.Revision > t.Revision
		return nil
	})
	return moved
}

func caption(at workbench.Moment, population *big.Int) string {
	cells := templates.LifeFigure{Int: population}.Short() + " cells"
	if population.Cmp(big.NewInt(1)) == 0 {
		cells = "1 cell"
	}
	return fmt.Sprintf("%s · generation %s · %v", cells, templates.LifeFigure{Int: at.Generation}.Short(), at.Rule)
}

func (t *turn) about() (templates.LifeAbout, error) {
	p, err := t.Pattern(t.ctx)
	about := templates.LifeAbout{
		Name: t.Title().Name, Author: fmt.Sprintf("%.*s", maxCommentLength, p.Author), More: max(len(p.Comments)-maxComments, 0),
		Rule: t.Now().Rule, Generation: t.Now().Generation, Population: p.Cells.Population(), Bounds: p.Cells.Bounds(),
	}
	for _, comment := range p.Comments[:len(p.Comments)-about.More] {
		about.Comments = append(about.Comments, fmt.Sprintf("%.*s", maxCommentLength, comment))
	}
	return about, err
}

func showAbout(t *turn) error {
	about, err := t.about()
	if err != nil {
		return err
	}
	return t.r.Render("life-about", about)
}

// keptGroup is the choice of group that shows only My patterns.
const keptGroup = "mine"

func (t *turn) library() (templates.LifeLibrary, error) {
	list := templates.LifeLibrary{Query: t.r.Field("q"), Group: t.r.Field("group"), Current: t.Title().Source}
	list.Groups = slices.DeleteFunc(library.Search(list.Query), func(group library.Group) bool {
		return list.Group != "" && list.Group != group.Title
	})
	if list.Group == "" && list.Query == "" {
		list.Groups = slices.Insert(list.Groups, 0, wonders())
		// The whole library is a fifth of a first visit, so the page starts with a part.
		if list.Partial = !t.r.Has("q"); list.Partial {
			list.Groups = list.Groups[:2]
		}
	}
	player := t.r.Session.Player()
	if player == "" || list.Group != "" && list.Group != keptGroup {
		return list, nil
	}
	patterns, err := t.h.site.Store.LifePatterns(t.ctx, player)
	for _, p := range patterns {
		if !strings.Contains(strings.ToLower(p.Name), t.r.Word("q")) {
			continue
		}
		kept := templates.LifeKept{ID: p.ID, Name: p.Name, Caption: p.Caption}
		if p.Shared {
			kept.Link = t.r.AbsoluteURL("/life/s/" + p.ID)
		}
		list.Kept = append(list.Kept, kept)
	}
	return list, err
}

// wonders heads the list with the entries most worth a newcomer's first minute.
func wonders() library.Group {
	group := library.Group{Title: "Start here"}
	for _, slug := range []string{"gosper-glider-gun", "pulsar", "r-pentomino", "copperhead", "spacefiller", "space-rake"} {
		if entry, found := library.Find(slug); found {
			group.Entries = append(group.Entries, entry)
		}
	}
	return group
}

func showLibrary(t *turn) error {
	list, err := t.library()
	if err != nil {
		return err
	}
	return t.r.Render("life-list", list)
}

// Card returns the visitor's universe as the home page shows it. One that is not
// at hand is shown without its cells, rather than keep the page waiting.
func (h *Handler) Card(r *web.Request) templates.LifeCard {
	b := h.open(r.Session)
	defer b.lease.Close()
	ctx, cancel := context.WithTimeout(r.Context(), patience)
	defer cancel()
	cells, _ := b.Cells(ctx)
	v := view.Viewport{}.Resize(552, 380).Fit(cells.Bounds(), view.Normal+2)
	return templates.LifeCard{
		Picture: templates.DrawLife(cells, b.earlier(), v), Name: b.Title().Name,
		Generation: templates.LifeFigure{Int: b.Now().Generation}, Started: b.Revision > 0,
	}
}
