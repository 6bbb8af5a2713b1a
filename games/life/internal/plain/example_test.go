package plain_test

import (
	"fmt"

	"github.com/cellar-games/cellar/games/life/internal/plain"
	"github.com/cellar-games/cellar/games/life/quad"
	"github.com/cellar-games/cellar/games/life/rule"
)

func ExampleAdvance() {
	glider := quad.Sketch(".#. ..# ###")
	fmt.Println(plain.Advance(glider, rule.Life, 0, 4))
	// Output:
	// 5 cells in 3×3 at 1,1
	// .#.
	// ..#
	// ###
}
