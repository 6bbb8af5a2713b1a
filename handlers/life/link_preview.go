package life

import (
	"io"

	"github.com/cellar-games/cellar/games/life/anyrule"
	"github.com/cellar-games/cellar/games/life/states"
	"github.com/cellar-games/cellar/templates"
)

func showPreview(req *request) error   { return req.sendPreview(templates.WriteAnyLifePreview) }
func showThumbnail(req *request) error { return req.sendPreview(templates.WriteAnyLifeThumbnail) }

// sendPreview answers with a picture of a link's cells, which never change.
func (req *request) sendPreview(write func(io.Writer, states.Cells, anyrule.Rule) error) error {
	cells, present, err := cellsAndRule(req.ctx, req.Bench)
	if err != nil {
		return err
	}
	req.r.SetHeader("Cache-Control", "private, max-age=31536000, immutable")
	return write(req.r.Body("image/png"), cells, present)
}
