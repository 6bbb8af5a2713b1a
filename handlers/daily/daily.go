// Package daily serves the daily board: one no-guess board a day, the same for
// everyone, with its leaderboard and archive.
//
// A day's board is drawn at random when somebody first starts it, and stored, so
// the source code says nothing about it. The attempt is a game at a table of its
// own, which leaves the ordinary game alone.
package daily

import (
	"time"

	"github.com/labstack/echo/v4"

	"github.com/cellar-games/cellar/handlers/minesweeper"
	"github.com/cellar-games/cellar/handlers/records"
	"github.com/cellar-games/cellar/handlers/web"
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
	routes.GET("/daily/archive/:day", site.Page(func(r *web.Request) error { return showPastDay(r, practice) }))
	routes.POST("/daily/archive/:day", site.Action(func(r *web.Request) error { return playPastDay(r, practice) }))
}

// today is the date in the host's time zone, as noon UTC, where every day has 24 hours.
func today(r *web.Request) time.Time {
	year, month, day := r.Arrived.In(r.Site.Zone).Date()
	return time.Date(year, month, day, 12, 0, 0, 0, time.UTC)
}

func dayName(date time.Time) string { return date.Format(time.DateOnly) }
