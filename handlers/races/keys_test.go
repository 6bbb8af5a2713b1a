package races

import (
	"testing"

	"github.com/cellar-games/cellar/handlers/internal/racetable"
	"github.com/cellar-games/cellar/templates"
)

func TestTwoRivalsMovesNeverCancelInTheKeys(t *testing.T) {
	const cells = 50
	racers := []templates.Racer{{ID: "ANN", Number: 1}, {ID: "BOB", Number: 2}}
	view := &templates.Race{Standings: templates.RaceStandings{Racers: racers}}
	keys := map[string]bool{}
	for both := range cells * cells {
		racers[0].Cleared, racers[1].Cleared = both/cells, both%cells
		keys[keysOf(&racetable.Standings{}, view)] = true
	}
	if len(keys) != cells*cells {
		t.Errorf("%d standings have %d keys", cells*cells, len(keys))
	}
}
