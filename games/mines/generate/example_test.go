package generate_test

import (
	"context"
	"fmt"
	"math/rand/v2"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/games/mines/generate"
)

func ExampleNoGuess() {
	first, random := mines.Point{X: 3, Y: 3}, rand.New(rand.NewPCG(1, 2))
	layout, grade, err := generate.NoGuess(context.Background(), mines.Expert, first, generate.Hard, random)
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(len(layout.Mines()), "mines, and the first click shows", layout.Clue(first))
	fmt.Printf("%v: %s\n", grade, grade.Description())
	// Output:
	// 99 mines, and the first click shows 0
	// hard: Needs three or more numbers together.
}
