package solver_test

import (
	"context"
	"fmt"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/games/mines/solver"
)

func ExampleAnalyse() {
	view := mines.NewView(mines.Beginner)
	view.Cells[0] = 1 // in the corner

	analysis, err := solver.Analyse(context.Background(), view, solver.DefaultBudget)
	if err != nil {
		panic(err)
	}
	fmt.Printf("beside the 1: %.3f\n", analysis.Odds(mines.Point{X: 1, Y: 1}))
	fmt.Printf("elsewhere: %.3f\n", analysis.Odds(mines.Point{X: 8, Y: 8}))
	// Output:
	// beside the 1: 0.333
	// elsewhere: 0.117
}
