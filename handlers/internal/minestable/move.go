package minestable

import (
	"context"
	"errors"
	"net/http"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/games/mines/generate"
	"github.com/cellar-games/cellar/games/mines/play"
	"github.com/cellar-games/cellar/handlers/internal/random"
	"github.com/cellar-games/cellar/handlers/web"
)

// Move plays the moves of a post, stores the game and answers. It must be called
// inside an update. If one move is refused, none is stored.
//
// The page's script does not wait for one answer before it posts again. Each post
// carries every move that has had no answer, numbered, and the table remembers
// the last number that it played for each page. So posts may overlap, repeat or
// arrive in any order, and each move is played once, in its turn.
func (s *State) Move(r *web.Request) error {
	if !r.Has("page") {
		return s.ChangeUnlessPaused(r, playPlainMoves)
	}
	post, err := readPost(r)
	if err != nil {
		return err
	}
	sender := s.history.page(post.page)
	moves := post.movesAfter(sender.LastMove)
	if len(moves) == 0 {
		return s.catchUp(r)
	}
	if s.showsOtherGame(r) || post.revision > s.history.Revision {
		return s.refuseBehind(r)
	}
	// Moves made before their page knew of a pause are played under the cover.
	if s.Game.IsPaused() && post.revision == s.history.Revision {
		return s.refusePaused(r)
	}
	for _, move := range moves {
		if err := s.Game.Size.CheckCell(move.at); err != nil {
			return web.Invalid(err)
		}
		if s.reliesOnOldBoard(post, move) {
			return s.refuseBehind(r)
		}
	}

	last := moves[len(moves)-1]
	sender.syncClock(last.made, r.Arrived)
	sender.LastMove = last.number
	for _, move := range moves {
		kind, needed := move.kind(s.Game.View(), r.Preferences().FlagByNumber)
		if !needed {
			continue
		}
		if err := s.play(r, play.Click{Kind: kind, At: move.at, Made: sender.serverTime(move.made, r.Arrived)}); err != nil {
			return err
		}
	}
	if err := s.save(r, post.page); err != nil {
		return err
	}
	return s.answer(r)
}

// reliesOnOldBoard reports whether a move's result depends on more than its own
// cell, in a game that another page has changed. A click on a number depends on
// the cells around it, a click in fair mode on every number, and any click on the
// mines lying where they lay: a first click is safe only until somebody has dealt them.
func (s *State) reliesOnOldBoard(post post, move numberedMove) bool {
	if s.Game.State().Over() || !s.history.changedByOthers(post.page, post.revision) {
		return false
	}
	if move.intent == "open" && !s.Game.View().At(move.at).IsOpen() {
		return s.Game.Mode == mines.Fair || post.revision < s.history.Laid
	}
	return move.intent == "chord" || move.intent == "around" || move.intent == "around-or-chord"
}

// play makes one move. Only one that needs the solver takes a slot for work.
func (s *State) play(r *web.Request, click play.Click) error {
	var effect play.Effect
	var err error
	if s.Game.NeedsSolver(click) {
		err = r.Solve(func(ctx context.Context) (err error) {
			effect, err = s.Game.Play(ctx, click, r.Site.Now, random.New())
			if errors.Is(err, generate.ErrNotFound) {
				return web.Invalid(err)
			}
			return err
		})
	} else {
		effect, err = s.Game.Play(r.Context(), click, r.Site.Now, random.New())
		err = web.Invalid(err)
	}
	if err != nil {
		return err
	}
	if effect.Unjudged {
		r.Notify("This position is too tangled to judge, so that click was played by the classic rules.")
	}
	s.Spoken = describeMove(s.Game.Game, click.Kind, click.At, effect)
	return nil
}

// catchUp answers a post that has no new move. A page sends an empty one when it
// comes back into view.
func (s *State) catchUp(r *web.Request) error {
	if r.Field("moves") == "" && !s.Behind(r) && r.Field("controls") == s.controlsKey(r) {
		r.SetStatus(http.StatusNoContent)
		return nil
	}
	return s.answer(r)
}
