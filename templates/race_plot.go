package templates

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/cellar-games/cellar/games/mines/race"
)

// MaxRaceLines is as many lines as can be told apart, and as the stylesheet has strokes for.
const MaxRaceLines = 8

// A RacePlot shows how much each player had cleared over time, in a box 1000 wide and 100 high.
type RacePlot struct {
	Lines []RaceLine
	Grid  string   // path data
	Ticks []string // seconds, from the left
}

// A RaceLine is one player's progress.
type RaceLine struct {
	Racer
	Steps []race.Step
	Path  string // path data, which [PlotRace] fills in
}

// PlotRace plots the lines on one scale. It returns nil for fewer than two.
func PlotRace(lines []RaceLine) *RacePlot {
	if len(lines) < 2 {
		return nil
	}
	longest := time.Second
	for _, line := range lines {
		longest = max(longest, line.Steps[len(line.Steps)-1].Time)
	}
	_, step, steps := scale(0, longest.Seconds())
	plot := &RacePlot{Lines: lines, Grid: "M0 0H1000M0 50H1000M0 100H1000"}
	for i := range steps + 1 {
		plot.Grid += fmt.Sprintf("M%d 0V100", 1000*i/steps)
		plot.Ticks = append(plot.Ticks, strconv.FormatFloat(math.Round(100*step*float64(i))/100, 'f', -1, 64))
	}
	for i, line := range lines {
		lines[i].Path = stairs(line, step*float64(steps))
	}
	return plot
}

// stairs draws a line that rises at each step. Steps that fall on one point across are
// drawn as one, so a long game's path is no longer than the plot is wide.
func stairs(line RaceLine, seconds float64) string {
	across := func(step race.Step) int { return int(1000 * step.Time.Seconds() / seconds) }
	var path strings.Builder
	path.WriteString("M0 100")
	for i, step := range line.Steps {
		if i+1 < len(line.Steps) && across(line.Steps[i+1]) == across(step) {
			continue
		}
		fmt.Fprintf(&path, "H%dV%.1f", across(step), 100-100*float64(step.Cleared)/float64(line.ToClear))
	}
	return path.String()
}
