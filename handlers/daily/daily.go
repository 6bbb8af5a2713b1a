// Package daily serves the daily board: one no-guess board a day, the same for
// everyone, with its leaderboard and archive.
//
// A day's board is drawn at random when somebody first starts it, and stored, so
// the source code says nothing about it. The attempt is a game at a table of its
// own, which leaves the ordinary game alone.
package daily

import (
	"errors"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/handlers/minesweeper"
	"github.com/cellar-games/cellar/handlers/records"
	"github.com/cellar-games/cellar/handlers/web"
	"github.com/cellar-games/cellar/internal/playerdata"
	"github.com/cellar-games/cellar/internal/store"
)

// table has no coach, so every attempt is unassisted.
var table = &minesweeper.Table{Path: "/daily", Record: "daily", Keeper: records.Keeper{}}

// Register adds the daily's routes. Past boards are played at the practice table.
func Register(routes *echo.Group, site *web.Site, practice *minesweeper.Table) {
	routes.GET("/daily", site.Page(showToday))
	routes.GET("/daily/export", site.Page(export))
	routes.POST("/daily/new", site.Action(start))
	routes.POST("/daily/move", site.Handle(web.FormLimit, move))
	routes.POST("/daily/nickname", site.Handle(web.FormLimit, rename))
	routes.GET("/daily/archive", site.Page(showArchive))
	routes.GET("/daily/archive/:day", site.Page(showPastDay))
	routes.POST("/daily/archive/:day", site.Action(func(r *web.Request) error { return playPastDay(r, practice) }))
}

// today is the date in the host's time zone, as noon UTC, where every day has 24 hours.
func today(r *web.Request) time.Time {
	year, month, day := r.Arrived.In(r.Site.Zone).Date()
	return time.Date(year, month, day, 12, 0, 0, 0, time.UTC)
}

func dayName(date time.Time) string { return date.Format(time.DateOnly) }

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
	return renderPanel(r, game.Day)
}

func export(r *web.Request) error {
	if shownAttempt(r) != nil {
		return table.Export(r)
	}
	return minesweeper.ExportGame(r, covered(today(r)))
}

func rename(r *web.Request) error {
	nickname, err := playerdata.CleanNickname(r.Field("nickname"))
	if err != nil {
		return web.Invalid(err)
	}
	err = r.Update(func(r *web.Request) error {
		r.Session.Also(store.SetNickname(r.Session.EnsurePlayer(), nickname))
		return nil
	})
	if err != nil {
		return err
	}
	if !r.FromScript() {
		return r.Redirect("/daily")
	}
	if game := attempt(r); game != nil && game.Day == r.Field("day") {
		return renderPanel(r, game.Day)
	}
	return renderPanel(r, dayName(today(r)))
}
