package templates

import (
	"encoding/json"
	"strconv"

	"github.com/cellar-games/cellar/games/mines"
)

// MinesButtons are the real buttons that lie over a picture and take its input.
type MinesButtons struct {
	*MinesPicture
	Focus *mines.Point // the cell last played without script, to scroll back to
	Last  *mines.Point // where play left off, which the script scrolls into view
}

// A cellButton is one cell's button.
type cellButton struct {
	Value, Label string
	Focus        bool
}

// Rows lists the buttons.
func (b MinesButtons) Rows() [][]cellButton {
	rows := make([][]cellButton, b.Height)
	for cell := range b.Points() {
		rows[cell.Y] = append(rows[cell.Y], cellButton{cell.String(), b.Label(cell), b.Focus != nil && *b.Focus == cell})
	}
	return rows
}

// Shape names the grid of buttons. A page keeps its buttons while this stays the same.
func (p *MinesPicture) Shape() string { return strconv.Itoa(p.Width) + "x" + strconv.Itoa(p.Height) }

// Codes gives a character for each cell, from which the script relabels the
// buttons. Swapping 10,000 buttons would stall the browser.
func (p *MinesPicture) Codes() string {
	codes := make([]byte, len(p.tiles))
	for i, kind := range p.tiles {
		codes[i] = tiles[kind].code
	}
	return string(codes)
}

// Words is JSON from each code to what a screen reader says for it.
func (*MinesPicture) Words() (string, error) {
	words := map[string]string{}
	for _, tile := range tiles {
		words[string(tile.code)] = tile.spoken
	}
	text, err := json.Marshal(words)
	return string(text), err
}

// Notes is JSON from cell indexes to what their marks say, or "".
func (p *MinesPicture) Notes() (string, error) {
	if len(p.notes) == 0 {
		return "", nil
	}
	text, err := json.Marshal(p.notes)
	return string(text), err
}

// Label is what a screen reader says for a cell: "C4, covered, 25% risk".
func (p *MinesPicture) Label(cell mines.Point) string {
	label := cell.Name() + ", " + tiles[p.tiles[p.Index(cell)]].spoken
	if note := p.notes[p.Index(cell)]; note != "" {
		label += ", " + note
	}
	return label
}

// Fits names the smallest level that the board fits into, whose cell size it takes.
func (p *MinesPicture) Fits() string {
	for _, level := range []mines.Size{mines.Beginner, mines.Intermediate} {
		if p.Width <= level.Width && p.Height <= level.Height {
			return level.Level()
		}
	}
	return mines.Expert.Level()
}
