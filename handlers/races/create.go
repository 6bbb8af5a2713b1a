package races

import (
	"context"
	crypto "crypto/rand"
	"errors"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/games/mines/generate"
	"github.com/cellar-games/cellar/games/mines/race"
	"github.com/cellar-games/cellar/handlers/internal/dailyboard"
	"github.com/cellar-games/cellar/handlers/internal/minestable"
	"github.com/cellar-games/cellar/handlers/internal/opengame"
	"github.com/cellar-games/cellar/handlers/internal/racetable"
	"github.com/cellar-games/cellar/handlers/web"
	"github.com/cellar-games/cellar/internal/store"
)

// maxOpenRaces is how many races one player can have made that have not closed.
// An evening of rematches makes a few dozen.
const maxOpenRaces = 200

// create makes a race on a new board or, for a challenge, on that of a replay.
func create(r *web.Request) (err error) {
	together := false
	if r.Field("together") != "" {
		together, err = r.Switch("together")
		if err != nil {
			return err
		}
	}
	if r.Has("replay") {
		return r.Update(func(r *web.Request) error { return challenge(r, together) })
	}
	size := mines.Beginner
	if minestable.HasLevel(r) {
		size, err = minestable.PostedLevel(r)
		if err != nil {
			return err
		}
	}
	board, err := deal(r, size)
	if err != nil {
		return err
	}
	return r.Update(func(r *web.Request) error {
		open, err := openRaces(r)
		if err != nil {
			return err
		}
		if r.Repeat && len(open) > 0 {
			return r.Redirect(racetable.Path(open[0].ID))
		}
		return add(r, newRace(r, board, together), open)
	})
}

// deal draws from the system's randomness, so the source code says nothing about a board.
func deal(r *web.Request, size mines.Size) (board *mines.Game, err error) {
	var seed [32]byte
	_, _ = crypto.Read(seed[:]) // it never fails
	err = r.Solve(func(ctx context.Context) (err error) {
		board, err = race.Deal(ctx, size, rand.New(rand.NewChaCha8(seed)))
		return err
	})
	if errors.Is(err, generate.ErrNotFound) || errors.Is(err, race.ErrTooEasy) {
		return nil, web.Invalid(err)
	}
	return board, err
}

func openRaces(r *web.Request) ([]store.Race, error) {
	return r.Site.Store.OpenRacesMadeBy(r.Context(), r.Session.Player(), r.Arrived.UnixMilli())
}

func newRace(r *web.Request, board *mines.Game, together bool) store.Race {
	return store.Race{
		ID: strings.ToLower(minestable.NewID()), Maker: r.Session.EnsurePlayer(),
		Together: together, Made: r.Arrived.UnixMilli(), Closes: race.NewSchedule(together, r.Arrived).Closes.UnixMilli(),
		Mines: racetable.HashMines(board.Layout()), ToClear: race.ToClear(board), Board: board.Encode(),
	}
}

// add stores a race beside its maker's open ones, inside an update, and sends them there.
func add(r *web.Request, row store.Race, open []store.Race) error {
	if len(open) >= maxOpenRaces {
		return web.Refuse(http.StatusUnprocessableEntity, "you have made %d races that are still open, which is the limit; each closes within a week", maxOpenRaces)
	}
	if err := r.Site.Store.Claim(r.Context(), row.Bytes()); err != nil {
		return err
	}
	r.Session.Also(store.AddRace(row))
	return r.Redirect(racetable.Path(row.ID))
}

// challenge makes a race in which one of the visitor's games is the first result.
// If they are in an open race on that board already, it leads there.
func challenge(r *web.Request, together bool) error {
	stored, game, err := opengame.Find(r, strings.TrimSpace(r.Field("replay")))
	if err != nil {
		return err
	}
	if err := checkChallenge(r, stored, game); err != nil {
		return err
	}
	board, err := race.BoardOf(game)
	if err != nil {
		return web.Invalid(err)
	}
	row := newRace(r, board, together)
	existing, err := r.Site.Store.OpenRacesOnMines(r.Context(), stored.Player, row.Mines, r.Arrived.UnixMilli())
	if err != nil {
		return err
	}
	for _, other := range existing {
		standings, err := racetable.StandingsOf(r, other)
		if err != nil {
			return err
		}
		if standings.Phase != race.Over {
			return r.Redirect(racetable.Path(other.ID))
		}
	}
	open, err := openRaces(r)
	if err != nil {
		return err
	}
	if err := add(r, row, open); err != nil {
		return err
	}
	racer, err := newRacer(r, row.ID)
	if err != nil {
		return err
	}
	racer.Replay, racer.Handicap = stored.Replay, game.Handicap()
	r.Session.Also(store.AddRacer(racetable.WithGame(racer, game, row.ToClear)))
	return nil
}

func checkChallenge(r *web.Request, stored store.Game, game *mines.Game) error {
	if stored.Player != r.Session.Player() {
		return web.Refuse(http.StatusForbidden, "only the player of a game can make a challenge of it")
	}
	isDaily, err := dailyboard.IsRecentBoard(r, game)
	if err != nil {
		return err
	}
	if isDaily || game.Origin == mines.Daily {
		return web.Refuse(http.StatusUnprocessableEntity, "the daily board cannot be a challenge: it has its own leaderboard, and a race would give it away")
	}
	return nil
}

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

// canRematch is true for a racer whose game has ended, and for a maker who only
// watches once anybody's has.
func canRematch(s *racetable.Standings) bool {
	if s.Own != nil {
		return !s.Own.Removed && s.ShowsMines()
	}
	hasFinished := func(racer store.Racer) bool { return racer.Outcome != "" }
	return s.IsMaker && (s.Phase == race.Over || slices.ContainsFunc(s.Ranked, hasFinished))
}
