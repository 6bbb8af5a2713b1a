package review

import (
	"slices"

	"github.com/cellar-games/cellar/games/mines"
)

// progress follows the solved 3BV through a game, without measuring the board
// again at each move. It counts as [mines.Game.Stats] does: an opening is solved
// only when all of it is open, and a wrong flag can hold a part of it back.
type progress struct {
	unsolved [][]mines.Point // for each needed click, its cells from the first that is covered
	total    int
	opened   int // cells, at the last call
}

func newProgress(layout *mines.Layout) *progress {
	p := &progress{}
	if layout == nil {
		return p
	}
	for _, click := range layout.NeededClicks() {
		p.unsolved = append(p.unsolved, cellsOpenedBy(layout, click))
	}
	p.total = len(p.unsolved)
	return p
}

// cellsOpenedBy lists the cells that one click opens on a covered board.
func cellsOpenedBy(layout *mines.Layout, click mines.Point) []mines.Point {
	if layout.Clue(click) > 0 {
		return []mines.Point{click}
	}
	view := mines.NewView(layout.Size())
	view.Reveal(layout, click)
	var cells []mines.Point
	for i, cell := range view.Cells {
		if cell.IsOpen() {
			cells = append(cells, view.Point(i))
		}
	}
	return cells
}

// solved takes the positions of one game in order.
func (p *progress) solved(game *mines.Game) int {
	if game.Opened() != p.opened {
		p.opened = game.Opened()
		p.dropOpenCells(game.View())
	}
	return p.total - len(p.unsolved)
}

func (p *progress) dropOpenCells(view mines.View) {
	for i, cells := range p.unsolved {
		for len(cells) > 0 && view.At(cells[0]).IsOpen() {
			cells = cells[1:]
		}
		p.unsolved[i] = cells
	}
	p.unsolved = slices.DeleteFunc(p.unsolved, func(cells []mines.Point) bool { return len(cells) == 0 })
}
