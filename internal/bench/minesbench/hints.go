package minesbench

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/games/mines/autoplay"
	"github.com/cellar-games/cellar/games/mines/coach"
	"github.com/cellar-games/cellar/games/mines/solver"
)

// hints follows the coach through expert games, and times every position from
// scratch, as a request would. Guesses are rare and cost most, so they get a
// row of their own as well.
func (c *Command) hints(ctx context.Context, report func(row)) error {
	var odds, hints, guesses []time.Duration
	for game := range c.Hints {
		series := autoplay.Series{Size: mines.Expert, Opening: game%2 == 1, Seed: c.Seed}
		layout, view := series.Deal(game), mines.NewView(series.Size)
		for next := []mines.Point{series.Start()}; len(next) > 0 && !slices.ContainsFunc(next, layout.IsMine); {
			for _, p := range next {
				view.Reveal(layout, p)
			}
			start := time.Now()
			if _, err := solver.Analyse(ctx, view, solver.DefaultBudget); err != nil {
				return err
			}
			odds = append(odds, time.Since(start))

			start = time.Now()
			advice, err := coach.Hint(ctx, view)
			if err != nil {
				return err
			}
			took := time.Since(start)
			hints, next = append(hints, took), advice.Safe
			if advice.Kind == coach.BestGuess {
				guesses, next = append(guesses, took), []mines.Point{advice.Guess}
			}
		}
	}
	report(latency("odds", odds))
	report(latency("a hint", hints))
	if len(guesses) > 0 {
		report(latency("a hint that is a best guess", guesses))
	}
	return nil
}

func latency(what string, times []time.Duration) row {
	slices.Sort(times)
	percentile := func(p int) float64 { return 1000 * times[(len(times)*p+99)/100-1].Seconds() }
	return row{
		fmt.Sprintf("%s, %s expert positions", what, humanize.Comma(int64(len(times)))),
		fmt.Sprintf("%.2f ms at the 99th percentile; median %.2f, worst %.1f", percentile(99), percentile(50), percentile(100)),
		"under 5 ms", percentile(99) < 5,
	}
}
