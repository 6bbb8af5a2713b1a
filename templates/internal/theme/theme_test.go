package theme

import (
	"image/color"
	"math"
	"os"
	"strings"
	"testing"

	"github.com/cellar-games/cellar/games/life/anyrule"
)

func grey(v uint8) color.RGBA { return color.RGBA{v, v, v, 0xff} }

func TestContrastIsThatOfWCAG(t *testing.T) {
	for c, want := range map[color.RGBA]float64{grey(0): 21, grey(0x76): 4.54, {0, 0, 0xff, 0xff}: 8.59, {0xff, 0, 0, 0xff}: 4} {
		if got := contrast(c, grey(0xff)); math.Abs(got-want) > .01 {
			t.Errorf("%s on white has %.2f, want %.2f", Hex(c), got, want)
		}
	}
}

func TestFieldsAreThoseOfTheStylesheets(t *testing.T) {
	for _, theme := range []Theme{Light, Dark} {
		css, err := os.ReadFile("../../../static/site/" + theme.Name + ".css")
		if err != nil || !strings.Contains(string(css), "--field: "+Hex(theme.Field)+";") {
			t.Errorf("the %s field is not %s (%v)", theme.Name, Hex(theme.Field), err)
		}
	}
}

func TestEveryColourShowsInBothThemes(t *testing.T) {
	for i := range 18 * 18 * 18 {
		c := color.RGBA{uint8(i % 18 * 15), uint8(i / 18 % 18 * 15), uint8(i / 324 * 15), 0xff}
		for _, theme := range []Theme{Light, Dark} {
			for _, state := range []uint8{1, 2} {
				if fitted := theme.fit(c, state); contrast(fitted, theme.Field) < 3 {
					t.Fatalf("%s becomes %s in the %s theme, with a contrast of %.2f", Hex(c), Hex(fitted), theme.Name, contrast(fitted, theme.Field))
				}
			}
		}
	}
}

func TestFittingChangesOnlyWhatItMust(t *testing.T) {
	yellow, navy := color.RGBA{0xff, 0xff, 0, 0xff}, color.RGBA{0, 0, 0x80, 0xff}
	if got := Dark.fit(yellow, 2); got != yellow {
		t.Errorf("yellow becomes %s on dark", Hex(got))
	}
	if got := Light.fit(grey(0xff), 2); got != grey(0) {
		t.Errorf("white becomes %s on light", Hex(got))
	}
	for _, theme := range []Theme{Light, Dark} {
		if got := theme.fit(navy, 2); got.R != got.G || got.B <= got.R || contrast(got, theme.Field) > 4.5 {
			t.Errorf("navy becomes %s on %s, which is no faint blue", Hex(got), theme.Name)
		}
		if theme.fit(grey(0x20), 2) == theme.fit(grey(0x50), 2) {
			t.Errorf("two greys become one on %s", theme.Name)
		}
	}
}

func TestMarkedCellsStandOutFromOtherLiveCellsInTheLightTheme(t *testing.T) {
	for _, name := range []string{"LifeHistory", "LifeSuper"} {
		r := anyrule.MustParse(name)
		alive, marked := Light.Colour(r, 1), Light.Colour(r, 3)
		if got := contrast(alive, marked); got < leastContrast {
			t.Errorf("in %s, %s and %s have a contrast of %.2f", name, Hex(alive), Hex(marked), got)
		}
	}
}
