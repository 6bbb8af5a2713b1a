package minesweeper

import (
	"cmp"
	"net/http"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/games/mines/generate"
	"github.com/cellar-games/cellar/handlers/web"
)

// newGame starts a game. With no level or size it keeps the size, and whichever
// of mode and grade are not posted: that is the face's button.
func (t *Table) newGame(r *web.Request, s *seat) (err error) {
	next := mines.Description{ID: NewID(), Size: s.game.Size, Mode: s.game.Mode, Grade: s.game.Grade}
	if r.Has("level") || hasSize(r) {
		next.Mode, next.Grade = mines.Classic, ""
		if next.Size, err = postedLevel(r); err != nil {
			return err
		}
	}
	if r.Has("mode") {
		if next.Mode, err = mines.ParseMode(cmp.Or(r.Word("mode"), "classic")); err != nil {
			return web.Invalid(err)
		}
	}
	if r.Has("grade") {
		grade, err := generate.ParseGrade(r.Word("grade"))
		if err != nil {
			return web.Invalid(err)
		}
		if next.Grade = ""; grade != generate.Any {
			next.Grade = grade.String()
		}
	}
	if next.Mode != mines.NoGuess {
		next.Grade = ""
	}
	game, err := mines.NewGame(next, nil)
	if err != nil {
		return web.Invalid(err)
	}
	return t.start(r, s, game)
}

func postedLevel(r *web.Request) (mines.Size, error) {
	level := r.Word("level")
	if size, classic := mines.LevelSize(level); classic {
		return size, nil
	}
	if level != "custom" && r.Has("level") {
		return mines.Size{}, web.Refuse(http.StatusUnprocessableEntity,
			"the level must be beginner, intermediate, expert or custom, not %.40q", level)
	}
	return postedSize(r)
}

func hasSize(r *web.Request) bool { return r.Has("width") || r.Has("height") || r.Has("mines") }

func postedSize(r *web.Request) (mines.Size, error) {
	width, errWidth := r.Int("width")
	height, errHeight := r.Int("height")
	count, errMines := r.Int("mines")
	size := mines.Size{Width: width, Height: height, Mines: count}
	return size, cmp.Or(errWidth, errHeight, errMines, web.Invalid(size.Check()))
}

// again starts the finished game's board over, as practice.
func (t *Table) again(r *web.Request, s *seat) error {
	if !s.game.State().Over() {
		return web.Refuse(http.StatusUnprocessableEntity, "only a finished game can be tried again")
	}
	return t.start(r, s, s.game.Again(NewID()))
}

func (t *Table) start(r *web.Request, s *seat, game *mines.Game) error {
	if err := t.replace(r, s, game); err != nil {
		return err
	}
	s.spoken = "New game."
	return nil
}
