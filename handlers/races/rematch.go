package races

import (
	"net/http"
	"slices"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/games/mines/race"
	"github.com/cellar-games/cellar/handlers/internal/racetable"
	"github.com/cellar-games/cellar/handlers/web"
	"github.com/cellar-games/cellar/internal/store"
)

// rematch makes a race like this one on a new board, or leads to the one that
// another player has made.
func rematch(r *web.Request) error {
	// Dealing is slow, so the checks come before it, and again once the session is locked.
	if err := r.Load(); err != nil {
		return err
	}
	standings, err := load(r)
	if err != nil {
		return err
	}
	if !needsRematch(standings) {
		return answerWithoutDealing(r, standings)
	}
	old, err := mines.Decode(standings.Race.Board)
	if err != nil {
		return err
	}
	board, err := deal(r, old.Size)
	if err != nil {
		return err
	}
	// If another rematch is stored first, the conflict runs this again, and it finds that one.
	return update(r, func(r *web.Request, s *racetable.Standings) error {
		if !needsRematch(s) {
			return answerWithoutDealing(r, s)
		}
		next := newRace(r, board, s.Race.Together)
		next.RematchOf = s.Race.ID
		if isRunByWatcher(s) {
			next.Maker = s.Race.Maker
		}
		open, err := openRaces(r, next.Maker)
		if err != nil {
			return err
		}
		return add(r, next, open)
	})
}

// needsRematch is true if the race has no rematch, and the visitor may make one.
func needsRematch(s *racetable.Standings) bool { return s.Rematch() == "" && canRematch(s) }

// answerWithoutDealing leads to the rematch if there is one, and otherwise refuses.
func answerWithoutDealing(r *web.Request, s *racetable.Standings) error {
	if s.Rematch() == "" {
		return web.Refuse(http.StatusForbidden, "a rematch is for those who have finished this race")
	}
	return redirect(r, s.Race.Rematch)
}

// isRunByWatcher is true of a race run together whose maker does not play, such as a
// teacher. They run its rematch too, rather than the first pupil to hit a mine.
func isRunByWatcher(s *racetable.Standings) bool {
	isMaker := func(racer store.Racer) bool { return racer.Player == s.Race.Maker }
	return s.Race.Together && s.Race.Maker != "" && !slices.ContainsFunc(s.Ranked, isMaker)
}

// canRematch is true for a racer whose game has ended. For a maker who has not
// played in the race itself, it is true once anybody else's has.
func canRematch(s *racetable.Standings) bool {
	if s.Own != nil && !s.Own.Challenger {
		return !s.Own.Removed && s.ShowsMines()
	}
	hasFinished := func(racer store.Racer) bool { return racer.Outcome != "" && !racer.Challenger }
	return s.IsMaker && (s.Phase == race.Over || slices.ContainsFunc(s.Ranked, hasFinished))
}
