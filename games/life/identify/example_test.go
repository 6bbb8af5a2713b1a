package identify_test

import (
	"context"
	"fmt"

	"github.com/cellar-games/cellar/games/life/identify"
	"github.com/cellar-games/cellar/games/life/quad"
	"github.com/cellar-games/cellar/games/life/rule"
)

func ExampleIdentify() {
	result, err := identify.Identify(context.Background(), quad.Sketch(".#. ..# ###"), rule.Life, nil, identify.Options{})
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(result)
	fmt.Println(result.Apgcode)
	// Output:
	// Glider: a spaceship with period 4, c/4 diagonal, heading south-east.
	// xq4_153
}

func ExampleSettle() {
	end, err := identify.Settle(context.Background(), quad.Sketch(".## ##. .#."), rule.Life, nil, identify.Options{})
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(end)
	for _, object := range end.Census {
		fmt.Println(object.Count, object.Label())
	}
	// Output:
	// It settles at generation 1,103 with 116 cells.
	// 8 Block
	// 6 Glider
	// 4 Beehive
	// 4 Blinker
	// 1 Boat
	// 1 Loaf
	// 1 Ship
}
