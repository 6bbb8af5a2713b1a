// Package mistakes deals a player's own mistakes as puzzles, and keeps when each
// comes back. The rules are in games/mines/insight, and internal/study finds the
// mistakes.
package mistakes

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"time"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/games/mines/coach"
	"github.com/cellar-games/cellar/games/mines/insight"
	"github.com/cellar-games/cellar/games/mines/puzzle"
	"github.com/cellar-games/cellar/games/mines/solver"
	"github.com/cellar-games/cellar/handlers/internal/opengame"
	"github.com/cellar-games/cellar/handlers/internal/results"
	"github.com/cellar-games/cellar/handlers/web"
	"github.com/cellar-games/cellar/internal/store"
	"github.com/cellar-games/cellar/templates"
)

// A Mistake is a position from one of the player's games, as a puzzle.
type Mistake struct {
	ID     string // "" for a forced guess, which was no mistake and does not come back
	Puzzle puzzle.Puzzle
}

// candidates is how many due mistakes a player can skip through before the first comes again.
const candidates = 100

// Next deals the mistake that is due after the one on show, or else the first that
// is due. With none due, one that was just failed may be tried early. Otherwise its
// refusal says when the next will be. Call [CatchUp] or [AwaitDue] first.
func Next(r *web.Request, shown string) (Mistake, error) {
	due, err := r.Site.Store.DueMistakes(r.Context(), r.Session.Player(), r.Arrived.UnixMilli(), candidates)
	if err == nil && len(due) == 0 {
		due, err = r.Site.Store.DueMistakes(r.Context(), r.Session.Player(), r.Arrived.Add(insight.RetryInterval).UnixMilli(), candidates)
	}
	if err != nil {
		return Mistake{}, err
	}
	after := 1 + slices.IndexFunc(due, func(m store.Mistake) bool { return m.ID == shown })
	var passedOver error
	for _, m := range slices.Concat(due[after:], due[:after]) {
		dealt, err := deal(r, m)
		if !opengame.IsSecret(err) && !errors.Is(err, solver.ErrBudget) {
			return dealt, err
		}
		passedOver = err
	}
	if passedOver != nil {
		return Mistake{}, passedOver
	}
	return Mistake{}, noneDue(r)
}

func deal(r *web.Request, m store.Mistake) (Mistake, error) {
	_, game, err := opengame.Find(r, m.Replay)
	if err != nil {
		return Mistake{}, err
	}
	dealt, err := puzzleAt(r, game, m.Move)
	dealt.ID = m.ID
	return dealt, err
}

func noneDue(r *web.Request) error {
	db, player := r.Site.Store, r.Session.Player()
	unstudied, err := db.CountUnstudied(r.Context(), player, 1)
	if err != nil {
		return err
	}
	sentence := "you have no mistakes to practise; any that you make in a game will come here as puzzles"
	switch due, err := db.NextDue(r.Context(), player); {
	case unstudied > 0 && r.Site.Studies.IsStalled(player):
		sentence = "the server cannot search your latest games for mistakes for now"
	case unstudied > 0:
		sentence = "your games are still being searched for mistakes; try again in a moment"
	case errors.Is(err, store.ErrNotFound):
	case err != nil:
		return err
	case due == store.NeverDue:
		sentence = "you have learned every mistake that you have made so far"
	default:
		sentence = "none of your mistakes is due now; the next comes back in " + templates.Wait(time.UnixMilli(due).Sub(r.Arrived))
	}
	return web.Refuse(http.StatusUnprocessableEntity, "%s", sentence)
}

// OfLoss deals the position in which the player lost a game, whether it is due or not.
func OfLoss(r *web.Request, replay string) (Mistake, error) {
	row, game, err := opengame.Find(r, replay)
	if err != nil {
		return Mistake{}, err
	}
	if row.Player != r.Session.Player() || !results.CanRetry(game) {
		return Mistake{}, web.Refuse(http.StatusUnprocessableEntity, "only a game that you lost, after its first click, can be tried again")
	}
	return puzzleAt(r, game, len(game.Moves())-1)
}

// puzzleAt makes a puzzle of the position before a move.
func puzzleAt(r *web.Request, game *mines.Game, move int) (dealt Mistake, err error) {
	before := game.Rewound(move)
	err = r.Solve(func(ctx context.Context) error {
		verdict, err := coach.JudgeMove(ctx, before, game.Moves()[move])
		if err != nil {
			return err
		}
		if verdict.Finding != coach.ForcedGuess {
			dealt.ID = insight.PositionID(before.View())
		}
		dealt.Puzzle, err = puzzle.FromMistake(ctx, before.View(), verdict.At)
		return err
	})
	return dealt, err
}
