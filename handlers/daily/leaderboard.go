package daily

import (
	"errors"
	"slices"
	"time"

	"github.com/cellar-games/cellar/handlers/records"
	"github.com/cellar-games/cellar/handlers/web"
	"github.com/cellar-games/cellar/internal/playerdata"
	"github.com/cellar-games/cellar/internal/store"
	"github.com/cellar-games/cellar/templates"
)

// leadersShown fits an office; anyone further down still sees their own place.
const leadersShown = 50

func leaderboard(r *web.Request, day string, own *store.Entry) (view templates.Leaderboard, err error) {
	totals, err := r.Site.Store.Day(r.Context(), day)
	if errors.Is(err, store.ErrNotFound) {
		return view, nil
	} else if err != nil {
		return view, err
	}
	view.Entries, view.Won = totals.Entries, totals.Won
	leaders, err := r.Site.Store.Leaders(r.Context(), day, leadersShown)
	if err != nil {
		return view, err
	}
	add := func(rank int, e store.Entry) {
		leader := templates.Leader{
			Rank: rank, Nickname: e.Nickname, Time: time.Duration(e.Milliseconds) * time.Millisecond,
			Own: own != nil && e.Replay == own.Replay,
		}
		if own != nil || day < dayName(today(r)) {
			leader.Replay = records.ReplayPath(e.Replay)
		}
		view.Leaders = append(view.Leaders, leader)
	}
	for i, e := range leaders {
		add(i+1, e)
	}
	if own != nil && own.Won && !own.Removed && !slices.ContainsFunc(view.Leaders, func(l templates.Leader) bool { return l.Own }) {
		rank, err := r.Site.Store.Rank(r.Context(), *own)
		if err != nil {
			return view, err
		}
		add(rank, *own)
	}
	return view, nil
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
	day := dayName(today(r))
	if game := attempt(r); game != nil && game.Day == r.Field("day") {
		day = game.Day
	}
	view, err := panel(r, day)
	if err != nil {
		return err
	}
	view.Renamed = true
	return r.Render("daily-panel", view)
}
