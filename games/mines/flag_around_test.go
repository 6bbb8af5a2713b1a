package mines_test

import (
	"strings"
	"testing"
)

const threeInARow = "*.*.* ..... ....."

func TestFlagAround(t *testing.T) {
	tests := map[string]struct {
		moves, topRow string
		left          int
	}{
		"all are mines":          {"open 1,0 flag-around 1,0", "F2FHH", 1},
		"again":                  {"open 1,0 flag-around 1,0 flag-around 1,0", "F2FHH", 1},
		"one has its flag":       {"open 1,0 flag 0,0 flag-around 1,0", "F2FHH", 1},
		"over a question mark":   {"open 1,0 mark 0,0 mark 0,0 flag-around 1,0", "F2FHH", 1},
		"undecided":              {"flag-around 1,1", "HHHHH", 3},
		"a wrong flag is a cell": {"flag 1,0 flag-around 1,1", "HFHHH", 2},
		"on a covered cell":      {"flag-around 0,0", "HHHHH", 3},
	}
	for name, test := range tests {
		game := gameOn(t, threeInARow)
		play(t, game, "open 0,2 "+test.moves)
		if view := game.View().String(); !strings.HasPrefix(view, test.topRow) || game.MinesLeft() != test.left {
			t.Errorf("%s: %d mines left on\n%s", name, game.MinesLeft(), view)
		}
	}
}

func TestFlagAroundIsOneClickAndOneUndo(t *testing.T) {
	game := gameOn(t, threeInARow)
	play(t, game, "open 0,2 flag-around 1,1 flag-around 0,0 open 1,0")
	if !game.NoFlags() {
		t.Error("clicks that flagged nothing count as flags")
	}
	play(t, game, "flag-around 1,0")
	if got := game.Figures(); got.Clicks != 5 || got.Right != 3 || got.Effective != 3 || got.NoFlags {
		t.Errorf("the figures are %+v", got)
	}
	game.Undo()
	if view := game.View().String(); !strings.HasPrefix(view, "H2HHH") {
		t.Errorf("after an undo:\n%s", view)
	}
}
