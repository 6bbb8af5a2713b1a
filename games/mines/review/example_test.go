package review_test

import (
	"context"
	"fmt"
	"time"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/games/mines/review"
)

func Example() {
	// The last column is a toss-up:
	//	. . 1 *
	//	. . 1 1
	layout, _ := mines.NewLayout(4, 2, []mines.Point{{X: 3, Y: 0}})
	game, _ := mines.NewGame(mines.Description{}, layout)
	start := time.UnixMilli(1)
	_ = game.Play(mines.Open, mines.Point{X: 0, Y: 0}, start)
	_ = game.Play(mines.Open, mines.Point{X: 3, Y: 1}, start.Add(4*time.Second))

	steps, _ := review.Of(context.Background(), game, review.DefaultBudget)
	last := steps[len(steps)-1]
	fmt.Println(last.Class == review.ForcedGuess, last.Odds, last.Pause)
	// Output: true 0.5 4s
}
