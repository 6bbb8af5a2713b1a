package minestable

import (
	"cmp"
	"net/http"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/handlers/web"
)

// PostedLevel reads the field "level" or, for a custom board, the fields of [PostedSize].
func PostedLevel(r *web.Request) (mines.Size, error) {
	level := r.Word("level")
	if size, classic := mines.LevelSize(level); classic {
		return size, nil
	}
	if level != "custom" && r.Has("level") {
		return mines.Size{}, web.Refuse(http.StatusUnprocessableEntity,
			"the level must be beginner, intermediate, expert or custom, not %.40q", level)
	}
	return PostedSize(r)
}

// HasLevel reports whether a post has anything for [PostedLevel] to read.
func HasLevel(r *web.Request) bool {
	return r.Has("level") || r.Has("width") || r.Has("height") || r.Has("mines")
}

// PostedSize reads the fields "width", "height" and "mines".
func PostedSize(r *web.Request) (mines.Size, error) {
	width, errWidth := r.Int("width")
	height, errHeight := r.Int("height")
	count, errMines := r.Int("mines")
	size := mines.Size{Width: width, Height: height, Mines: count}
	return size, cmp.Or(errWidth, errHeight, errMines, web.Invalid(size.Check()))
}
