package playerdata

import (
	"encoding/json"
	"iter"
	"slices"

	"github.com/cellar-games/cellar/games/mines"
)

// A file has the first version unless it holds something that a release which reads
// only that version would refuse or drop. That release then says that the file is too
// new for it, and loses nothing.
const firstVersion, version = 1, 2

// These are all that the first version knows.
var (
	firstPreferences = []string{"theme", "cell_size", "question_marks", "number_click"}
	firstOrigins     = []mines.Origin{mines.Dealt, mines.Repeated, mines.Imported, mines.Daily}
	firstMoveKinds   = []mines.Kind{mines.Open, mines.Flag, mines.Chord, mines.Mark}
)

// lowestVersion goes through the games only as far as it must.
func lowestVersion(profile Profile, games iter.Seq2[Game, error]) (int, error) {
	if !profile.fitsFirstVersion() {
		return version, nil
	}
	for game, err := range games {
		if err != nil {
			return 0, err
		}
		if !game.fitsFirstVersion() {
			return version, nil
		}
	}
	return firstVersion, nil
}

func (p Profile) fitsFirstVersion() bool {
	var preferences map[string]any
	_ = json.Unmarshal(p.Preferences, &preferences) // there may be none
	for name := range preferences {
		if !slices.Contains(firstPreferences, name) {
			return false
		}
	}
	return !p.AllStates && len(p.UnderWay) == 0 && len(p.Progress) == 0 && len(p.Mistakes) == 0
}

func (g Game) fitsFirstVersion() bool {
	if g.WasPaused || g.ExtraAttempt || !slices.Contains(firstOrigins, g.Origin) {
		return false
	}
	for _, move := range g.Moves() {
		if !slices.Contains(firstMoveKinds, move.Kind) {
			return false
		}
	}
	// A won game has all of its 3BV solved, however that is counted.
	return g.State() == mines.Won || earlierSolved(g.Game) == g.Stats().Solved
}
