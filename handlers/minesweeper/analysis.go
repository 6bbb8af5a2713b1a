package minesweeper

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"net/http"
	"net/url"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/games/mines/notation"
	"github.com/cellar-games/cellar/handlers/internal/minestable"
	"github.com/cellar-games/cellar/handlers/internal/revision"
	"github.com/cellar-games/cellar/handlers/web"
)

// An analysisState is the position on the analysis page. It is stored as a version
// byte, a byte that is 1 while a hint is shown, and the position as .mine text.
type analysisState struct {
	view    mines.View
	hinting bool
}

const (
	analysisPath    = "/mines/analysis"
	analysisRecord  = "analysis"
	analysisVersion = 1
)

func registerAnalysis(routes *echo.Group, site *web.Site) {
	routes.GET(analysisPath, site.Page(showAnalysis))
	routes.POST(analysisPath+"/open", site.Handle(uploadLimit, func(r *web.Request) error {
		return r.Update(changeAnalysis(openPosition))
	}))
	routes.POST(analysisPath+"/size", site.Action(changeAnalysis(resize)))
	routes.POST(analysisPath+"/edit", site.Action(changeAnalysis(editCell)))
	routes.POST(analysisPath+"/clear", site.Action(changeAnalysis(clearPosition)))
	routes.POST(analysisPath+"/hint", site.Action(changeAnalysis(toggleHint)))
}

func loadAnalysis(r *web.Request) *analysisState {
	if record := r.Session.Get(analysisRecord); len(record) > 2 && record[0] == analysisVersion {
		if view, err := notation.ReadPosition(bytes.NewReader(record[2:])); err == nil {
			return &analysisState{view, record[1] == 1}
		}
	}
	return &analysisState{view: mines.NewView(mines.Beginner)}
}

func (s *analysisState) encode() []byte {
	header := []byte{analysisVersion, 0}
	if s.hinting {
		header[1] = 1
	}
	return append(header, notation.FormatPosition(s.view)...)
}

func (s *analysisState) revision() string { return fmt.Sprintf("%08x", crc32.ChecksumIEEE(s.encode())) }

// showAnalysis answers with the page, or with fragments for one that has come back into view.
func showAnalysis(r *web.Request) error {
	s := loadAnalysis(r)
	if r.FromScript() && !revision.Behind(r, s.revision()) {
		r.SetStatus(http.StatusNoContent)
		return nil
	}
	return renderAnalysis(r, s)
}

// changeAnalysis makes the handler of a post, which is applied unless it is a repeat or its page is behind.
func changeAnalysis(apply func(*web.Request, *analysisState) error) web.Handler {
	return func(r *web.Request) error {
		s := loadAnalysis(r)
		if !r.Repeat {
			if revision.Behind(r, s.revision()) {
				return revision.Refuse(r, "This tab was showing an earlier position, so nothing was changed. Here is the current one.",
					func() error { return renderAnalysis(r, s) })
			}
			if err := apply(r, s); err != nil {
				return err
			}
			r.Session.Put(analysisRecord, s.encode())
		}
		if r.FromScript() {
			return renderAnalysis(r, s)
		}
		if r.Has("shape") { // from the page, which comes back with the same brush
			return r.Redirect(analysisPath + "?" + url.Values{"brush": {r.Field("brush")}}.Encode())
		}
		return r.Redirect(analysisPath)
	}
}

func clearPosition(_ *web.Request, s *analysisState) error {
	s.view = mines.NewView(s.view.Size)
	return nil
}

func toggleHint(_ *web.Request, s *analysisState) error {
	s.hinting = !s.hinting
	return nil
}

func openPosition(r *web.Request, s *analysisState) error {
	document, err := r.Document("position")
	if err != nil {
		return err
	}
	defer document.Close()
	view, err := notation.ReadPosition(document)
	if err != nil {
		return web.Invalid(err)
	}
	if view.Width > mines.MaxSide || view.Height > mines.MaxSide {
		return web.Refuse(http.StatusUnprocessableEntity,
			"this page shows positions of up to %d × %[1]d; the command cellar mines solve takes larger ones", mines.MaxSide)
	}
	s.view = view
	return nil
}

// resize keeps the cells that are still on the board.
func resize(r *web.Request, s *analysisState) error {
	size, err := minestable.PostedSize(r)
	if err != nil {
		return err
	}
	resized := mines.NewView(size)
	for cell := range size.Points() {
		if s.view.Contains(cell) {
			resized.Cells[size.Index(cell)] = s.view.At(cell)
		}
	}
	s.view = resized
	return nil
}

// editCell paints a cell. Painting it what it is already covers it again,
// unless the field "toggle" is off.
func editCell(r *web.Request, s *analysisState) error {
	at, err := mines.ParsePoint(r.Field("cell"))
	if err != nil {
		return web.Invalid(err)
	}
	if !s.view.Contains(at) {
		return web.Refuse(http.StatusUnprocessableEntity, "the cell %v is off the board", at)
	}
	brush := strings.Index("012345678hf", r.Word("brush")) // in the order of mines.Cell
	if len(r.Word("brush")) != 1 || brush < 0 {
		return web.Refuse(http.StatusUnprocessableEntity, "the brush must be 0 to 8, H or F, not %.40q", r.Field("brush"))
	}
	cell := &s.view.Cells[s.view.Index(at)]
	if *cell == mines.Cell(brush) && r.Word("toggle") != "off" {
		brush = int(mines.Covered)
	}
	*cell = mines.Cell(brush)
	return nil
}
