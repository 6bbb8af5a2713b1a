package races

import (
	"context"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/handlers/internal/racetable"
	"github.com/cellar-games/cellar/handlers/web"
	"github.com/cellar-games/cellar/templates"
)

// preview is the covered board, whoever asks.
func preview(r *web.Request) error {
	row, err := racetable.Find(r, r.Param("race"))
	if err != nil {
		return err
	}
	board, err := mines.Decode(row.Board)
	if err != nil {
		return err
	}
	return r.Site.Work.Short.Do(r.Context(), func(context.Context) error {
		return templates.PictureOfGame(board).WritePreview(r.Body("image/png"))
	})
}
