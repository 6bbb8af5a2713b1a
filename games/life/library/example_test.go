package library_test

import (
	"fmt"

	"github.com/cellar-games/cellar/games/life/library"
)

func ExampleSearch() {
	for _, group := range library.Search("gosper p30") {
		for _, e := range group.Entries {
			fmt.Printf("%s: %s (%s)\n", group.Title, e.Name, e.Caption())
		}
	}
	// Output:
	// Oscillators: Queen bee shuttle (Oscillator · period 30)
	// Guns: Gosper glider gun (Gun · period 30)
}

func ExampleFind() {
	glider, _ := library.Find("glider")
	fmt.Println(glider.Caption())
	fmt.Println(glider.Pattern().Cells)
	// Output:
	// Spaceship · c/4 diagonal
	// 5 cells in 3×3 at 0,0
	// .#.
	// ..#
	// ###
}
