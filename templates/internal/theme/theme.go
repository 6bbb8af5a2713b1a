// Package theme fits the colours of a rule's states to the site's two themes.
//
// A rule's own colours suit a dark ground: the brighter a state, the more it
// matters. For the light theme each is first turned over, light for dark, keeping
// its hue, so white becomes black and a dim trail stays faint. In either theme a
// colour that is then too close to the field is mixed with white or black until it
// has the contrast that WCAG asks of graphics, 3:1. Such colours are spread between
// 3:1 and 4.5:1 in their old order, so two that differed still do.
package theme

import (
	"encoding/hex"
	"image/color"
	"math"
	"sort"

	"github.com/cellar-games/cellar/games/life/anyrule"
)

const (
	leastContrast = 3.0
	// Colours with ampleContrast are left alone.
	ampleContrast = 4.5
	// liveContrast makes state 1 stand out from trails in the light theme, where
	// bright and dim colours would otherwise both end near the least contrast.
	liveContrast = 8.5
	// greenContrast takes its place for historyGreen.
	greenContrast = 4.8
)

// historyGreen is state 1 of the History and Super rules. Their marked live cells
// are nearly black in the light theme, and a dark green would look the same.
var historyGreen = color.RGBA{0, 0xff, 0, 0xff}

// A Theme is the ground that cells are drawn on.
type Theme struct {
	Name  string
	Field color.RGBA // --field in the theme's stylesheet
}

// The two themes.
var (
	Light = Theme{"light", color.RGBA{0xfd, 0xfc, 0xf9, 0xff}}
	Dark  = Theme{"dark", color.RGBA{0x12, 0x12, 0x10, 0xff}}
)

// Colour returns the colour of a state other than 0.
func (t Theme) Colour(r anyrule.Rule, state uint8) color.RGBA { return t.fit(r.Colour(state), state) }

func (t Theme) fit(c color.RGBA, state uint8) color.RGBA {
	var towards uint8 = 0xff
	if t == Light {
		c, towards = invertLightness(c), 0
	}
	wanted := contrast(c, t.Field)
	if wanted < ampleContrast {
		wanted = leastContrast + (wanted-1)*(ampleContrast-leastContrast)/(ampleContrast-1)
	}
	if t == Light && state == 1 {
		wanted = max(wanted, liveContrast)
		if c == historyGreen { // which turning over leaves as it is
			wanted = greenContrast
		}
	}
	share := sort.Search(255, func(share int) bool { return contrast(mix(c, towards, share), t.Field) >= wanted })
	return mix(c, towards, share)
}

// invertLightness keeps a colour's hue and saturation, as HSL counts them.
func invertLightness(c color.RGBA) color.RGBA {
	shift := 0xff - max(c.R, c.G, c.B) - min(c.R, c.G, c.B) // it may wrap round, and the sums wrap back
	return color.RGBA{c.R + shift, c.G + shift, c.B + shift, 0xff}
}

// mix moves a colour towards a grey, by share parts in 255.
func mix(c color.RGBA, grey uint8, share int) color.RGBA {
	channel := func(v uint8) uint8 { return uint8((int(v)*(255-share) + int(grey)*share) / 255) }
	return color.RGBA{channel(c.R), channel(c.G), channel(c.B), 0xff}
}

// contrast is WCAG's ratio, from 1 to 21.
func contrast(a, b color.RGBA) float64 {
	x, y := luminance(a)+.05, luminance(b)+.05
	return max(x, y) / min(x, y)
}

func luminance(c color.RGBA) float64 {
	return .2126*linear[c.R] + .7152*linear[c.G] + .0722*linear[c.B]
}

// linear undoes sRGB's gamma.
var linear = func() (table [256]float64) {
	for i := range table {
		v := float64(i) / 255
		table[i] = math.Pow((v+.055)/1.055, 2.4)
		if v <= .04045 {
			table[i] = v / 12.92
		}
	}
	return table
}()

// Hex writes a colour as "#rrggbb".
func Hex(c color.RGBA) string { return "#" + hex.EncodeToString([]byte{c.R, c.G, c.B}) }
