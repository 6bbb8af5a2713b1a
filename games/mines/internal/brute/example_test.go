package brute_test

import (
	"fmt"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/games/mines/internal/brute"
)

func ExampleFitting() {
	view := mines.NewView(mines.Size{Width: 4, Height: 1, Mines: 2})
	view.Cells[1] = 1
	fmt.Printf("%04b\n", brute.Fitting(view))
	// Output: [1100 1001]
}
