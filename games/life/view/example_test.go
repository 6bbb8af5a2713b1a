package view_test

import (
	"fmt"

	"github.com/cellar-games/cellar/games/life/quad"
	"github.com/cellar-games/cellar/games/life/view"
)

func Example() {
	glider := quad.Sketch(".#. ..# ###")
	v := view.Viewport{}.Resize(120, 80).Fit(glider.Bounds(), view.Closest)
	fmt.Println(v.Zoom(), v.CellAt(60, 40))
	fmt.Print(v.Window().Raster(glider))
	// Output:
	// 133% 1,1
	// .........
	// ....#....
	// .....#...
	// ...###...
	// .........
}
