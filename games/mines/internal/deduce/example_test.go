package deduce_test

import (
	"fmt"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/games/mines/internal/deduce"
)

// No number of a 1-2-1 decides anything alone, but two together do.
func ExampleBoard_OpenPair() {
	layout, _ := mines.NewLayout(3, 3, []mines.Point{{X: 0}, {X: 2}})
	board := deduce.New(3, 3)
	board.Lay(layout)
	board.Open(board.Cell(mines.Point{Y: 2}))
	board.OpenSettled()
	fmt.Println(board.View())
	board.OpenPair()
	board.OpenSettled()
	fmt.Print(board.View())
	// Output:
	// HHH
	// 121
	// 000
	//
	// H2H
	// 121
	// 000
}
