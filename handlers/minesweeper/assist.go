package minesweeper

import (
	"net/http"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/handlers/web"
)

// hint goes a step further at each press: where to look, the conclusion, nothing.
func hint(r *web.Request, s *seat) error {
	if s.game.State().Over() {
		if r.FromScript() {
			return nil // asked before the end showed; a refusal would hide the result
		}
		return web.Refuse(http.StatusUnprocessableEntity, "the game is over, so there is no move to hint at")
	}
	s.hint = (s.hint + 1) % (conclusion + 1)
	if s.game.State() == mines.Ready && s.hint == conclusion {
		s.hint = noHint // before the first click there is only one thing to say
	}
	if s.hint == noHint {
		s.spoken = "Hint hidden."
	}
	return nil
}

func odds(_ *web.Request, s *seat) error {
	s.odds, s.hint = !s.odds, noHint
	if !s.odds {
		s.spoken = "Odds hidden."
	}
	return nil
}

func undo(_ *web.Request, s *seat) error {
	if s.game.State() == mines.Won || !s.game.Undo() {
		s.spoken = "There is nothing to undo."
		return nil
	}
	if s.kept {
		s.beginSequel()
	}
	s.hint, s.spoken = noHint, "Took back the last move."
	return nil
}
