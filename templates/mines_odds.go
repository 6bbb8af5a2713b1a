package templates

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/games/mines/solver"
)

// cellOdds is a percentage on a cell, under a small sprite if Badge names one.
type cellOdds struct {
	X, Y, Percent int
	Badge         string
}

// fewOutlying is how many cells away from the numbers may each show their odds.
// They all have the same, so more than this only hides the border.
const fewOutlying = 30

// ShowOdds prints the odds of a view's covered cells, and marks those that are
// certain as a hint does. If it leaves out the cells that touch no number, it
// returns the odds that they share, as text.
func (p *MinesPicture) ShowOdds(view mines.View, analysis *solver.Analysis) (elsewhere string) {
	return p.showOddsOf(slices.Collect(view.Points()), view, analysis)
}

func (p *MinesPicture) showOddsOf(cells []mines.Point, view mines.View, analysis *solver.Analysis) (elsewhere string) {
	var shown, outlying []mines.Point
	for _, cell := range cells {
		if view.At(cell).IsOpen() {
			continue
		}
		if touchesNumber(view, cell) {
			shown = append(shown, cell)
		} else {
			outlying = append(outlying, cell)
		}
	}
	if len(outlying) > fewOutlying {
		elsewhere = strconv.Itoa(percentOf(analysis.Odds(outlying[0]))) + "%"
	} else {
		shown = append(shown, outlying...)
	}

	var safe, mined []mines.Point
	var quarters [4][]mines.Point
	for _, cell := range shown {
		tile, percent := p.tiles[p.Index(cell)], percentOf(analysis.Odds(cell))
		flagged := tile == uint8(mines.Flagged)
		if tile == hitTile || tile == wrongFlagTile || flagged && percent == 100 {
			continue
		}
		if percent == 0 {
			safe = append(safe, cell)
			continue
		}
		if percent == 100 && tile != mineTile {
			mined = append(mined, cell)
			continue
		}
		odds := cellOdds{X: cell.X, Y: cell.Y, Percent: percent}
		if flagged || tile == mineTile {
			odds.Badge = tiles[tile].sprite
		}
		p.Odds = append(p.Odds, odds)
		p.note(cell, fmt.Sprintf("%d%% risk", percent))
		quarters[min(percent/25, 3)] = append(quarters[min(percent/25, 3)], cell)
	}
	p.Cover("safe", "provably safe", safe...)
	p.Cover("danger", "provably a mine", mined...) // as a figure, it would look like 99%
	for quarter, cells := range quarters {
		p.Mark("risk-"+strconv.Itoa(quarter), "", cells...)
	}
	return elsewhere
}

// ShowFairOdds is [MinesPicture.ShowOdds] for fair mode, where a guess is sure to
// be fatal while any cell is provably safe, and sure to be safe otherwise. The
// caller marks the exceptions, which [solver.Sealed] lists.
func (p *MinesPicture) ShowFairOdds(view mines.View, analysis *solver.Analysis) {
	guess := "a safe guess"
	if len(analysis.Safe()) > 0 {
		guess = "a fatal guess"
	}
	var mined []mines.Point
	for cell := range view.Points() {
		if view.At(cell).IsOpen() || analysis.IsSafe(cell) {
			continue
		}
		if !analysis.IsMine(cell) {
			p.note(cell, guess)
		} else if view.At(cell) != mines.Flagged {
			mined = append(mined, cell)
		}
	}
	p.Cover("danger", "provably a mine", mined...)
	p.Cover("safe", "provably safe", analysis.Safe()...)
}

func touchesNumber(view mines.View, cell mines.Point) bool {
	return slices.ContainsFunc(slices.Collect(view.Neighbours(cell)), func(p mines.Point) bool { return view.At(p).IsOpen() })
}

// percentOf rounds odds, keeping 0 and 100 for what is certain.
func percentOf(odds float64) int {
	if odds == 0 || odds == 1 {
		return int(100 * odds)
	}
	return min(max(int(math.Round(100*odds)), 1), 99)
}
