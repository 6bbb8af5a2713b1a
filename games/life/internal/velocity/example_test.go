package velocity_test

import (
	"fmt"

	"github.com/cellar-games/cellar/games/life/internal/velocity"
)

func ExampleOf() {
	for _, v := range []velocity.Velocity{
		velocity.Of(-2, 0, 4),
		velocity.Of(0, 2, 5),
		velocity.Of(0, 1, 1),
		velocity.Of(8, -8, 96),
		velocity.Of(-1, -2, 6),
		velocity.Of(46, 10, 158),
	} {
		fmt.Println(v.Speed(), v.Slope(), v.Heading())
	}
	// Output:
	// c/2 orthogonal west
	// 2c/5 orthogonal south
	// c orthogonal south
	// c/12 diagonal north-east
	// (2,1)c/6 oblique north-north-west
	// (23,5)c/79 oblique east-south-east
}
