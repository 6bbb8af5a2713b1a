package minestable

import (
	"fmt"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/games/mines/play"
)

// describeMove tells a screen reader what a click did. The end of a game has its own text.
func describeMove(game *mines.Game, kind mines.Kind, at mines.Point, effect play.Effect) string {
	opened := effect.Opened
	switch cell := game.View().At(at); {
	case game.State().Over():
		return ""
	case opened == 1 && cell.IsOpen():
		return fmt.Sprintf("%s is %d. Opened 1 cell.", at.Name(), cell)
	case opened > 0:
		return fmt.Sprintf("%s opened %d cells.", at.Name(), opened)
	case kind == mines.FlagAround && effect.Flagged > 0:
		return fmt.Sprintf("Flagged %d around %s. Mines left: %d.", effect.Flagged, at.Name(), game.MinesLeft())
	case kind == mines.FlagAround:
		return at.Name() + " flagged nothing."
	case cell.IsOpen() && kind == mines.Chord:
		return at.Name() + " opened nothing. " + whyNoChord(game.View(), at)
	case cell.IsOpen():
		return at.Name() + " is already open."
	case cell == mines.Flagged && (kind == mines.Open || kind == mines.Chord):
		return at.Name() + " is flagged, so it stays covered."
	case kind == mines.Chord:
		return at.Name() + " is covered, and a chord needs a number."
	case cell == mines.Flagged:
		return fmt.Sprintf("%s is flagged. Mines left: %d.", at.Name(), game.MinesLeft())
	case cell == mines.Questioned:
		return at.Name() + " has a question mark."
	}
	return fmt.Sprintf("%s has no flag. Mines left: %d.", at.Name(), game.MinesLeft())
}

func whyNoChord(view mines.View, number mines.Point) string {
	flags, covered := 0, 0
	for cell := range view.Neighbours(number) {
		if view.At(cell) == mines.Flagged {
			flags++
		} else if !view.At(cell).IsOpen() {
			covered++
		}
	}
	if covered == 0 {
		return "No cell around it is left to open."
	}
	return fmt.Sprintf("Flags needed: %d. Placed: %d.", view.At(number), flags)
}
