package lifetest_test

import (
	"context"
	"fmt"
	"math/big"

	"pgregory.net/rapid"

	"github.com/cellar-games/cellar/games/life"
	"github.com/cellar-games/cellar/games/life/internal/lifetest"
	"github.com/cellar-games/cellar/games/life/internal/plain"
)

func Example() {
	// A test would hand such a function to rapid.Check. Here one case is drawn.
	agrees := rapid.Custom(func(t *rapid.T) bool {
		r := lifetest.Bounded(t, lifetest.Rule(t), 100)
		cells := lifetest.Soup(t, r.Grid())
		universe := life.New(cells, r, nil, life.Options{})
		err := universe.Advance(context.Background(), big.NewInt(10))
		return err == nil && universe.Cells().Equal(plain.Advance(cells, r, 0, 10))
	})
	fmt.Println("the engine agrees with its twin:", agrees.Example(1))
	// Output: the engine agrees with its twin: true
}
