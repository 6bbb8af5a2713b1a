package life

import (
	"math/big"
	"testing"

	"github.com/cellar-games/cellar/games/life/quad"
	"github.com/cellar-games/cellar/games/life/rule"
)

func frame(b *testing.B, u *Universe, by int64) {
	if err := u.Advance(b.Context(), big.NewInt(by)); err != nil {
		b.Fatal(err)
	}
	u.Cells()
	u.MemoryUsed()
}

func BenchmarkNewGlider(b *testing.B) {
	b.ReportAllocs()
	for b.Loop() {
		frame(b, New(glider, rule.Life, nil, Options{}), 1)
	}
}

func BenchmarkGliderFrame(b *testing.B) {
	b.ReportAllocs()
	for u := New(glider, rule.Life, nil, Options{}); b.Loop(); {
		frame(b, u, 1)
	}
}

// A young soup of a million cells changes everywhere in every frame.
func BenchmarkMillionCellFrame(b *testing.B) {
	u := New(soup(b, 3000), rule.Life, nil, Options{Threads: 1})
	for frame(b, u, 60); b.Loop(); {
		frame(b, u, 1)
	}
}

func BenchmarkMillionCellEdit(b *testing.B) {
	for _, engine := range everyEngine {
		u := New(soup(b, 3000), rule.Life, nil, Options{Engine: engine})
		frame(b, u, 64)
		b.Run(engine.String(), func(b *testing.B) {
			for x := int64(0); b.Loop(); x++ {
				at := quad.Pt(x*37%1500, x%1500)
				u.SetCells(u.Cells().Set(at, !u.Cells().Get(at)))
				u.MemoryUsed()
			}
		})
	}
}
