// Package minestable keeps a visitor's game of Minesweeper in their session,
// plays their moves and shows the board. The ordinary page and the daily board
// are each a [Table].
//
// A request calls [Load] once, and works on the [State] that it returns. To
// follow a click, start at [State.Move].
package minestable

import (
	"crypto/rand"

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

// releasedTable matches minesweeper.Table, which this package cannot import.
type releasedTable[K Keeper] interface {
	~struct {
		Path, Record string
		Keeper       K
		Coached      bool
	}
}

// From converts a minesweeper.Table, which exported functions take.
func From[T releasedTable[K], K Keeper](released *T) *Table {
	fields := struct {
		Path, Record string
		Keeper       K
		Coached      bool
	}(*released)
	return &Table{fields.Path, fields.Record, fields.Keeper, fields.Coached}
}

// NewID names a game.
func NewID() string { return rand.Text()[:16] }

// Page is [web.Request.Page] with the styles and scripts that a table needs.
func (t *Table) Page(r *web.Request, title, section string) templates.Page {
	page := r.Page(title, section)
	AddAssets(&page, PlayScripts...)
	if t.Coached {
		page.Scripts = append(page.Scripts, "mines/replay-drop.js")
	}
	return page
}

// PlayScripts are those of a board that takes moves.
var PlayScripts = []string{"mines/play.js", "mines/moves.js", "mines/timer.js", "mines/keys.js", "mines/pause.js", "mines/switch.js"}

// AddAssets gives a page what any board needs, and its own scripts. It names the
// modules that those import too, so that they load side by side.
func AddAssets(page *templates.Page, scripts ...string) {
	page.Styles = []string{"mines/board.css", "mines/page.css", "mines/small-screens.css"}
	page.Scripts = append([]string{"mines/board.js", "mines/gestures.js", "mines/zoom.js", "mines/forms.js"}, scripts...)
}
