package playerdata

import "github.com/cellar-games/cellar/games/mines"

// earlierResultOf is the result that earlier releases wrote.
func earlierResultOf(game *mines.Game) result {
	earlier := resultOf(game)
	earlier.Solved = earlierSolved(game)
	return earlier
}

// earlierSolved counts an opening as solved once its first 0 is open, even if a
// flag held a part back.
func earlierSolved(game *mines.Game) (solved int) {
	for _, p := range game.Layout().NeededClicks() {
		if game.View().At(p).IsOpen() {
			solved++
		}
	}
	return solved
}
