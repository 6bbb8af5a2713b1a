package life

import (
	"image"

	"github.com/cellar-games/cellar/games/life/quad"
)

// selectCells selects the rectangle across a path, the whole pattern, or nothing.
func selectCells(t *turn) error {
	switch {
	case t.r.Has("path"):
		frame, pixels, err := t.path()
		if err != nil {
			return err
		}
		across := image.Rectangle{Min: pixels[0], Max: pixels[len(pixels)-1]}.Canon()
		across.Max = across.Max.Add(image.Pt(1, 1))
		t.Select(frame.Cells(across))
	case t.r.Has("all"):
		cells, err := t.Cells(t.ctx)
		if err != nil {
			return err
		}
		t.Select(cells.Bounds())
	default:
		t.Select(quad.RectOf(0, 0, 0, 0))
	}
	t.saySelection()
	return nil
}

func editSelection(t *turn) error {
	action := t.r.Word("action")
	var err error
	switch symmetry, turning := turns[action]; {
	case turning:
		err = t.TurnSelection(t.ctx, symmetry)
	case action == "clear":
		err = t.ClearSelection(t.ctx)
	case action == "fill":
		err = t.FillSelection(t.ctx, randomSource())
	case action == "move":
		var by quad.Point
		if by, err = t.distance(); err == nil {
			err = t.MoveSelection(t.ctx, by)
		}
	default:
		err = invalid("a selection can move, rotate, rotate-back, flip, flip-over, clear or fill, not %.40q", action)
	}
	t.saySelection()
	return err
}
