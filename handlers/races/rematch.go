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
	row, err := racetable.Find(r, r.Param("race"))
	if err != nil {
		return err
	}
	old, err := mines.Decode(row.Board)
	if err != nil {
		return err
	}
	board, err := deal(r, old.Size)
	if err != nil {
		return err
	}
	// If another rematch is stored first, the conflict runs this again, and it finds that one.
	return update(r, func(r *web.Request, s *racetable.Standings) error {
		if path := s.Rematch(); path != "" {
			return r.Redirect(path)
		}
		if !canRematch(s) {
			return web.Refuse(http.StatusForbidden, "a rematch is for those who have finished this race")
		}
		open, err := openRaces(r)
		if err != nil {
			return err
		}
		next := newRace(r, board, row.Together)
		next.RematchOf = row.ID
		return add(r, next, open)
	})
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
