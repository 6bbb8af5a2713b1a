package minesweeper

import (
	"cmp"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/games/mines/generate"
	"github.com/cellar-games/cellar/games/mines/play"
	"github.com/cellar-games/cellar/handlers/internal/minestable"
	"github.com/cellar-games/cellar/handlers/web"
)

// newGame starts a game. The menus post the field "menu", so that choosing what
// is chosen already does not end the game under way.
func newGame(r *web.Request, s *minestable.State) error {
	current := mines.Description{Size: s.Game.Size, Mode: s.Game.ChosenMode(), Grade: s.Game.Grade}
	next, err := postedChoices(r, current)
	if err != nil {
		return err
	}
	if r.Has("menu") && s.Game.State() == mines.Playing {
		if next == current {
			s.Message = "That is chosen already, so your game goes on. The face starts a new one."
			return nil
		}
		s.Message = abandoned
	}
	next.ID = minestable.NewID()
	game, err := mines.NewGame(next, nil)
	if err != nil {
		return web.Invalid(err)
	}
	return s.Start(r, &play.Game{Game: game})
}

const abandoned = "The game that you had under way was abandoned."

// postedChoices changes a game's size, mode and grade as the post says. With no
// level or size, what is not posted stays as it is: that is the face's button.
func postedChoices(r *web.Request, next mines.Description) (_ mines.Description, err error) {
	if minestable.HasLevel(r) {
		next.Mode, next.Grade = mines.Classic, ""
		next.Size, err = minestable.PostedLevel(r)
		if err != nil {
			return next, err
		}
	}
	if r.Has("mode") {
		next.Mode, err = mines.ParseMode(cmp.Or(r.Word("mode"), "classic"))
		if err != nil {
			return next, web.Invalid(err)
		}
	}
	if r.Has("grade") {
		grade, err := generate.ParseGrade(r.Word("grade"))
		if err != nil {
			return next, web.Invalid(err)
		}
		next.Grade = ""
		if grade != generate.Any {
			next.Grade = grade.String()
		}
	}
	if next.Mode != mines.NoGuess {
		next.Grade = ""
	}
	return next, nil
}

// again starts the finished game's board over, as practice.
func again(r *web.Request, s *minestable.State) error {
	game, err := s.Game.Again(minestable.NewID())
	if err != nil {
		return web.Invalid(err)
	}
	return s.Start(r, game)
}
