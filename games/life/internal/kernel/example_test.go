package kernel_test

import (
	"fmt"

	"github.com/cellar-games/cellar/games/life/internal/kernel"
	"github.com/cellar-games/cellar/games/life/rule"
)

func ExampleKernel_Advance() {
	const middle = kernel.Side / 2
	var window kernel.Window
	window.Rows[middle] = 0b111 << (middle - 1) // a blinker

	rows, _ := kernel.New(rule.Life).Advance(&window, kernel.Halo, 1, false)
	for _, row := range rows[middle-1 : middle+2] {
		fmt.Printf("%03b\n", row>>(middle-1))
	}
	// Output:
	// 010
	// 010
	// 010
}
