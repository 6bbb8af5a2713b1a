package records

import (
	"net/url"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/handlers/internal/results"
	"github.com/cellar-games/cellar/handlers/web"
	"github.com/cellar-games/cellar/internal/store"
	"github.com/cellar-games/cellar/templates"
)

const historyRows = 20

// An option is one value of a field of the history. The first of a list is the
// default, and is left out of addresses.
type option[T any] struct {
	word, name string
	value      T
}

var filters = []option[store.Filter]{
	{"", "All but restarts", store.WithoutRestarts},
	{"wins", "Wins", store.OnlyWins},
	{"no-flags", "No-flag wins", store.OnlyNoFlagWins},
	{"losses", "Losses", store.OnlyLosses},
	{"all", "All games", store.WithRestarts},
}

var orders = []option[store.Order]{
	{"", "Newest", store.NewestFirst},
	{"oldest", "Oldest", store.OldestFirst},
	{"time", "Fastest", store.ByTime},
	{"speed", "Highest 3BV/s", store.BySpeed},
	{"efficiency", "Most efficient", store.ByEfficiency},
	{"3bv", "Highest 3BV", store.ByThreeBV},
}

// optionNamed takes an unknown word for the default, as the page does a level.
func optionNamed[T any](options []option[T], word string) option[T] {
	for _, o := range options {
		if o.word == word {
			return o
		}
	}
	return options[0]
}

func menuOf[T any](label string, options []option[T], chosen option[T], path func(word string) string) templates.RecordsMenu {
	menu := templates.RecordsMenu{Label: label, Chosen: chosen.name}
	for _, o := range options {
		menu.Links = append(menu.Links, templates.RecordsLink{Name: o.name, Path: path(o.word) + "#history", Current: o.word == chosen.word})
	}
	return menu
}

func historyPath(category store.Category, show, sort string) string {
	path := "/records?" + queryOf(category)
	if show != "" {
		path += "&show=" + url.QueryEscape(show)
	}
	if sort != "" {
		path += "&sort=" + url.QueryEscape(sort)
	}
	return path
}

// addHistory lists the games that the fields "show" and "sort" ask for, from the
// one after the game that the field "before" names.
func addHistory(r *web.Request, view *templates.Records, category store.Category) error {
	filter, order := optionNamed(filters, r.Word("show")), optionNamed(orders, r.Word("sort"))
	view.Listing = templates.RecordsListing{
		Show: menuOf("Show", filters, filter, func(word string) string { return historyPath(category, word, order.word) }),
		Sort: menuOf("Sort", orders, order, func(word string) string { return historyPath(category, filter.word, word) }),

		SortedBy: order.word,
	}
	if filter.value == store.WithoutRestarts {
		view.Listing.Unfolded = historyPath(category, "all", order.word)
	}

	firstPage := historyPath(category, filter.word, order.word)
	page := store.HistoryPage{Filter: filter.value, Order: order.value, Limit: historyRows + 1}
	if replay := r.Field("before"); replay != "" {
		game, err := results.Find(r, replay)
		if err != nil {
			return err
		}
		page.After, view.Newest = game.Replay, firstPage
	}
	games, err := r.Site.Store.History(r.Context(), r.Session.Player(), category, page)
	if len(games) > historyRows {
		games = games[:historyRows]
		view.Older = firstPage + "&before=" + games[historyRows-1].Replay
	}
	view.History = gameViews(r, games)
	if category.IsSize() {
		for i := range view.History {
			view.History[i].Size = mines.Size{} // the heading gives it
		}
	}
	return err
}
