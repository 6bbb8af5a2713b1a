package quad_test

import (
	"context"
	"fmt"
	"math/big"

	"github.com/cellar-games/cellar/games/life/quad"
)

func Example() {
	glider := quad.Sketch(".#. ..# ###")
	far := new(big.Int).Exp(big.NewInt(10), big.NewInt(30), nil)
	moved, err := glider.Translate(context.Background(), quad.Point{X: far, Y: big.NewInt(-1)})
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(moved)
	// Output:
	// 5 cells in 3×3 at 1000000000000000000000000000000,-1
	// .#.
	// ..#
	// ###
}
