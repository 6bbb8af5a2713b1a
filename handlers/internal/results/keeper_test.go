package results_test

import (
	"testing"
	"time"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/handlers/internal/results"
)

func TestWhatIsAQuickRestart(t *testing.T) {
	// Each of the four safe cells takes a click.
	layout, err := mines.ParseRows([]string{".*.*.*."})
	if err != nil {
		t.Fatal(err)
	}
	for name, test := range map[string]struct {
		origin  mines.Origin
		columns []int
		apart   time.Duration
		want    bool
	}{
		"one click":            {mines.Dealt, []int{0}, 0, true},
		"half, just in time":   {mines.Dealt, []int{0, 2}, 2999 * time.Millisecond, true},
		"half, too late":       {mines.Dealt, []int{0, 2}, 3 * time.Second, false},
		"left at a last guess": {mines.Dealt, []int{0, 2, 4}, time.Millisecond, false},
		"lost at once":         {mines.Dealt, []int{0, 1}, time.Millisecond, false},
		"the daily board":      {mines.Daily, []int{0}, 0, false},
		"a race":               {mines.Raced, []int{0}, 0, false},
		"a replay file":        {mines.FromFile, []int{0}, 0, false},
	} {
		game, err := mines.NewGame(mines.Description{Origin: test.origin}, layout)
		if err != nil {
			t.Fatal(err)
		}
		for i, x := range test.columns {
			if err := game.Play(mines.Open, mines.Point{X: x}, time.Unix(1e9, 0).Add(time.Duration(i)*test.apart)); err != nil {
				t.Fatal(err)
			}
		}
		if got := results.Row("ann", game).QuickRestart; got != test.want {
			t.Errorf("%s: got %t", name, got)
		}
	}
}
