package life

import (
	crypto "crypto/rand"
	"image"
	"math/rand/v2"

	"github.com/cellar-games/cellar/games/life/quad"
	"github.com/cellar-games/cellar/games/life/rule"
	"github.com/cellar-games/cellar/games/life/view"
	"github.com/cellar-games/cellar/handlers/web"
)

var errZoomedOut = invalid("zoom in to draw: at this scale a pixel stands for many cells")

func randomSource() rand.Source {
	var seed [32]byte
	_, _ = crypto.Read(seed[:]) // it never fails
	return rand.NewChaCha8(seed)
}

// sayCell speaks a cell's place and state.
func (t *turn) sayCell(cell quad.Point) error {
	cells, err := t.Cells(t.ctx)
	state := "dead"
	if cells.Get(cell) {
		state = "alive"
	}
	t.say("%v, %v: %s.", cell.X, cell.Y, state)
	return err
}

// sayFigures speaks what was done, then the generation and the population.
func (t *turn) sayFigures(done string) error {
	cells, err := t.Cells(t.ctx)
	t.say("%sGeneration %v, population %v.", done, t.Now().Generation, cells.Population())
	return err
}

func toggle(t *turn) error {
	var cursor *quad.Point
	if t.r.Has("cursor") {
		t.MoveCursor(0, 0, false)
		cursor = t.Cursor
	}
	cell, err := t.cell(cursor)
	if err != nil {
		return err
	}
	if t.Stamp != nil && t.r.Has("at.x") {
		t.MoveStamp(cell) // without script, a click on the board has only this route
		return nil
	}
	if frame, _ := t.frame(); frame.Zoom() < view.Pixel && !t.r.Has("cell") {
		return errZoomedOut
	}
	if err := t.Toggle(t.ctx, cell); err != nil {
		return err
	}
	return t.sayCell(cell)
}

func stroke(t *turn) error {
	frame, pixels, err := t.path()
	if err != nil {
		return err
	}
	if frame.Zoom() < view.Pixel {
		return errZoomedOut
	}
	through := make([]quad.Point, len(pixels))
	for i, pixel := range pixels {
		through[i] = frame.CellAt(pixel.X, pixel.Y)
	}
	switch ink := t.r.Word("ink"); ink {
	case "toggle":
		cells, err := t.Cells(t.ctx)
		if err != nil {
			return err
		}
		return t.Stroke(t.ctx, through, !cells.Get(through[0]))
	case "", "draw", "erase":
		return t.Stroke(t.ctx, through, ink != "erase")
	default:
		return invalid("the ink must be draw, erase or toggle, not %.40q", ink)
	}
}

func setRule(t *turn) error {
	r, err := rule.Parse(t.r.Field("rule"))
	if err != nil {
		return web.Invalid(err)
	}
	before, err := t.Cells(t.ctx)
	if err != nil {
		return err
	}
	if err := t.SetRule(t.ctx, r); err != nil {
		return err
	}
	t.say("The rule is %v.", r)
	after, err := t.Cells(t.ctx)
	if err == nil && !after.Equal(before) {
		t.tell("The cells outside that grid are dropped; Undo brings them back.")
	}
	return err
}

func undo(t *turn) error {
	label := t.UndoLabel()
	if err := t.Undo(t.ctx); err != nil {
		return err
	}
	return t.sayFigures("Undone: " + label + ". ")
}

func redo(t *turn) error {
	label := t.RedoLabel()
	if err := t.Redo(t.ctx); err != nil {
		return err
	}
	return t.sayFigures("Redone: " + label + ". ")
}

func moveCursor(t *turn) error {
	by, err := t.pair("by")
	if err != nil {
		return err
	}
	if t.MoveCursor(by.X, by.Y, t.r.Has("extend")); t.r.Has("extend") {
		t.saySelection()
		return nil
	}
	return t.sayCell(*t.Cursor)
}

func (t *turn) saySelection() {
	if r := t.Selection; r != nil {
		t.say("Selected %v by %v from %v, %v.", r.Width(), r.Height(), r.Min.X, r.Min.Y)
	} else {
		t.say("Nothing is selected.")
	}
}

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

// distance reads how far to move: along a path, or by so many dots.
func (t *turn) distance() (quad.Point, error) {
	if !t.r.Has("path") {
		by, err := t.pair("by")
		return t.Dots(by.X, by.Y), err
	}
	frame, pixels, err := t.path()
	if err != nil {
		return quad.Point{}, err
	}
	from, to := pixels[0], pixels[len(pixels)-1]
	return frame.CellAt(to.X, to.Y).Sub(frame.CellAt(from.X, from.Y)), nil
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

func editStamp(t *turn) error {
	action := t.r.Word("action")
	if t.r.Has("pattern") {
		return pickUpEntry(t)
	}
	if t.Stamp == nil && action != "drop" {
		return invalid("there is no pattern in hand")
	}
	switch symmetry, turning := turns[action]; {
	case action == "drop":
		t.Stamp = nil
		t.say("Nothing is in hand.")
		return nil
	case !turning && action != "move" && action != "place":
		return invalid("a stamp can move, place, rotate, rotate-back, flip, flip-over or drop, not %.40q", action)
	case turning:
		t.TurnStamp(symmetry)
	}
	to, err := t.cell(&t.Stamp.At)
	if err != nil {
		return err
	}
	if t.r.Has("by") {
		by, err := t.distance()
		if err != nil {
			return err
		}
		to = to.Add(by)
	}
	if t.MoveStamp(to); action != "place" {
		t.say("Held over %v, %v.", to.X, to.Y)
		return nil
	}
	if err := t.Place(t.ctx); err != nil {
		return err
	}
	return t.sayFigures("Placed. ")
}
