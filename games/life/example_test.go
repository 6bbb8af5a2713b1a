package life_test

import (
	"context"
	"fmt"
	"log"

	"github.com/cellar-games/cellar/games/life"
	"github.com/cellar-games/cellar/games/life/quad"
	"github.com/cellar-games/cellar/games/life/rule"
)

// The R-pentomino settles into 116 cells, and its gliders fly on for ever.
func Example() {
	universe := life.New(quad.Sketch(".## ##. .#."), rule.Life, nil, life.Options{})
	by, err := life.ParseCount("1e30")
	if err != nil {
		log.Fatal(err)
	}
	if err := universe.Advance(context.Background(), by); err != nil {
		log.Fatal(err)
	}
	fmt.Println(universe.Population(), "cells across", universe.Cells().Bounds().Width(), "columns")
	// Output: 116 cells across 499999999999999999999999999949 columns
}
