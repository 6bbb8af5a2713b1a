package minesweeper

import (
	"cmp"
	"errors"
	"io"
	"net/http"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/games/mines/notation"
	"github.com/cellar-games/cellar/handlers/web"
)

// uploadLimit holds the largest board in any format, as UTF-16 or escaped in a form.
const uploadLimit = 256 << 10

const plainText = "text/plain; charset=utf-8"

// Export is [ExportGame] for the visitor's game.
func (t *Table) Export(r *web.Request) error { return ExportGame(r, t.load(r).game) }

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
		_, err = io.WriteString(r.Download("game-id.txt", plainText), notation.FormatGameID(game.Layout(), game.FirstClick())+"\n")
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

func (t *Table) importBoard(r *web.Request) error {
	document, err := r.Document("board")
	if err != nil {
		return err
	}
	defer document.Close()
	board, err := notation.ReadBoard(document)
	if err != nil {
		return web.Invalid(err)
	}
	return r.Update(t.action(func(r *web.Request, s *seat) error {
		game, err := gameOnBoard(r, board)
		if err != nil {
			return web.Invalid(err)
		}
		return t.start(r, s, game)
	}))
}

// gameOnBoard starts a game with the cells open and flagged that its file says.
func gameOnBoard(r *web.Request, board notation.Board) (*mines.Game, error) {
	game, err := mines.NewGame(mines.Description{ID: NewID(), Origin: mines.Imported}, board.Layout)
	if err != nil {
		return nil, err
	}
	if board.Start != nil {
		if board.Layout.IsMine(*board.Start) {
			return nil, errors.New("that board's first click is on a mine")
		}
		board.Opened = append(board.Opened, *board.Start)
	}
	for _, cell := range board.Flagged {
		err = cmp.Or(err, game.Play(mines.Flag, cell, r.Arrived))
	}
	for _, cell := range board.Opened {
		if !game.View().At(cell).IsOpen() {
			err = cmp.Or(err, game.Play(mines.Open, cell, r.Arrived))
		}
	}
	return game, err
}
