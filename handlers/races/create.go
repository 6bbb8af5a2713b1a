package races

import (
	"context"
	"errors"
	"net/http"
	"strings"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/games/mines/generate"
	"github.com/cellar-games/cellar/games/mines/race"
	"github.com/cellar-games/cellar/handlers/internal/minestable"
	"github.com/cellar-games/cellar/handlers/internal/racetable"
	"github.com/cellar-games/cellar/handlers/internal/random"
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
		open, err := openRaces(r, r.Session.Player())
		if err != nil {
			return err
		}
		if r.Repeat && len(open) > 0 {
			return r.Redirect(racetable.Path(open[0].ID))
		}
		return add(r, newRace(r, board, together), open)
	})
}

func deal(r *web.Request, size mines.Size) (board *mines.Game, err error) {
	err = r.Solve(func(ctx context.Context) (err error) {
		board, err = race.Deal(ctx, size, random.New())
		return err
	})
	if errors.Is(err, generate.ErrNotFound) || errors.Is(err, race.ErrTooEasy) {
		return nil, web.Invalid(err)
	}
	return board, err
}

func openRaces(r *web.Request, maker string) ([]store.Race, error) {
	return r.Site.Store.OpenRacesMadeBy(r.Context(), maker, r.Arrived.UnixMilli())
}

func newRace(r *web.Request, board *mines.Game, together bool) store.Race {
	return store.Race{
		ID: strings.ToLower(minestable.NewID()), Maker: r.Session.EnsurePlayer(),
		Together: together, Made: r.Arrived.UnixMilli(), Closes: race.NewSchedule(together, r.Arrived).Closes.UnixMilli(),
		Mines: racetable.HashMines(board.Layout()), ToClear: race.ToClear(board), Board: board.Encode(),
	}
}

// add stores a race beside its maker's open ones, inside an update, and sends the visitor there.
func add(r *web.Request, row store.Race, open []store.Race) error {
	if len(open) >= maxOpenRaces {
		return web.Refuse(http.StatusUnprocessableEntity, "one player can have made %d races that are still open; each closes within a week, or when its maker ends it", maxOpenRaces)
	}
	if err := r.Site.Store.Claim(r.Context(), row.Bytes()); err != nil {
		return err
	}
	r.Session.Also(store.AddRace(row))
	return redirect(r, row.ID)
}
