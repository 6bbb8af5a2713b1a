package mines_test

import (
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/cellar-games/cellar/games/mines"
)

func TestFiguresOfTheWorkedBoard(t *testing.T) {
	game := gameOn(t, worked)
	// Wasted: an open on an open cell, a chord without its flag, and a flag lifted and set again.
	play(t, game, "open 0,0 open 0,0 open 6,0 chord 2,2 flag 3,3 flag 3,3 flag 3,3 chord 2,2")
	want := mines.Figures{
		Stats: mines.Stats{Time: 7 * time.Second, ThreeBV: 6, Solved: 6, Clicks: 8},
		Left:  3, Right: 3, Chords: 2, Effective: 4, Openings: 2, Islands: 1, ZiNi: 4,
	}
	got := game.Figures()
	if got != want || got.Correctness() != 50 || got.Throughput() != 150 {
		t.Errorf("got %+v, want %+v at 50%% correctness and 150%% throughput", got, want)
	}
}

func TestFiguresOfALostGame(t *testing.T) {
	game := gameOn(t, worked)
	play(t, game, "open 0,0 open 6,0 flag 1,3 open 3,0")
	if got := game.Figures(); got.Effective != 2 || got.EstimatedTime() != 9*time.Second {
		t.Errorf("got %+v and an estimate of %v, want 2 effective clicks and 9s", got, got.EstimatedTime())
	}
}

func TestFiguresBeforeTheMinesAreLaid(t *testing.T) {
	game, _ := mines.NewGame(mines.Description{Size: mines.Beginner}, nil)
	play(t, game, "flag 0,0")
	got := game.Figures()
	if got.Right != 1 || got.NoFlags || got.Throughput() != 0 || got.EstimatedTime() != 0 {
		t.Errorf("got %+v", got)
	}
}

func TestAnOpeningIsSolvedOnlyWhenAllOfItIsOpen(t *testing.T) {
	game := gameOn(t, worked)
	play(t, game, "flag 2,0 open 0,0")
	if got := game.Stats().Solved; got != 0 {
		t.Errorf("with a flag on its rim, %d are solved", got)
	}
	play(t, game, "flag 2,0 open 2,0")
	if got := game.Stats().Solved; got != 1 {
		t.Errorf("with its rim open, %d are solved", got)
	}
}

func TestNoFlags(t *testing.T) {
	for moves, want := range map[string]bool{
		"open 0,0":                   true,
		"open 0,0 flag 0,0":          true,
		"open 0,0 flag 3,3 flag 3,3": false,
		"mark 3,3 open 0,0":          false,
	} {
		game := gameOn(t, worked)
		play(t, game, moves)
		if got := game.NoFlags(); got != want {
			t.Errorf("%s: got %v", moves, got)
		}
	}
}

func TestOpeningsAndIslandsJoinAtCorners(t *testing.T) {
	for drawing, want := range map[string][2]int{
		".* *.":               {0, 1},
		".*.*.":               {0, 3},
		"...* .... .... *...": {1, 0},
		"..*..":               {2, 0},
	} {
		layout := gameOn(t, drawing).Layout()
		if got := [2]int{layout.Openings(), layout.Islands()}; got != want {
			t.Errorf("%s: got %v openings and islands, want %v", drawing, got, want)
		}
	}
}

// slowZiNi follows the definition: every turn works out every cell's gain.
func slowZiNi(layout *mines.Layout) int {
	size, clicks := layout.Size(), 0
	view := mines.NewView(size)
	covered := func(p mines.Point) bool { return view.At(p) == mines.Covered }

	// Each of the needed clicks clears one unit of 3BV: an opening, or a lone cell.
	var openings []mines.View
	var starts []mines.Point
	lone := map[mines.Point]bool{}
	for _, p := range layout.NeededClicks() {
		if layout.Clue(p) > 0 {
			lone[p] = true
			continue
		}
		opening := mines.NewView(size)
		opening.Reveal(layout, p)
		openings, starts = append(openings, opening), append(starts, p)
	}
	gain := func(c mines.Point) int {
		gain := -1
		if covered(c) {
			gain--
		}
		if covered(c) && lone[c] {
			gain++
		}
		for p := range size.Neighbours(c) {
			if covered(p) && lone[p] {
				gain++
			} else if covered(p) && layout.IsMine(p) {
				gain--
			}
		}
		for i, opening := range openings {
			if covered(starts[i]) && opening.At(c).IsOpen() {
				gain++
			}
		}
		return gain
	}
	for {
		var best, first *mines.Point
		bestGain := -1
		for i := range size.Area() {
			p := mines.Point{X: i / size.Height, Y: i % size.Height}
			if layout.IsMine(p) {
				continue
			}
			if g := gain(p); g > bestGain {
				best, bestGain = &p, g
			}
			if first == nil && covered(p) && (lone[p] || layout.Clue(p) == 0) {
				first = &p
			}
		}
		if first == nil {
			return clicks
		}
		clicks++
		if best == nil {
			view.Reveal(layout, *first)
			continue
		}
		if covered(*best) {
			clicks++
			view.Reveal(layout, *best)
		}
		for p := range size.Neighbours(*best) {
			if !layout.IsMine(p) {
				view.Reveal(layout, p)
			} else if covered(p) {
				clicks++
				view.Cells[size.Index(p)] = mines.Flagged
			}
		}
	}
}

func TestZiNiMatchesSlowZiNi(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		size := mines.Size{Width: rapid.IntRange(2, 30).Draw(t, "width"), Height: rapid.IntRange(1, 16).Draw(t, "height")}
		size.Mines = max(1, size.Area()*rapid.IntRange(1, 40).Draw(t, "density")/100)
		layout := mines.RandomLayout(size, mines.Point{}, false, rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0)))
		if got, want := layout.ZiNi(), slowZiNi(layout); got != want || got > layout.ThreeBV() {
			t.Fatalf("got %d, want %d, with a 3BV of %d on\n%s", got, want, layout.ThreeBV(), strings.Join(layout.Rows(), "\n"))
		}
		game, _ := mines.NewGame(mines.Description{}, layout)
		if got, want := game.Stats().ThreeBV, layout.ThreeBV(); got != want {
			t.Fatalf("the game has a 3BV of %d, and its layout %d", got, want)
		}
	})
}

func BenchmarkZiNiOfTheLargestBoard(b *testing.B) {
	size := mines.Size{Width: mines.MaxSide, Height: mines.MaxSide, Mines: 2000}
	layout := mines.RandomLayout(size, mines.Point{}, false, rand.New(rand.NewPCG(1, 2)))
	for b.Loop() {
		layout.ZiNi()
	}
}
