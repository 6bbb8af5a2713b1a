package play_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/cellar-games/cellar/games/mines/notation"
	"github.com/cellar-games/cellar/games/mines/play"
)

func TestRedealKeepsThePositionAndDrawsAnyMinesThatFit(t *testing.T) {
	t.Parallel()
	view, err := notation.ReadPosition(strings.NewReader("3x2x1\nF10\nH10\n"))
	if err != nil {
		t.Fatal(err)
	}
	random, layouts := rand.New(rand.NewPCG(1, 2)), map[string]bool{}
	for range 20 {
		game, err := play.Redeal(t.Context(), "id", view, random, noon)
		if err != nil {
			t.Fatal(err)
		}
		if game.View().String() != view.String() || game.Handicap() != "practice" || !game.JustResumed() {
			t.Fatalf("got %+v at\n%v", game.Description, game.View())
		}
		layouts[strings.Join(game.Layout().Rows(), "/")] = true
	}
	if len(layouts) != 2 || !layouts["*../..."] || !layouts[".../*.."] {
		t.Errorf("the layouts were %v", layouts)
	}
}
