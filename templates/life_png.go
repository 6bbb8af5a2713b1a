package templates

import (
	"bytes"
	"encoding/base64"
	"html/template"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io"
	"sync"

	"github.com/cellar-games/cellar/games/life/quad"
	"github.com/cellar-games/cellar/games/life/view"
)

// pngBuffers saves each frame from allocating a compressor of about a megabyte.
type pngBuffers struct{ pool sync.Pool }

func (b *pngBuffers) Get() *png.EncoderBuffer {
	buffer, _ := b.pool.Get().(*png.EncoderBuffer)
	return buffer
}

func (b *pngBuffers) Put(buffer *png.EncoderBuffer) { b.pool.Put(buffer) }

var pngEncoder = png.Encoder{CompressionLevel: png.BestSpeed, BufferPool: new(pngBuffers)}

// dataURL gives a stencil, which a filter paints in the theme's colour.
func dataURL(dots view.Bitmap) template.URL {
	var packed bytes.Buffer
	_ = pngEncoder.Encode(&packed, dots.Image(color.Transparent, color.Black)) // a buffer takes every write
	return template.URL("data:image/png;base64," + base64.StdEncoding.EncodeToString(packed.Bytes()))
}

// Colours of a picture that stands outside any page.
var (
	previewField = color.RGBA{0x12, 0x12, 0x10, 0xff}
	previewCell  = color.RGBA{0xf2, 0xe7, 0xc9, 0xff}
	thumbCell    = color.RGBA{0x2f, 0x90, 0x68, 0xff} // readable on both themes
)

// WriteLifePreview writes the picture that a shared link shows.
func WriteLifePreview(w io.Writer, cells quad.Tree) error {
	return writePNG(w, cells, view.Viewport{}.Resize(1200, 630).Fit(cells.Bounds(), view.Closest), previewField, previewCell)
}

// WriteLifeThumbnail writes the picture of an entry in My patterns.
func WriteLifeThumbnail(w io.Writer, cells quad.Tree) error {
	return writePNG(w, cells, thumbnailView(cells), color.Transparent, thumbCell)
}

func thumbnailView(cells quad.Tree) view.Viewport {
	return view.Viewport{}.Resize(84, 52).Fit(cells.Bounds(), view.Normal-1)
}

func writePNG(w io.Writer, cells quad.Tree, v view.Viewport, field, cell color.Color) error {
	width, height := v.Size()
	picture := image.NewPaletted(image.Rect(0, 0, width, height), color.Palette{field, cell})
	window, ink := v.Window(), image.NewUniform(cell)
	side := window.Pitch
	if side >= gridPitch {
		side -= max(side/12, 1)
	}
	for run := range window.Raster(cells).Runs() {
		for x := run.X; x < run.X+run.Length; x++ {
			corner := image.Pt(window.Left+x*window.Pitch, window.Top+run.Y*window.Pitch)
			draw.Draw(picture, image.Rect(0, 0, side, side).Add(corner), ink, image.Point{}, draw.Src)
		}
	}
	return pngEncoder.Encode(w, picture)
}
