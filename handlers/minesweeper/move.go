package minesweeper

import (
	"cmp"
	"fmt"
	"net/http"
	"strings"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/handlers/web"
)

// maxMovesPerPost is what a fast player clicks while a slow line answers once.
const maxMovesPerPost = 8

// Move plays a click, and then any in the field "then", as in "flag:3,4 open:5,6".
func (t *Table) Move(r *web.Request) error { return t.action(moves)(r) }

func moves(r *web.Request, s *seat) error {
	later := strings.Fields(strings.ToLower(r.Field("then")))
	if len(later) >= maxMovesPerPost {
		return web.Refuse(http.StatusUnprocessableEntity, "a post takes at most %d moves", maxMovesPerPost)
	}
	if !r.Has("cell") {
		return web.Refuse(http.StatusUnprocessableEntity, `the field "cell" is missing`)
	}
	err := move(r, s, cmp.Or(r.Word("action"), "open"), r.Field("cell"))
	for ; err == nil && len(later) > 0; later = later[1:] {
		action, cell, _ := strings.Cut(later[0], ":")
		err = move(r, s, action, cell)
	}
	return err
}

func move(r *web.Request, s *seat, action, cell string) error {
	game := s.game
	at, err := mines.ParsePoint(cell)
	if err != nil {
		return web.Invalid(err)
	}
	asked, err := mines.ParseKind(action)
	if err != nil {
		return web.Invalid(err)
	}
	kind := preferred(r, game, asked, at)

	now := r.Arrived
	if game.State() == mines.Ready && game.Layout() == nil && len(game.Targets(kind, at)) > 0 {
		if err := deal(r, game, at); err != nil {
			return err
		}
		now = r.Site.Now() // the search for a board is not the player's time
	} else if targets := game.Targets(kind, at); game.Mode == mines.Fair && len(targets) > 0 {
		if err := playFair(r, game, targets); err != nil {
			return err
		}
	}
	opened := game.Opened()
	if err := game.Play(kind, at, now); err != nil {
		return web.Invalid(err)
	}
	s.hint, s.spoken = noHint, describeMove(game, kind, at, game.Opened()-opened)
	return nil
}

// preferred applies the visitor's settings to a click.
func preferred(r *web.Request, game *mines.Game, kind mines.Kind, at mines.Point) mines.Kind {
	onNumber := game.Size.Contains(at) && game.View().At(at).IsOpen()
	switch {
	case kind == mines.Open && onNumber && r.Preferences().NumberClick == "":
		return mines.Chord
	case kind == mines.Flag && r.Preferences().QuestionMarks:
		return mines.Mark
	}
	return kind
}

// describeMove tells a screen reader what a click did. The end of a game speaks for itself.
func describeMove(game *mines.Game, kind mines.Kind, at mines.Point, opened int) string {
	switch cell := game.View().At(at); {
	case game.State().Over():
		return ""
	case opened == 1 && cell.IsOpen():
		return fmt.Sprintf("%s is %d. Opened 1 cell.", at.Name(), cell)
	case opened > 0:
		return fmt.Sprintf("%s opened %d cells.", at.Name(), opened)
	case cell.IsOpen() && kind == mines.Chord:
		return at.Name() + " opened nothing. " + whyNoChord(game.View(), at)
	case cell.IsOpen():
		return at.Name() + " is already open."
	case cell == mines.Flagged && (kind == mines.Open || kind == mines.Chord):
		return at.Name() + " is flagged, so it stays covered."
	case kind == mines.Chord:
		return at.Name() + " is covered, and a chord needs a number."
	case cell == mines.Flagged:
		return fmt.Sprintf("%s is flagged. Mines left: %d.", at.Name(), game.MinesLeft())
	case cell == mines.Questioned:
		return at.Name() + " has a question mark."
	}
	return fmt.Sprintf("%s has no flag. Mines left: %d.", at.Name(), game.MinesLeft())
}

func whyNoChord(view mines.View, number mines.Point) string {
	flags, covered := 0, 0
	for cell := range view.Neighbours(number) {
		if view.At(cell) == mines.Flagged {
			flags++
		} else if !view.At(cell).IsOpen() {
			covered++
		}
	}
	if covered == 0 {
		return "No cell around it is left to open."
	}
	return fmt.Sprintf("Flags needed: %d. Placed: %d.", view.At(number), flags)
}
