package life

import (
	"errors"
	"io"

	"github.com/cellar-games/cellar/games/life/quad"
	"github.com/cellar-games/cellar/games/life/why"
	"github.com/cellar-games/cellar/games/life/workbench"
)

// showReason answers with one sentence about a cell of the generation on show.
func showReason(req *request) error {
	cell, err := req.cell(nil)
	if err != nil {
		return err
	}
	sentence := "The universe has changed since this board was drawn."
	shown, err := req.shownBench()
	if err == nil {
		sentence, err = req.reason(shown, cell)
	}
	// Pointing is no action, so a page that is behind is not refused.
	if _, behind := errors.AsType[behindError](err); err != nil && !behind {
		return err
	}
	_, err = io.WriteString(req.r.Body("text/plain; charset=utf-8"), sentence)
	return err
}

func (req *request) reason(b *workbench.Bench, cell quad.Point) (string, error) {
	cells, present, err := cellsAndRule(req.ctx, b)
	if err != nil {
		return "", err
	}
	return why.Reason(cells, present, b.Now().Generation, cell), nil
}
