package identify

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/cellar-games/cellar/games/life/internal/plain"
	"github.com/cellar-games/cellar/games/life/library"
	"github.com/cellar-games/cellar/games/life/quad"
	"github.com/cellar-games/cellar/games/life/rule"
)

// growthText writes a growth as "puffer 8 -4,0: leaves 1 Blinker".
func growthText(g *Growth) string {
	if g == nil {
		return ""
	}
	text := fmt.Sprintf("%s %d %d,%d:", g.Kind, g.Period, g.DX, g.DY)
	if g.Emits != nil {
		text += " emits " + censusText(Settlement{Census: g.Emits})
	}
	if g.Leaves != nil {
		text += " leaves " + censusText(Settlement{Census: g.Leaves[:1]})
	}
	return text
}

func TestEachGunAndPufferOfTheLibraryIsRecognised(t *testing.T) {
	t.Parallel()
	// The periods of these two are those of their debris, as the Life Lexicon gives them.
	slow := map[string]int64{"puffer-train": 140, "noahs-ark": 1344}
	for _, e := range (library.Catalog{}).BuiltIn() {
		if e.Kind != library.Gun && e.Kind != library.Puffer || testing.Short() && slow[e.Slug] != 0 {
			continue
		}
		t.Run(e.Slug, func(t *testing.T) {
			t.Parallel()
			// A later phase is not in the library, so only running it can tell.
			p := e.Any()
			got := must(IdentifyAny(t.Context(), plain.AdvanceAny(p.Cells, p.Rule, 0, 2), p.Rule, nil, Options{}))
			kind, period := GrowthKind(strings.ToLower(string(e.Kind))), cmp.Or(slow[e.Slug], int64(e.Period))
			if strings.Contains(e.Caption(), "Rake") {
				kind = Rake
			}
			laps := period / int64(e.Period)
			want := fmt.Sprintf("%s %d %d,%d: ", kind, period, laps*int64(e.DX), laps*int64(e.DY))
			if !strings.HasPrefix(growthText(got.Growth)+" ", want) || !got.Grows || got.CanSettle() || got.Kind != Unknown {
				t.Fatalf("got %q, want %q: %v", growthText(got.Growth), want, got)
			}
			// The puffer train's first debris has a pulsar, parts of which look like still lifes.
			if (got.Growth.Leaves == nil) != (kind != Puffer || e.Slug == "tubstretcher" || e.Slug == "langtons-ant") {
				t.Error(got)
			}
		})
	}
}

func TestGrowth(t *testing.T) {
	t.Parallel()
	gun, rake := fromLibrary("gosper-glider-gun"), fromLibrary("space-rake")
	tests := map[string]struct {
		cells quad.Tree
		grows bool
		want  string
	}{
		"two barrels":          {fromLibrary("b-52-bomber"), true, "gun 104 0,0: emits 2 Glider"},
		"gun of larger ships":  {fromLibrary("period-44-mwss-gun"), true, "gun 44 0,0: emits 1 Middleweight spaceship"},
		"two guns":             {joined(gun, moved(fromLibrary("simkin-glider-gun"), -200, 200)), true, "gun 120 0,0: emits 5 Glider"},
		"gun and stray glider": {joined(gun, moved(glider.Transform(quad.RotateHalf), -20, -20)), true, "gun 30 0,0: emits 1 Glider"},
		"rake leaving a block": {joined(rake, moved(block, -900, 0)), true, "rake 20 10,0: emits 1 Glider"},
		"blinkers in a row":    {fromLibrary("blinker-puffer"), true, "puffer 8 -4,0: leaves 1 Blinker"},
		"switch engine":        {fromLibrary("ten-cell-growth"), true, "puffer 288 -24,-24: leaves 8 Block"},
		"gun and puffer":       {joined(gun, moved(fromLibrary("pufferfish"), 0, -60)), true, ""},
		"rakes that part":      {joined(rake, moved(rake.Transform(quad.RotateHalf), -300, 0)), true, ""},
		"spacefiller":          {fromLibrary("spacefiller").Set(quad.Pt(-3, -3), true), true, ""},
		"gun firing at an eater far away": {
			joined(gun, moved(quad.Sketch("##.. #.#. ..#. ..##"), 10_026, 10_012)), false, "",
		},
		"puffer flying at a block far away": {joined(fromLibrary("blinker-puffer"), moved(block, -100_000, 3)), false, ""},
	}
	for name, test := range tests {
		got := must(Identify(t.Context(), test.cells, rule.Life, nil, Options{Generations: 1200}))
		if got.Grows != test.grows || growthText(got.Growth) != test.want {
			t.Errorf("%s: got %q: %v", name, growthText(got.Growth), got)
		}
	}
}

func TestChaosIsNotCalledGrowth(t *testing.T) {
	t.Parallel()
	patterns := map[string]quad.Tree{}
	for _, e := range library.All() {
		if e.Kind == library.Methuselah {
			patterns[e.Slug] = e.Pattern().Cells
		}
	}
	for seed := range uint64(20) {
		patterns[fmt.Sprint("soup ", seed)] = must(quad.Random(t.Context(), quad.RectOf(0, 0, 16, 16), 0.5, rand.NewPCG(seed, 0)))
	}
	for name, cells := range patterns {
		if got := must(Identify(t.Context(), cells, rule.Life, nil, Options{Generations: 1000})); got.Grows || got.Growth != nil {
			t.Errorf("%s: %v", name, got)
		}
	}
}

func TestOtherGrowthIsNotCalledAnEngine(t *testing.T) {
	t.Parallel()
	for _, e := range (library.Catalog{}).BuiltIn() {
		if !e.Grows() || e.Kind == library.Gun || e.Kind == library.Puffer || e.Kind == library.Synthesis || e.Slug == "ten-cell-growth" {
			continue
		}
		p := e.Any()
		if got := must(IdentifyAny(t.Context(), p.Cells, p.Rule, nil, Options{Generations: 300})); got.Growth != nil || got.CanSettle() {
			t.Errorf("%s: %v", e.Slug, got)
		}
	}
}

func TestNothingGrowsOnABoundedGrid(t *testing.T) {
	t.Parallel()
	got := must(Identify(t.Context(), fromLibrary("gosper-glider-gun"), rule.MustParse("Life:T400,400"), nil, Options{Generations: 300}))
	if got.Grows || !got.CanSettle() {
		t.Error(got)
	}
}
