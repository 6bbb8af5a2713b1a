package templates

import (
	"image"
	"image/color"
	"image/png"
	"io"

	"github.com/cellar-games/cellar/games/mines"
)

// Chat programs show no SVG, so a shared link gets the board as blocks of pixels.
const previewWidth, previewHeight, previewMargin = 1200, 630, 15

// Indexes into previewPalette. The paper is 0, and the digits' colours lie at their own numbers.
const (
	inkBlack = 7
	inkFace  = 9
	inkLight = 10
	inkDark  = 11
	inkOpen  = 12
	inkRed   = 13
)

var previewPalette = func() (palette color.Palette) {
	for _, rgb := range []uint32{
		0xedebe6, 0x0000f0, 0x006700, 0xb40000, 0x000078, 0x720000, 0x006262, 0x000000, 0x555555,
		0xc0c0c0, 0xffffff, 0x7b7b7b, 0xd2d2d2, 0xf0281a,
	} {
		palette = append(palette, color.RGBA{uint8(rgb >> 16), uint8(rgb >> 8), uint8(rgb), 0xff})
	}
	return palette
}()

// A glyph is five rows of five bits.
type glyph [5]uint8

var (
	digitGlyphs = [...]glyph{
		1: {0b00110, 0b01110, 0b00110, 0b00110, 0b01111},
		2: {0b11110, 0b00011, 0b01110, 0b11000, 0b11111},
		3: {0b11110, 0b00011, 0b01110, 0b00011, 0b11110},
		4: {0b11011, 0b11011, 0b11111, 0b00011, 0b00011},
		5: {0b11111, 0b11000, 0b11110, 0b00011, 0b11110},
		6: {0b01110, 0b11000, 0b11110, 0b11011, 0b01110},
		7: {0b11111, 0b00011, 0b00110, 0b01100, 0b01100},
		8: {0b01110, 0b11011, 0b01110, 0b11011, 0b01110},
	}
	mineGlyph    = glyph{0b10101, 0b01110, 0b11111, 0b01110, 0b10101}
	pennantGlyph = glyph{0b00110, 0b11110, 0b00110}
	poleGlyph    = glyph{3: 0b00010, 4: 0b01111}
)

// WritePreview writes the tiles as a PNG of the size that link previews expect.
func (p *MinesPicture) WritePreview(w io.Writer) error {
	canvas := canvas{image.NewPaletted(image.Rect(0, 0, previewWidth, previewHeight), previewPalette)}
	side := min((previewWidth-2*previewMargin)/p.Width, (previewHeight-2*previewMargin)/p.Height)
	corner := image.Pt(previewWidth-side*p.Width, previewHeight-side*p.Height).Div(2)
	canvas.fill(image.Rect(0, 0, side*p.Width, side*p.Height).Add(corner).Inset(-4), inkDark)
	for i, tile := range p.tiles {
		cell := p.Point(i)
		canvas.tile(image.Rect(0, 0, side, side).Add(corner).Add(image.Pt(cell.X, cell.Y).Mul(side)), tile)
	}
	return png.Encode(w, canvas.Paletted)
}

type canvas struct{ *image.Paletted }

func (c canvas) fill(box image.Rectangle, ink uint8) {
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			c.SetColorIndex(x, y, ink)
		}
	}
}

func (c canvas) tile(box image.Rectangle, tile uint8) {
	inner := image.Rectangle{box.Min.Add(image.Pt(1, 1)), box.Max}
	switch {
	case mines.Cell(tile).IsOpen():
		c.fill(inner, inkOpen)
		c.glyph(box, digitGlyphs[tile], tile)
	case tile == mineTile:
		c.fill(inner, inkOpen)
		c.glyph(box, mineGlyph, inkBlack)
	case tile == hitTile:
		c.fill(inner, inkRed)
		c.glyph(box, mineGlyph, inkBlack)
	default:
		bevel := max(box.Dx()/8, 1)
		c.fill(image.Rectangle{box.Min, box.Max.Sub(image.Pt(bevel, bevel))}, inkLight)
		c.fill(box.Inset(bevel), inkFace)
		if tile == uint8(mines.Flagged) || tile == wrongFlagTile {
			c.glyph(box, pennantGlyph, inkRed)
			c.glyph(box, poleGlyph, inkBlack)
		}
	}
}

func (c canvas) glyph(box image.Rectangle, shape glyph, ink uint8) {
	dot := max(box.Dx()/8, 1)
	inset := (box.Dx() - 5*dot + 1) / 2
	for y, row := range shape {
		for x := range 5 {
			if row&(0b10000>>x) != 0 {
				c.fill(image.Rect(0, 0, dot, dot).Add(box.Min).Add(image.Pt(inset+x*dot, inset+y*dot)), ink)
			}
		}
	}
}
