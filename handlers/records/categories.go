package records

import (
	"cmp"
	"net/url"
	"slices"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/handlers/internal/results"
	"github.com/cellar-games/cellar/handlers/web"
	"github.com/cellar-games/cellar/internal/playerdata"
	"github.com/cellar-games/cellar/internal/store"
	"github.com/cellar-games/cellar/templates"
)

// The latest custom sizes are listed: a few beside the levels, and more in a menu.
const (
	listedSizes = 6
	menuSizes   = 100
)

// listedTallies gives the categories that the page offers, the one last played
// first: the levels, the custom sizes that are played often, and any size that
// the field "level" names.
func listedTallies(r *web.Request) ([]store.Tally, error) {
	db, player := r.Site.Store, r.Session.Player()
	levels, errLevels := db.Tallies(r.Context(), player)
	sizes, errSizes := db.SizeTallies(r.Context(), player, results.OftenPlayed, listedSizes)
	if err := cmp.Or(errLevels, errSizes); err != nil {
		return nil, err
	}
	// Only a size's own name goes into a query: PostgreSQL refuses some other text.
	namesSize := results.SizeNamed(r.Word("level")) != mines.Size{}
	for _, level := range levels {
		named := store.Category{Level: r.Word("level"), Mode: level.Mode}
		isListed := slices.ContainsFunc(sizes, func(t store.Tally) bool { return t.Category == named })
		if level.Level != store.CustomLevel || !namesSize || isListed {
			continue
		}
		tally, err := db.Tally(r.Context(), player, named)
		if err != nil {
			return nil, err
		}
		if tally.Games > 0 {
			sizes = append(sizes, tally)
		}
	}
	// A size and "custom" share their last game, and then the size comes first.
	tallies := slices.Concat(sizes, levels)
	slices.SortStableFunc(tallies, func(a, b store.Tally) int { return cmp.Compare(b.Latest, a.Latest) })
	return tallies, nil
}

// chosenCategory is the last played of those that fit the fields "level" and
// "mode" or, if none does, the last played of all.
func chosenCategory(r *web.Request, tallies []store.Tally) store.Category {
	for _, t := range tallies {
		if t.Level == cmp.Or(r.Word("level"), t.Level) && t.Mode == cmp.Or(r.Word("mode"), t.Mode) {
			return t.Category
		}
	}
	return tallies[0].Category
}

// addSizes links the custom games to the records of each size, however seldom it was played.
func addSizes(r *web.Request, view *templates.Records, category store.Category) error {
	if category.Level != store.CustomLevel {
		return nil
	}
	sizes, err := r.Site.Store.SizeTallies(r.Context(), r.Session.Player(), 1, menuSizes)
	slices.SortFunc(sizes, compareCategories)
	view.Sizes = templates.RecordsMenu{Label: "Size", Chosen: "Best times by size"}
	for _, size := range sizes {
		if size.Mode == category.Mode {
			name := templates.SizeText(results.SizeNamed(size.Level))
			view.Sizes.Links = append(view.Sizes.Links, templates.RecordsLink{Name: name, Path: "/records?" + queryOf(size.Category)})
		}
	}
	return err
}

const anySize = "size"

var levelOrder = []string{"beginner", "intermediate", "expert", anySize, store.CustomLevel, store.DailyLevel, playerdata.RaceLevel}

// levelRank puts a level that levelOrder lacks last.
func levelRank(category store.Category) int {
	level := category.Level
	if category.IsSize() {
		level = anySize
	}
	if rank := slices.Index(levelOrder, level); rank >= 0 {
		return rank
	}
	return len(levelOrder)
}

// compareCategories gives the order in which the page lists them.
func compareCategories(a, b store.Tally) int {
	if isFile := a.Mode == store.FileMode; isFile != (b.Mode == store.FileMode) {
		if isFile {
			return 1 // imported games come last
		}
		return -1
	}
	return cmp.Or(
		levelRank(a.Category)-levelRank(b.Category),
		results.SizeNamed(a.Level).Area()-results.SizeNamed(b.Level).Area(),
		cmp.Compare(a.Level, b.Level),
		cmp.Compare(modeOf(a.Category), modeOf(b.Category)),
	)
}

func categoryName(category store.Category) string {
	if category.Mode == store.FileMode {
		return templates.FileCategoryName(category.Level, results.SizeNamed(category.Level))
	}
	if category.IsSize() {
		return templates.SizeCategoryName(results.SizeNamed(category.Level), modeOf(category))
	}
	return templates.CategoryName(category.Level, modeOf(category))
}

func queryOf(category store.Category) string {
	return url.Values{"level": {category.Level}, "mode": {category.Mode}}.Encode()
}

func modeOf(category store.Category) mines.Mode {
	mode, _ := mines.ParseMode(category.Mode) // it was written from a mode
	return mode
}
