package brute

import (
	"math/bits"
	"math/rand/v2"

	"github.com/cellar-games/cellar/games/mines"
)

// maxCovered keeps the layouts of a dealt position few enough to list.
const maxCovered = 17

// Deal returns a small layout and a view of it, with cells opened here and
// there, and flags that are right, wrong and missing.
func Deal(random *rand.Rand) (*mines.Layout, mines.View) {
	size := mines.Size{Width: 3 + random.IntN(5), Height: 2 + random.IntN(4)}
	size.Mines = 1 + random.IntN(min(size.Area()*2/5, 11))
	layout := mines.RandomLayout(size, size.Point(random.IntN(size.Area())), false, random)
	view := mines.NewView(size)
	leave, flood := max(size.Mines+1, min(maxCovered, size.Area()-1)-random.IntN(5)), random.IntN(8) > 0
	for _, i := range random.Perm(size.Area()) {
		if _, covered := Split(view); bits.OnesCount64(covered) <= leave {
			break
		}
		if p := size.Point(i); !layout.IsMine(p) && flood {
			view.Reveal(layout, p)
		} else if !layout.IsMine(p) {
			view.Cells[i] = mines.Cell(layout.Clue(p))
		}
	}
	right, wrong := random.Float64()*float64(random.IntN(3)), 0.15*float64(random.IntN(4)/3)
	for i, cell := range view.Cells {
		if chance := random.Float64(); !cell.IsOpen() && (chance < wrong || chance < right && layout.IsMine(size.Point(i))) {
			view.Cells[i] = mines.Flagged
		}
	}
	return layout, view
}
