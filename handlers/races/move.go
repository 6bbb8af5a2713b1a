package races

import (
	"errors"
	"net/http"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/games/mines/race"
	"github.com/cellar-games/cellar/handlers/internal/minestable"
	"github.com/cellar-games/cellar/handlers/internal/racetable"
	"github.com/cellar-games/cellar/handlers/internal/results"
	"github.com/cellar-games/cellar/handlers/web"
	"github.com/cellar-games/cellar/internal/store"
)

var (
	errNotJoined  = web.Refuse(http.StatusUnprocessableEntity, "you have not joined this race")
	errNotStarted = web.Refuse(http.StatusUnprocessableEntity, "this race has not started")
)

// move plays the post's moves, and stores the racer's progress with them. It reads
// nobody else's row, so a click costs the same however many are playing.
func move(r *web.Request) error {
	return r.Update(func(r *web.Request) error {
		row, racer, err := playingRacer(r)
		if err != nil {
			return err
		}
		state, err := racetable.Load(r, row, racer)
		if err != nil {
			return err
		}
		if err := state.Move(r); err != nil {
			return err
		}
		game := state.Game.Game
		moved := racetable.WithGame(racer, game, row.ToClear)
		if racer.Outcome != "" || moved == racer {
			return nil
		}
		if game.State().Over() {
			moved.Replay = results.Row(racer.Player, game).Replay
		}
		r.Session.Also(store.UpdateRacer(moved))
		return nil
	})
}

// playingRacer returns the request's race and the visitor's place in it, or says why
// they cannot move. One who has finished may: the game ignores them.
func playingRacer(r *web.Request) (row store.Race, racer store.Racer, err error) {
	row, err = racetable.Find(r, r.Param("race"))
	if err != nil {
		return row, racer, err
	}
	racer, err = r.Site.Store.Racer(r.Context(), row.ID, r.Session.Player())
	if errors.Is(err, store.ErrNotFound) {
		return row, racer, errNotJoined
	}
	if err != nil || racer.Outcome != "" {
		return row, racer, err
	}
	// While this racer has not finished, the others' results cannot end the race.
	switch phase := racetable.ScheduleOf(row).Phase(r.Arrived, nil); {
	case racer.Removed:
		err = errRemoved
	case phase == race.Over:
		err = errOver
	case phase != race.Running:
		err = errNotStarted
	}
	return row, racer, err
}

// export writes what the visitor sees of the board, which before their start is nothing.
func export(r *web.Request) error {
	standings, err := load(r)
	if err != nil {
		return err
	}
	if !showsTable(standings) {
		board, err := mines.Decode(standings.Race.Board)
		if err != nil {
			return err
		}
		return minestable.ExportGame(r, board)
	}
	state, err := racetable.Load(r, standings.Race, *standings.Own)
	if err != nil {
		return err
	}
	return state.Export(r)
}
