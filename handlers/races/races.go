// Package races serves the pages of races: making one, its lobby, the board with the
// standings beside it, and the standings alone for those who watch.
//
// The rules are in games/mines/race, and each visitor's game is kept by
// handlers/internal/racetable. To see how a page stays up to date, read live.go.
package races

import (
	"errors"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/cellar-games/cellar/handlers/internal/racetable"
	"github.com/cellar-games/cellar/handlers/web"
	"github.com/cellar-games/cellar/internal/store"
)

// Register adds the routes of races.
func Register(routes *echo.Group, site *web.Site) {
	routes.GET("/races", site.Page(showRaces))
	routes.POST("/races", site.Handle(web.FormLimit, create))
	routes.GET("/races/:race", site.Page(show))
	routes.GET("/races/:race/watch", site.Page(watch))
	routes.GET("/races/:race/live", site.Page(live))
	routes.GET("/races/:race/preview.png", site.Handle(0, preview))
	routes.GET("/races/:race/export", site.Page(export))
	routes.POST("/races/:race/move", site.Handle(web.FormLimit, move))
	routes.POST("/races/:race/rematch", site.Handle(web.FormLimit, rematch))
	routes.POST("/races/:race/start", site.Handle(web.FormLimit, start))
	routes.POST("/races/:race/countdown", site.Handle(web.FormLimit, changeRace(countDown)))
	routes.POST("/races/:race/nickname", site.Handle(web.FormLimit, rename))
	routes.POST("/races/:race/remove", site.Handle(web.FormLimit, changeRace(remove)))
	routes.POST("/races/:race/end", site.Handle(web.FormLimit, changeRace(end)))
}

// load reads the race that the request names.
func load(r *web.Request) (*racetable.Standings, error) {
	row, err := racetable.Find(r, r.Param("race"))
	if err != nil {
		return nil, err
	}
	return racetable.StandingsOf(r, row)
}

// A change alters a race inside an update, by adding writes to the session's commit.
type change func(*web.Request, *racetable.Standings) error

// update applies a change to the race that the request names.
func update(r *web.Request, apply change) error {
	err := r.Update(func(r *web.Request) error {
		standings, err := load(r)
		if err != nil {
			return err
		}
		return apply(r, standings)
	})
	switch {
	case errors.Is(err, store.ErrRaceFull):
		return web.Refuse(http.StatusUnprocessableEntity, "%w", err)
	case errors.Is(err, store.ErrNoRace):
		return racetable.ErrNoRace
	}
	return err
}

// changeRace makes a handler of a change that the page's next poll will show.
func changeRace(apply change) web.Handler {
	return func(r *web.Request) error {
		if err := update(r, apply); err != nil {
			return err
		}
		if r.FromScript() {
			return nil
		}
		return redirect(r, r.Param("race"))
	}
}

// redirect sends the visitor to a race: to its big screen, if the post came from one.
func redirect(r *web.Request, raceID string) error {
	if r.Has("watch") {
		return r.Redirect(racetable.Path(raceID) + "/watch")
	}
	return r.Redirect(racetable.Path(raceID))
}
