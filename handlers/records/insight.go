package records

import (
	"github.com/cellar-games/cellar/games/mines/insight"
	"github.com/cellar-games/cellar/handlers/internal/mistakes"
	"github.com/cellar-games/cellar/handlers/web"
	"github.com/cellar-games/cellar/internal/store"
	"github.com/cellar-games/cellar/templates"
)

// insightGames is how far back insight looks. Older games say little about how
// somebody plays today, and this keeps the page's cost the same for any history.
const insightGames = 500

// showInsight answers the panel that asks for itself again.
func showInsight(r *web.Request) error {
	tallies, err := listedTallies(r)
	if err != nil {
		return err
	}
	var view templates.Insight
	if len(tallies) > 0 {
		view, err = insightOf(r, chosenCategory(r, tallies))
	}
	if err != nil {
		return err
	}
	return r.Render("records-insight", view)
}

// insightOf adds up what has been found in a category's latest games. It replays none.
func insightOf(r *web.Request, category store.Category) (view templates.Insight, err error) {
	view.Path = "/records/insight?" + queryOf(category)
	if _, err := mistakes.CatchUp(r); err != nil {
		return view, err
	}
	records, err := r.Site.Store.RecentFindings(r.Context(), r.Session.Player(), category, insightGames)
	if err != nil {
		return view, err
	}
	games := make([]insight.Findings, 0, len(records))
	for _, record := range records {
		if record == nil {
			view.Waiting++
			continue
		}
		// One record that cannot be read must not take the records page with it.
		if findings, err := insight.Decode(record); err == nil {
			games = append(games, findings)
		}
	}
	view.Stalled = r.Site.Studies.IsStalled(r.Session.Player())
	view.Summary = insight.Summarise(games)
	// Counted last, so that it covers every game that is no longer waiting.
	view.Due, _, err = mistakes.Due(r)
	view.MoreDue = view.Due == mistakes.MaxCounted
	return view, err
}
