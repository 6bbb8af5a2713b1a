package coach

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/cellar-games/cellar/games/mines"
)

// BenchmarkExpertGame follows hints through random expert games, each up to its
// first guess, and reports how long the slow hints take.
func BenchmarkExpertGame(b *testing.B) {
	random, first := rand.New(rand.NewPCG(1, 2)), mines.Point{X: 3, Y: 3}
	var times []time.Duration
	for b.Loop() {
		layout, view := mines.RandomLayout(mines.Expert, first, true, random), mines.NewView(mines.Expert)
		view.Reveal(layout, first)
		asked := time.Now()
		follow(b, layout, view, random.IntN(2) == 0, func(Advice) {
			times, asked = append(times, time.Since(asked)), time.Now()
		})
	}
	slices.Sort(times)
	b.ReportMetric(float64(times[len(times)/2].Microseconds()), "median-µs/hint")
	b.ReportMetric(float64(times[len(times)*99/100].Microseconds()), "p99-µs/hint")
}
