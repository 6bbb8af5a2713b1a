package templates

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"time"
)

// Progress plots a run of wins, evenly spaced, in a box 1000 wide and 100 high.
type Progress struct {
	Measure     string // what is plotted
	Wins        int
	First, Last time.Time
	Ticks       []string // the labels of the grid lines, from the top

	Grid, Dots, Trend string // path data
	Summary           string // for those who cannot see it
}

// trendWins is how many wins the trend takes its median from.
const trendWins = 10

// PlotProgress plots wins, oldest first: their times or, where those cannot be
// compared, their 3BV/s. It returns nil for fewer than two.
func PlotProgress(wins []RecordedGame, timed bool) *Progress {
	if len(wins) < 2 {
		return nil
	}
	plot := &Progress{Measure: "3BV/s", Wins: len(wins), First: wins[0].Finished, Last: wins[len(wins)-1].Finished}
	values, trend := make([]float64, len(wins)), make([]float64, len(wins))
	for i, win := range wins {
		if values[i] = win.Speed(); timed {
			values[i], plot.Measure = win.Time.Seconds(), "Seconds"
		}
		trend[i] = median(values[max(0, i+1-trendWins) : i+1])
	}
	// One game left open over lunch would flatten all the rest, so it sits on the top line.
	bottom, step, lines := scale(slices.Min(values), min(slices.Max(values), 3*median(values)))
	var grid, dots, line []byte
	for i := range lines + 1 {
		grid = fmt.Appendf(grid, "M0 %.1fH1000", 100*float64(i)/float64(lines))
		plot.Ticks = append(plot.Ticks, strconv.FormatFloat(bottom+step*float64(lines-i), 'f', max(0, -int(math.Floor(math.Log10(step)))), 64))
	}
	y := func(value float64) float64 { return 100 * max(0, 1-(value-bottom)/(step*float64(lines))) }
	for i := range values {
		x := 1000 * i / (len(values) - 1)
		dots = fmt.Appendf(dots, "M%d %.1fh0", x, y(values[i]))
		line = fmt.Appendf(line, " %d %.1f", x, y(trend[i]))
	}
	plot.Grid, plot.Dots, plot.Trend = string(grid), string(dots), "M"+string(line)
	plot.Summary = fmt.Sprintf("%s in your last %d wins: the median went from %.2f to %.2f.",
		plot.Measure, len(wins), median(values[:min(trendWins, len(values)/2)]), median(values[max(len(values)-trendWins, len(values)/2):]))
	return plot
}

func median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

// scale covers a range with a few steps of 1, 2 or 5 times a power of ten.
func scale(low, high float64) (bottom, step float64, steps int) {
	const mostSteps = 5
	for power := 0.01; ; power *= 10 {
		for _, factor := range []float64{1, 2, 5} {
			step = factor * power
			if count := math.Ceil(high/step) - math.Floor(low/step); count <= mostSteps {
				return step * math.Floor(low/step), step, max(int(count), 1)
			}
		}
	}
}
