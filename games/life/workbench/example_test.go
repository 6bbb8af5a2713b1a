package workbench_test

import (
	"context"
	"fmt"

	"github.com/cellar-games/cellar/games/life/quad"
	"github.com/cellar-games/cellar/games/life/workbench"
)

func Example() {
	ctx := context.Background()
	bench := workbench.New(new(host))
	_ = bench.Toggle(ctx, quad.Pt(10, 10))
	record, _ := bench.Record()

	// Another server, which has never seen this universe, carries on from the record.
	bench, _ = workbench.Load(record, new(host))
	cells, _ := bench.Cells(ctx)
	fmt.Println(cells.Population(), "cells; undo", bench.UndoLabel())
	_ = bench.Undo(ctx)
	cells, _ = bench.Cells(ctx)
	fmt.Println(cells.Population(), "cells")
	// Output:
	// 6 cells; undo draw
	// 5 cells
}
