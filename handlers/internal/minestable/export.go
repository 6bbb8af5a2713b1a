package minestable

import (
	"cmp"
	"io"
	"net/http"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/games/mines/notation"
	"github.com/cellar-games/cellar/handlers/web"
)

const plainText = "text/plain; charset=utf-8"

// Export is [ExportGame] for the game that the request's page shows.
func (s *State) Export(r *web.Request) error {
	if s.Game.IsPaused() {
		return s.refusePaused(r)
	}
	if s.Behind(r) {
		return s.refuseBehind(r)
	}
	return ExportGame(r, s.Game.Game)
}

// ExportGame writes what the player sees or, once the game is over, its board.
func ExportGame(r *web.Request, game *mines.Game) (err error) {
	switch format := cmp.Or(r.Word("format"), "mine"); {
	case format == "mine":
		_, err = io.WriteString(r.Download("position.mine", plainText), notation.FormatPosition(shownView(game)))
	case format != "mbf" && format != "id":
		err = web.Refuse(http.StatusUnprocessableEntity, "the format must be mine, mbf or id, not %.40q", format)
	case !game.State().Over():
		err = web.Refuse(http.StatusForbidden, "a board can be exported only once its game is over")
	case format == "mbf":
		_, err = r.Download("board.mbf", "application/octet-stream").Write(notation.FormatMBF(game.Layout()))
	default:
		_, err = io.WriteString(r.Download("game-id.txt", plainText), notation.FormatGameID(game.Layout(), game.SafeStart())+"\n")
	}
	return err
}

// shownView is the player's view, with the flags that a win puts on every mine.
func shownView(game *mines.Game) mines.View {
	view := game.View().Clone()
	for i, cell := range view.Cells {
		if game.State() == mines.Won && !cell.IsOpen() {
			view.Cells[i] = mines.Flagged
		}
	}
	return view
}
