package templates

import (
	"fmt"
	"slices"
)

// Preferences are a visitor's settings. The zero value is the default, and the
// JSON names are stored, so they never change.
type Preferences struct {
	Theme         string `json:"theme,omitempty"`          // "light", "dark", or "" to follow the device
	CellSize      int    `json:"cell_size,omitempty"`      // pixels, or 0 to suit the board and the screen
	QuestionMarks bool   `json:"question_marks,omitempty"` // flagging cycles flag, question mark, plain
	NumberClick   string `json:"number_click,omitempty"`   // "nothing", or "" to chord
	FlagByNumber  bool   `json:"flag_by_number,omitempty"` // a flag click on a number flags around it
	KeepFlag      bool   `json:"keep_flag,omitempty"`      // the Dig / Flag switch stays as it is for a new game
	ShortcutsOff  bool   `json:"shortcuts_off,omitempty"`  // letters and digits press no button in Minesweeper
}

const leastCell, mostCell, cellStep = 16, 56, 8

// CellSizes lists the sizes on offer, each of which has a rule in table.css.
func (Preferences) CellSizes() (sizes []int) {
	for size := leastCell; size <= mostCell; size += cellStep {
		sizes = append(sizes, size)
	}
	return sizes
}

// Check says which setting is not one of those on offer.
func (p Preferences) Check() error {
	switch {
	case !slices.Contains([]string{"", "light", "dark"}, p.Theme):
		return fmt.Errorf("the theme must be light or dark, not %.40q", p.Theme)
	case p.CellSize != 0 && !slices.Contains(p.CellSizes(), p.CellSize):
		return fmt.Errorf("the cell size must be from %d to %d pixels in steps of %d, not %d", leastCell, mostCell, cellStep, p.CellSize)
	case p.NumberClick != "" && p.NumberClick != "nothing":
		return fmt.Errorf("a click on a number can chord or do nothing, not %.40q", p.NumberClick)
	}
	return nil
}
