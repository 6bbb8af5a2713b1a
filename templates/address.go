package templates

import (
	"image/color"
	"regexp"

	"github.com/boombuler/barcode/qr"
)

// loopback matches an address that leads nowhere on any other machine.
var loopback = regexp.MustCompile(`^https?://(localhost|127\.[0-9.]+|\[::1\])[:/]`)

// A QRCode is a square of modules, with its quiet zone.
type QRCode struct {
	Side int
	Path string // the dark modules, to be stroked
}

// quietZone is the margin that the standard asks for, in modules.
const quietZone = 4

// qrCodeOf is nil for an address that is too long.
func qrCodeOf(address string) *QRCode {
	code, err := qr.Encode(address, qr.L, qr.Auto)
	if err != nil {
		return nil
	}
	var path runPath
	side := code.Bounds().Dx()
	for y := range side {
		for x := range side {
			if code.At(x, y) == color.Black {
				path.add(quietZone+x, quietZone+y, 1)
			}
		}
	}
	return &QRCode{side + 2*quietZone, string(path.data)}
}
