package life

import (
	"image"

	"github.com/cellar-games/cellar/games/life/quad"
	"github.com/cellar-games/cellar/games/life/workbench"
	"github.com/cellar-games/cellar/handlers/internal/random"
)

// selectCells selects the rectangle across a path, the whole pattern, or nothing.
func selectCells(req *request) error {
	switch {
	case req.r.Has("path"):
		frame, pixels, err := req.path()
		if err != nil {
			return err
		}
		across := image.Rectangle{Min: pixels[0], Max: pixels[len(pixels)-1]}.Canon()
		across.Max = across.Max.Add(image.Pt(1, 1))
		req.Select(frame.Cells(across))
	case req.r.Has("all"):
		cells, err := req.AnyCells(req.ctx)
		if err != nil {
			return err
		}
		req.Select(cells.Bounds())
	default:
		req.Select(quad.RectOf(0, 0, 0, 0))
	}
	req.announceSelection("")
	return nil
}

func editSelection(req *request) error {
	if err := req.goToShown(); err != nil {
		return err
	}
	cells, err := req.AnySubject(req.ctx)
	if err != nil {
		return err
	}
	if err := req.reserveForEdit(cells.Bytes()); err != nil {
		return err
	}
	action := req.r.Word("action")
	var done string
	switch symmetry, turning := symmetries[action]; {
	case turning:
		done, err = "Turned. ", turnSelection(req, symmetry)
	case action == "clear":
		done, err = "Deleted. ", req.ClearSelection(req.ctx)
	case action == "clear-outside":
		done, err = "Cleared outside. ", req.ClearOutside(req.ctx)
	case action == "advance":
		done, err = "Advanced. ", advanceSelection(req)
	case action == "fill":
		done, err = "Filled. ", fillSelection(req)
	case action == "move":
		done, err = "Moved. ", moveSelection(req)
	default:
		err = invalid("a selection can move, rotate, rotate-back, flip, flip-over, advance, clear, clear-outside or fill, not %.40q", action)
	}
	req.announceSelection(done)
	return err
}

func turnSelection(req *request, s quad.Symmetry) error {
	if err := req.TurnSelection(req.ctx, s); err != nil {
		return err
	}
	return req.warnOfAsymmetry(s)
}

// warnOfAsymmetry says that cells just turned may not run as they did. Their states
// are not turned with them, though under some rules a state is an arrow.
func (req *request) warnOfAsymmetry(s quad.Symmetry) error {
	present, err := req.AnyRule(req.ctx)
	if _, twoState := present.TwoState(); err == nil && !twoState && !present.Symmetric(s) {
		req.showMessage("Under this rule, a pattern may behave differently once it is turned or flipped.")
	}
	return err
}

func advanceSelection(req *request) error {
	if err := req.AdvanceSelection(req.ctx); err != nil {
		return err
	}
	return req.explainDoubleAdvance()
}

// explainDoubleAdvance says why an advance was by two generations, if it was.
func (req *request) explainDoubleAdvance() error {
	present, err := req.AnyRule(req.ctx)
	if err == nil && present.Alternates() {
		req.showMessage("Under this rule the background flashes, so cells advance by two generations.")
	}
	return err
}

func fillSelection(req *request) error {
	if r := req.Selection; r != nil {
		if err := req.reserveForEdit(req.soupBytes(workbench.Approximate(r.Width()), workbench.Approximate(r.Height()))); err != nil {
			return err
		}
	}
	return req.FillSelection(req.ctx, random.New())
}

func moveSelection(req *request) error {
	by, err := req.distance()
	if err != nil {
		return err
	}
	return req.MoveSelection(req.ctx, by)
}
