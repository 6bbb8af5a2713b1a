package templates

import "github.com/cellar-games/cellar/games/mines"

// A MinesAnalysis is a position being studied.
type MinesAnalysis struct {
	Page     Page
	Picture  *MinesPicture
	Buttons  *MinesButtons // nil leaves the page's buttons in place
	Position string        // as .mine text
	Status   MinesStatus
	Hinting  bool
}

// Brushes lists what a cell can be painted as. Each choice's About is its sprite.
func (MinesAnalysis) Brushes() Menu {
	var menu Menu
	for _, tile := range tiles[:mines.Flagged+1] {
		menu = append(menu, Choice{string(tile.code), tile.spoken, tile.sprite, tile.code == '1'})
	}
	return menu
}
