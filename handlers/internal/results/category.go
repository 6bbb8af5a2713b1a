package results

import (
	"fmt"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/internal/playerdata"
	"github.com/cellar-games/cellar/internal/store"
)

// OftenPlayed is how many games that count give a custom size records of its own.
const OftenPlayed = 3

// IsTimed reports whether a category's boards have one size, so that their times can be compared.
func IsTimed(category store.Category) bool {
	_, isClassic := mines.LevelSize(category.Level)
	return isClassic || category.Level == store.DailyLevel || category.IsSize()
}

// canRestart is false where walking away is a result, as on the daily board,
// and for replay files, which the player chose to load.
func canRestart(category store.Category) bool {
	_, isClassic := mines.LevelSize(category.Level)
	return (isClassic || category.Level == store.CustomLevel) && category.Mode != store.FileMode
}

func categoryOf(game *mines.Game) store.Category {
	if game.Origin.IsFile() {
		return store.Category{Level: playerdata.Level(game), Mode: store.FileMode}
	}
	return store.Category{Level: playerdata.Level(game), Mode: game.Mode.String()}
}

const sizeFormat = "%dx%dx%d"

// sizeName gives a size as the store keeps it: "8x8x10".
func sizeName(size mines.Size) string {
	return fmt.Sprintf(sizeFormat, size.Width, size.Height, size.Mines)
}

// SizeNamed reads a size as the store keeps it. Any other text gives the zero size.
func SizeNamed(name string) (size mines.Size) {
	if _, err := fmt.Sscanf(name, sizeFormat, &size.Width, &size.Height, &size.Mines); err != nil || sizeName(size) != name {
		return mines.Size{}
	}
	return size
}
