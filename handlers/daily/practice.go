package daily

import (
	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/handlers/minesweeper"
	"github.com/cellar-games/cellar/handlers/web"
)

// Practise seats the visitor at a game's board, unless it is one they may not see yet.
func Practise(r *web.Request, practice *minesweeper.Table, game *mines.Game) error {
	if err := CheckOpen(r, game); err != nil {
		return err
	}
	if !r.Repeat {
		if err := practice.Seat(r, game.Again(minesweeper.NewID())); err != nil {
			return err
		}
	}
	return r.Redirect(practice.Path)
}

// UnderWay reports whether the visitor has a game that [Practise] would abandon.
func UnderWay(r *web.Request, practice *minesweeper.Table) bool {
	game := practice.Game(r)
	return game != nil && game.State() == mines.Playing
}
