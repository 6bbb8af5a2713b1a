package records

import (
	"errors"
	"math"
	"slices"

	"github.com/cellar-games/cellar/handlers/internal/dailyboard"
	"github.com/cellar-games/cellar/handlers/internal/racetable"
	"github.com/cellar-games/cellar/handlers/internal/replayload"
	"github.com/cellar-games/cellar/handlers/internal/results"
	"github.com/cellar-games/cellar/handlers/web"
	"github.com/cellar-games/cellar/internal/store"
	"github.com/cellar-games/cellar/templates"
)

// Each of these is a short walk along an index, so it costs the same however
// many games a player has.
const (
	bestTimes   = 5
	plottedWins = 200
	listedRaces = 3
)

func showRecords(r *web.Request) error {
	dailyboard.Settle(r)
	racetable.Settle(r)
	view := &templates.Records{Page: r.Page("Records", "records"), Zone: r.Site.Zone.String()}
	view.Page.Styles = []string{"records/listing.css", "records/records.css", "records/insight.css", "races/list.css"}
	view.Page.Scripts = append(view.Page.Scripts, replayload.Script)
	tallies, err := listedTallies(r)
	if err != nil {
		return err
	}
	view.Races, err = racetable.List(r, math.MaxInt64, listedRaces)
	if err != nil {
		return err
	}
	if len(tallies) == 0 {
		return r.Render("records-page", view)
	}
	chosen := chosenCategory(r, tallies)
	view.Insight, err = insightOf(r, chosen)
	if err != nil {
		return err
	}
	slices.SortFunc(tallies, compareCategories)
	for _, tally := range tallies {
		category, err := categoryView(r, tally)
		if err != nil {
			return err
		}
		category.Current = tally.Category == chosen
		if category.Current {
			view.Chosen = category
		}
		view.Categories = append(view.Categories, category)
	}
	err = errors.Join(addBests(r, view, chosen), addSizes(r, view, chosen), addProgress(r, view, chosen), addHistory(r, view, chosen))
	if err != nil {
		return err
	}
	return r.Render("records-page", view)
}

func gameViews(r *web.Request, games []store.Game) []templates.RecordedGame {
	views := make([]templates.RecordedGame, len(games))
	for i, game := range games {
		views[i] = results.View(r, game)
	}
	return views
}

func categoryView(r *web.Request, tally store.Tally) (templates.RecordsCategory, error) {
	view := templates.RecordsCategory{
		Name: categoryName(tally.Category), Timed: results.IsTimed(tally.Category),
		Path:  "/records?" + queryOf(tally.Category),
		Games: tally.Games, Restarts: tally.Restarts, Counted: tally.Counted,
		Won: tally.Won, Streak: tally.Streak, BestStreak: tally.BestStreak,
	}
	if !view.Timed {
		return view, nil
	}
	fastest, err := r.Site.Store.BestWins(r.Context(), r.Session.Player(), tally.Category, store.BestTime, bestTimes)
	view.Fastest = gameViews(r, fastest)
	return view, err
}

func addBests(r *web.Request, view *templates.Records, category store.Category) error {
	if len(view.Chosen.Fastest) == 0 {
		return nil
	}
	var errs []error
	find := func(best store.Best) *templates.RecordedGame {
		wins, err := r.Site.Store.BestWins(r.Context(), r.Session.Player(), category, best, 1)
		errs = append(errs, err)
		if len(wins) == 0 {
			return nil
		}
		return new(results.View(r, wins[0]))
	}
	view.Bests = templates.RecordsBests{
		Speed: find(store.BestSpeed), Efficiency: find(store.BestEfficiency), NoFlags: find(store.BestNoFlagTime),
	}
	return errors.Join(errs...)
}

func addProgress(r *web.Request, view *templates.Records, category store.Category) error {
	wins, err := r.Site.Store.RecentWins(r.Context(), r.Session.Player(), category, plottedWins)
	slices.Reverse(wins)
	view.Progress = templates.PlotProgress(gameViews(r, wins), results.IsTimed(category))
	return err
}
