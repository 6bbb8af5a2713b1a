package minestable

import (
	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/handlers/internal/revision"
	"github.com/cellar-games/cellar/handlers/web"
	"github.com/cellar-games/cellar/templates"
)

// SetPaused answers a post that pauses or resumes the game. Each names its intent
// and depends on no cell, so a page that is behind may send it, and a second one
// changes nothing. Only a coached table has routes for it.
func (s *State) SetPaused(r *web.Request, paused bool) error {
	if r.Repeat {
		return s.answer(r)
	}
	if s.showsOtherGame(r) {
		return s.refuseBehind(r)
	}
	if s.Game.State() != mines.Playing || s.Game.IsPaused() == paused {
		return s.answer(r)
	}
	if paused {
		s.Game.Pause(r.Arrived)
	} else {
		s.Game.Unpause(r.Site.Now())
		s.Spoken = "The game goes on."
	}
	s.history.advanceByPause()
	if err := s.store(r); err != nil {
		return err
	}
	return s.answer(r)
}

// ChangeUnlessPaused is [State.Change] for a post that needs the board on show.
func (s *State) ChangeUnlessPaused(r *web.Request, apply func(*web.Request, *State) error) error {
	if s.Game.IsPaused() && !r.Repeat {
		return s.refusePaused(r)
	}
	return s.Change(r, apply)
}

// refusePaused changes nothing, and shows the covered board.
func (s *State) refusePaused(r *web.Request) error {
	return revision.Refuse(r, "The game is paused. Resume it first.", func() error { return s.renderCurrent(r) })
}

// picture draws the board, with every cell covered while the game is paused.
func (s *State) picture() *templates.MinesPicture {
	if s.Game.IsPaused() {
		return templates.PictureOfView(mines.NewView(s.Game.Size))
	}
	return templates.PictureOfGame(s.Game.Game)
}
