package mines_test

import (
	"fmt"
	"time"

	"github.com/cellar-games/cellar/games/mines"
)

func Example() {
	layout, _ := mines.ParseRows([]string{
		"...*",
		"....",
		"...*",
	})
	game, _ := mines.NewGame(mines.Description{}, layout)
	_ = game.Play(mines.Open, mines.Point{X: 0, Y: 0}, time.Now())
	_ = game.Play(mines.Flag, mines.Point{X: 3, Y: 0}, time.Now())
	fmt.Print(game.State(), "\n", game.View())
	// Output:
	// playing
	// 001F
	// 002H
	// 001H
}
