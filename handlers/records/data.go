package records

import (
	"context"
	"net/http"
	"strconv"

	"github.com/cellar-games/cellar/handlers/web"
	"github.com/cellar-games/cellar/templates"
)

func showData(r *web.Request) error {
	holdings, err := holdingsOf(r, r.Session.Player())
	if err != nil {
		return err
	}
	devices, err := deviceViews(r)
	if err != nil {
		return err
	}
	view := templates.PlayerData{Page: r.Page("Your data", "records"), Holdings: holdings, Devices: devices, Done: r.Word("done")}
	view.Page.Styles = []string{"records/data.css"}
	// These only word the message after a load.
	view.Added.Games, _ = strconv.Atoi(r.Field("games"))
	view.Added.Patterns, _ = strconv.Atoi(r.Field("patterns"))
	view.AddedProgress = r.Has("progress")
	view.Resumed = r.Has("resumed")
	return r.Render("data-page", view)
}

func holdingsOf(r *web.Request, player string) (holdings templates.Holdings, err error) {
	tallies, err := r.Site.Store.Tallies(r.Context(), player)
	if err != nil {
		return holdings, err
	}
	for _, tally := range tallies {
		holdings.Games += tally.Games
	}
	patterns, err := r.Site.Store.LifePatterns(r.Context(), player)
	holdings.Patterns = len(patterns)
	return holdings, err
}

func deleteEverything(r *web.Request) error {
	if r.Word("confirm") != "yes" {
		return web.Refuse(http.StatusUnprocessableEntity, "nothing was deleted, since that was not confirmed")
	}
	var key, player string
	err := r.Update(func(r *web.Request) error {
		key, player = r.Session.Key(), r.Session.Player()
		r.Session.Erase()
		return nil
	})
	if err != nil {
		return err
	}
	if key != "" {
		if err := r.Site.Store.DeletePlayer(context.WithoutCancel(r.Context()), player); err != nil {
			return err
		}
	}
	return r.Redirect("/records/data?done=deleted")
}
