package daily

import (
	"errors"
	"net/http"
	"time"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/handlers/minesweeper"
	"github.com/cellar-games/cellar/handlers/web"
	"github.com/cellar-games/cellar/internal/store"
)

// overtime is how long after its start an attempt can go on into the next day.
const overtime = time.Hour

// attempt returns the visitor's game on today's board, or one still within its
// overtime, or nil.
func attempt(r *web.Request) *mines.Game {
	game := table.Game(r)
	if game != nil && (game.Day == dayName(today(r)) || r.Arrived.Sub(game.Started()) < overtime) {
		return game
	}
	return nil
}

// shownAttempt is [attempt], less one on yesterday's board that is over.
func shownAttempt(r *web.Request) *mines.Game {
	if game := attempt(r); game != nil && (game.Day == dayName(today(r)) || !game.State().Over()) {
		return game
	}
	return nil
}

// entry returns the visitor's finished attempt of a day, or nil.
func entry(r *web.Request, day string) (*store.Entry, error) {
	found, err := r.Site.Store.Entry(r.Context(), day, r.Session.Player())
	if errors.Is(err, store.ErrNotFound) {
		return nil, nil
	}
	return &found, err
}

// start opens the marked cell. To someone who has started already it shows their attempt.
func start(r *web.Request) error {
	day := dayName(today(r))
	entered, err := entry(r, day)
	if err != nil {
		return err
	}
	if game := table.Game(r); entered == nil && (game == nil || game.Day != day) {
		if game, err = todaysBoard(r); err != nil {
			return err
		}
		game.ID = minesweeper.NewID()
		// The search for a board is not the player's time.
		if err := errors.Join(game.Play(mines.Open, *game.Start, r.Site.Now()), table.Seat(r, game)); err != nil {
			return err
		}
	}
	if !r.FromScript() {
		return r.Redirect("/daily")
	}
	view, err := todayView(r)
	if err != nil {
		return err
	}
	if view.Table != nil {
		view.Table.Buttons.Focus = view.Table.Game.Start
	}
	return r.Render("daily-whole", view)
}

func move(r *web.Request) error {
	var game *mines.Game
	err := r.Update(func(r *web.Request) error {
		switch {
		case attempt(r) != nil:
		case r.Has("game"):
			return web.Refuse(http.StatusConflict, "that board has closed; load the page again for today's")
		default:
			return web.Refuse(http.StatusUnprocessableEntity, "today's board has not been started")
		}
		err := table.Move(r)
		game = table.Game(r)
		return err
	})
	if err != nil || !r.FromScript() || !game.State().Over() {
		return err
	}
	// Only now is the result on the leaderboard.
	view, err := panel(r, game.Day)
	if err != nil {
		return err
	}
	return r.Render("daily-panel", view)
}

func export(r *web.Request) error {
	if shownAttempt(r) != nil {
		return table.Export(r)
	}
	return minesweeper.ExportGame(r, covered(today(r)))
}
