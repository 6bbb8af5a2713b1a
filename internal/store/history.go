package store

import (
	"context"
	"slices"
	"strings"
)

// A Filter says which games a history lists.
type Filter int

// The filters.
const (
	WithoutRestarts Filter = iota
	OnlyWins
	OnlyNoFlagWins
	OnlyLosses // abandoned games too, but no quick restart
	WithRestarts
)

var filterConditions = map[Filter]string{
	WithoutRestarts: `AND NOT quick_restart `,
	OnlyWins:        `AND outcome = 'won' `,
	OnlyNoFlagWins:  `AND outcome = 'won' AND no_flags `,
	OnlyLosses:      `AND outcome <> 'won' AND NOT quick_restart `,
}

// An Order says how a history is sorted.
type Order int

// The orders. One by a figure lists the wins first, since a game that was lost
// at once would otherwise be the fastest.
const (
	NewestFirst Order = iota
	OldestFirst
	ByTime
	BySpeed
	ByEfficiency
	ByThreeBV
)

// winsFirst puts games that took no time, whose figures say nothing, last of all.
const winsFirst = `CASE WHEN milliseconds = 0 THEN 0 WHEN outcome = 'won' THEN 2 ELSE 1 END`

// orderKeys come before the game's place. The highest key is listed first.
var orderKeys = map[Order][]string{
	ByTime:       {winsFirst, `-milliseconds`},
	BySpeed:      {winsFirst, `CASE WHEN milliseconds > 0 THEN ` + speed + ` ELSE 0 END`},
	ByEfficiency: {winsFirst, `CASE WHEN clicks > 0 THEN ` + efficiency + ` ELSE 0 END`},
	ByThreeBV:    {winsFirst, `three_bv`},
}

// A HistoryPage names a part of a category's history.
type HistoryPage struct {
	Filter Filter
	Order  Order
	After  string // the replay id of the game that the page before ended with, or ""
	Limit  int
}

// History lists a category's games. By date it reads the index until the page is
// full. By a figure it reads the category's part of the index once.
func (s *Store) History(ctx context.Context, player string, c Category, page HistoryPage) ([]Game, error) {
	args := c.args(player, page.Limit)
	if page.After != "" {
		args = append(args, page.After)
	}
	return collect(ctx, s, (*Game).columns, page.query(), args...)
}

// query finds the page's games in the index alone, and only then reads their rows.
func (p HistoryPage) query() string {
	keys := slices.Concat(orderKeys[p.Order], []string{"finished", "id"})
	direction, follows := " DESC", "<"
	if p.Order == OldestFirst {
		direction, follows = " ASC", ">"
	}
	order := ` ORDER BY ` + strings.Join(keys, direction+", ") + direction

	condition := filterConditions[p.Filter]
	if p.After != "" {
		key := strings.Join(keys, ", ")
		condition += `AND (` + key + `) ` + follows + ` (SELECT ` + key + ` FROM games WHERE replay = $6)`
	}
	places := `SELECT finished AS page_finished, id AS page_id` + inCategory + condition + order + ` LIMIT $5`
	// SQLite takes the tables of a CROSS JOIN in the order written.
	return `SELECT ` + gameColumns + ` FROM (` + places + `) AS page CROSS JOIN games
		WHERE player = $1 AND finished = page_finished AND id = page_id` + order
}
