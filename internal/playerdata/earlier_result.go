package playerdata

import "github.com/cellar-games/cellar/games/mines"

// earlierResultOf is the result that earlier releases wrote. They counted an
// opening as solved once its first 0 was open, even if a flag held a part back.
func earlierResultOf(game *mines.Game) result {
	earlier := resultOf(game)
	earlier.Solved = 0
	for _, p := range game.Layout().NeededClicks() {
		if game.View().At(p).IsOpen() {
			earlier.Solved++
		}
	}
	return earlier
}
