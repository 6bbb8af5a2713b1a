package life

import (
	"fmt"
	"strings"

	"github.com/cellar-games/cellar/games/life/quad"
	"github.com/cellar-games/cellar/games/life/why"
	"github.com/cellar-games/cellar/templates"
)

// announce gives a screen reader the result of an action.
func (req *request) announce(format string, args ...any) {
	if !req.messageVisible {
		req.message = fmt.Sprintf(format, args...)
	}
}

// showMessage displays a result that the board itself does not show. It takes
// the place of any announcement.
func (req *request) showMessage(sentence string) {
	if !req.messageVisible {
		req.message, req.messageVisible = "", true
	}
	req.message = strings.TrimSpace(req.message + " " + sentence)
}

// announceCell speaks a cell's place, its state and, if asked for, its fate, between two other phrases.
func (req *request) announceCell(before string, cell quad.Point, after string) error {
	cells, present, err := cellsAndRule(req.ctx, req.Bench)
	if err != nil {
		return err
	}
	if req.Why {
		after = " " + why.Reason(cells, present, req.Now().Generation, cell) + after
	}
	req.announce("%s%v, %v: %s.%s", before, cell.X, cell.Y, present.StateName(cells.Get(cell)), after)
	return nil
}

func (req *request) announceZoom() {
	req.announce("Zoom %s.", templates.LifeBoard{Bench: req.Bench}.ZoomText())
}

// announceFigures speaks what was done, then the generation and the population.
func (req *request) announceFigures(done string) error {
	cells, err := req.AnyCells(req.ctx)
	req.announce("%sGeneration %v, population %v.", done, req.Now().Generation, req.Now().Counted(cells).Population())
	return err
}

// announceSelection speaks what was done, then what is selected.
func (req *request) announceSelection(done string) {
	if r := req.Selection; r != nil {
		req.announce("%sSelected %v by %v from %v, %v.", done, r.Width(), r.Height(), r.Min.X, r.Min.Y)
	} else {
		req.announce("Nothing is selected.")
	}
}
