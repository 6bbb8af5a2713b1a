package pattern_test

import (
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/cellar-games/cellar/games/life/pattern"
)

func Example() {
	ctx := context.Background()
	p, err := pattern.Read(ctx, strings.NewReader("!Name: Glider\r\n.O\r\n..O\r\nOOO\r\n"), pattern.Limits{})
	if err == nil {
		err = pattern.Write(ctx, os.Stdout, p, pattern.RLE)
	}
	if err != nil {
		fmt.Println(err)
	}
	// Output:
	// #N Glider
	// x = 3, y = 3, rule = B3/S23
	// bo$2bo$3o!
}
