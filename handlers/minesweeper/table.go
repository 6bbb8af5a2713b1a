// Package minesweeper serves Minesweeper: its page, its moves, and the coach.
package minesweeper

import (
	"crypto/rand"
	"net/http"
	"net/url"

	"github.com/labstack/echo/v4"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/handlers/web"
	"github.com/cellar-games/cellar/templates"
)

// A Keeper stores results, and says how they stand.
type Keeper interface {
	// Keep is called once for a game, inside the update in which it ends or is
	// abandoned, so that the result shares the transaction of the last move.
	Keep(r *web.Request, game *mines.Game) error
	// Standing may be called before that transaction has committed.
	Standing(r *web.Request, game *mines.Game) (templates.MinesStanding, error)
}

// A Table is a place where a visitor has one game at a time.
type Table struct {
	Path    string // the page, which its routes lie under
	Record  string // the session record that holds the game
	Keeper  Keeper
	Coached bool // hints, odds, undo and new games are on offer
}

// Register adds the routes of the ordinary game, and returns its table.
func Register(routes *echo.Group, site *web.Site, keeper Keeper) *Table {
	t := &Table{Path: "/mines", Record: "mines", Keeper: keeper, Coached: true}
	routes.GET("/mines", site.Page(t.page))
	routes.GET("/mines/export", site.Page(t.Export))
	routes.GET("/mines/help", site.Page(help))
	routes.POST("/mines/move", site.Action(t.Move))
	routes.POST("/mines/new", site.Action(t.action(t.newGame)))
	routes.POST("/mines/again", site.Action(t.action(t.again)))
	routes.POST("/mines/hint", site.Action(t.action(hint)))
	routes.POST("/mines/odds", site.Action(t.action(odds)))
	routes.POST("/mines/undo", site.Action(t.action(undo)))
	routes.POST("/mines/import", site.Handle(uploadLimit, t.importBoard))
	registerAnalysis(routes, site)
	return t
}

// Game returns the visitor's game, or nil if they have none at this table.
func (t *Table) Game(r *web.Request) *mines.Game {
	if s := t.load(r); s.stored {
		return s.game
	}
	return nil
}

// Seat gives the visitor another game. One under way is kept as abandoned. It
// must be called inside an update.
func (t *Table) Seat(r *web.Request, game *mines.Game) error {
	s := t.load(r)
	if err := t.replace(r, s, game); err != nil {
		return err
	}
	return t.save(r, s)
}

// NewID names a game.
func NewID() string { return rand.Text()[:16] }

func (t *Table) replace(r *web.Request, s *seat, game *mines.Game) error {
	// A sequel that is given up adds nothing to the loss before it.
	if s.game.State() == mines.Playing && !s.kept && !s.isSequel() {
		if err := t.Keeper.Keep(r, s.game); err != nil {
			return err
		}
	}
	*s = seat{game: game}
	return nil
}

// A change is what one kind of post does to the seat.
type change func(*web.Request, *seat) error

// action wraps a change in what every post needs: it is not applied twice, nor
// to a game that the tab does not show, and the answer is the board or a redirect.
func (t *Table) action(apply change) web.Handler {
	return func(r *web.Request) error {
		s := t.load(r)
		if !r.Repeat && r.Field("game") != "" && r.Field("game") != s.label() {
			return t.catchUp(r, s)
		}
		var before outline
		if !r.Repeat {
			before = s.outline()
			if err := apply(r, s); err != nil {
				return err
			}
			if err := t.save(r, s); err != nil {
				return err
			}
		}
		if !r.FromScript() {
			return r.Redirect(t.Path + carriedOver(r, s))
		}
		return t.fragments(r, s, before)
	}
}

// carriedOver is the query that lets a page without script go on with its game
// where it was, with the switch as it was set.
func carriedOver(r *web.Request, s *seat) string {
	if !r.Has("shape") || r.Field("game") != s.label() {
		return ""
	}
	return "?" + url.Values{"action": {r.Word("action")}}.Encode()
}

func (t *Table) catchUp(r *web.Request, s *seat) error {
	r.SetStatus(http.StatusConflict)
	r.Notify("This tab was showing an older game, so that click was not played. Here is the current one.")
	if r.FromScript() {
		return t.fragments(r, s, outline{})
	}
	if !t.Coached {
		return web.Refuse(http.StatusConflict, "that page was showing an older game, so the click was not played")
	}
	return t.page(r)
}
