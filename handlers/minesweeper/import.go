package minesweeper

import (
	"bytes"
	"fmt"
	"io"
	"net/http"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/games/mines/notation"
	"github.com/cellar-games/cellar/games/mines/play"
	"github.com/cellar-games/cellar/games/mines/replayfile"
	"github.com/cellar-games/cellar/handlers/internal/minestable"
	"github.com/cellar-games/cellar/handlers/internal/replayload"
	"github.com/cellar-games/cellar/handlers/web"
)

const (
	// uploadLimit holds the largest board in any format, as UTF-16 or escaped in a form.
	uploadLimit = 256 << 10
	// importLimit is for the form that takes replay files too.
	importLimit = replayfile.MaxBytes
)

var errLargeBoard = web.Refuse(http.StatusRequestEntityTooLarge, "that is too large: the limit is %d KiB", uploadLimit>>10)

// importBoard starts a game on a board that the visitor has brought. A replay file
// opens its review instead, and leaves the game alone.
func importBoard(r *web.Request, table *minestable.Table) error {
	document, err := r.Document("board")
	if err != nil {
		return err
	}
	defer document.Close()
	data, err := io.ReadAll(document)
	if err != nil {
		return err
	}
	board, err := notation.Board{}, errLargeBoard
	if len(data) <= uploadLimit {
		board, err = notation.ReadBoard(bytes.NewReader(data))
	}
	switch {
	case err != nil && replayload.Takes(data):
		return replayload.Load(r, []web.File{{Content: io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data)))}})
	case len(data) > uploadLimit:
		return errLargeBoard
	case err != nil:
		return refuseBoard(r, table, data, err)
	}
	return r.Update(func(r *web.Request) error {
		return minestable.Load(r, table).Change(r, func(r *web.Request, s *minestable.State) error {
			return startOnBoard(r, s, board)
		})
	})
}

func startOnBoard(r *web.Request, s *minestable.State, board notation.Board) error {
	game, err := play.Import(minestable.NewID(), board, r.Arrived)
	if err != nil {
		return web.Invalid(err)
	}
	if len(board.Opened) > 0 && game.Opened() == 0 {
		s.Message = "That board was cleared already, so it starts covered."
	} else if s.Game.State() == mines.Playing {
		s.Message = abandoned
	}
	return s.Start(r, game)
}

// refuseBoard says why a file is no board. If it is a position, the page offers to analyse it.
func refuseBoard(r *web.Request, table *minestable.Table, data []byte, cause error) error {
	position, err := notation.ReadPosition(bytes.NewReader(data))
	if form := r.HTTP.MultipartForm; err != nil && len(data) > 0 && form != nil && len(form.File) > 0 {
		return web.Invalid(fmt.Errorf("%w; nor is it a replay file in AVF, RMV, EVF, MVF or RAWVF", cause))
	}
	if err != nil || !r.Has("game") {
		return web.Invalid(cause)
	}
	if err := r.Load(); err != nil {
		return err
	}
	r.SetStatus(http.StatusUnprocessableEntity)
	view, err := minestable.Load(r, table).View(r, "Minesweeper", "mines")
	if err != nil {
		return err
	}
	_, sentence := r.Site.Explain(web.Invalid(cause))
	view.Status.Position = notation.FormatPosition(position)
	if r.FromScript() {
		r.Notify(sentence)
		return r.Render("mines-status", view)
	}
	view.Page.Notice = sentence
	return r.Render("mines-page", view)
}
