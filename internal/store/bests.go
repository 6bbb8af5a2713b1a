package store

import "context"

// A Best is a measure by which wins are ranked.
type Best int

// The measures.
const (
	BestTime Best = iota
	BestNoFlagTime
	BestSpeed
	BestEfficiency
)

// These are written exactly as in the partial indexes, so that they are used.
// Ratios are scaled to whole numbers, which both databases work out alike.
const (
	countedWin = ` AND outcome = 'won' AND handicap = '' `
	// A board that one click clears would set a time that nothing could beat.
	rankedWin  = countedWin + `AND clicks <> 1 `
	speed      = `(solved * 1000000000 / milliseconds)`
	efficiency = `(solved * 1000000000 / clicks)`
)

var bestOrders = map[Best]string{
	BestTime:       `ORDER BY milliseconds`,
	BestNoFlagTime: `AND no_flags ORDER BY milliseconds`,
	BestSpeed:      `AND milliseconds <> 0 ORDER BY ` + speed + ` DESC`,
	BestEfficiency: `AND clicks <> 0 ORDER BY ` + efficiency + ` DESC`,
}

func (b Best) query() string {
	return `SELECT ` + gameColumns + ` FROM games WHERE player = $1 AND level = $2 AND mode = $3 AND size = $4` +
		rankedWin + bestOrders[b] + `, finished LIMIT $5`
}

// BestWins lists the best wins of a category whose boards have one size. Of two
// alike, the earlier comes first.
func (s *Store) BestWins(ctx context.Context, player string, c Category, best Best, limit int) ([]Game, error) {
	return collect(ctx, s, (*Game).columns, best.query(), c.args(player, limit)...)
}

// RecentWins lists a category's wins that count as records, newest first.
func (s *Store) RecentWins(ctx context.Context, player string, c Category, limit int) ([]Game, error) {
	return collect(ctx, s, (*Game).columns, `SELECT `+gameColumns+inCategory+rankedWin+
		`ORDER BY finished DESC LIMIT $5`, c.args(player, limit)...)
}
