package autoplay_test

import (
	"context"
	"fmt"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/games/mines/autoplay"
)

func ExampleSeries_Play() {
	series := autoplay.Series{Size: mines.Beginner, Games: 100, Seed: 1, Threads: 2}
	score, err := series.Play(context.Background())
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println("won", score.Won, "of", score.Games)
	// Output: won 95 of 100
}

func ExampleScore() {
	fmt.Println(autoplay.Score{Games: 100_000, Won: 41_000})
	// Output: 41.00% (95% interval 40.70 to 41.31)
}
