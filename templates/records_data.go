package templates

import (
	"regexp"

	"github.com/skip2/go-qrcode"
)

// Holdings count what a player has stored.
type Holdings struct{ Games, Patterns int }

// Any reports whether there is anything.
func (h Holdings) Any() bool { return h != Holdings{} }

// String gives "12 finished games and 1 Life pattern".
func (h Holdings) String() string {
	games, patterns := plural(h.Games, "finished game"), plural(h.Patterns, "Life pattern")
	switch {
	case h.Patterns == 0:
		return games
	case h.Games == 0:
		return patterns
	}
	return games + " and " + patterns
}

// PlayerData is the page on which a player manages their data.
type PlayerData struct {
	Page     Page
	Holdings Holdings
	Done     string   // what has just happened: "loaded", "moved" or "deleted"
	Added    Holdings // by a load
}

// A DeviceLink is the page of a one-time link.
type DeviceLink struct {
	Page          Page
	Path, Address string
	Own           bool // the visitor made it, and is to pass it on
	Minutes       int  // until it runs out
	Coming, Here  Holdings
}

var loopback = regexp.MustCompile(`^https?://(localhost|127\.[0-9.]+|\[::1\])[:/]`)

// Local reports whether the address leads nowhere on any other machine.
func (l DeviceLink) Local() bool { return loopback.MatchString(l.Address) }

// A QRCode is a square of modules, with its quiet zone.
type QRCode struct {
	Side int
	Path string // the dark modules, to be stroked
}

// QR gives the address for a phone's camera, or nil if it is too long.
func (l DeviceLink) QR() *QRCode {
	code, err := qrcode.New(l.Address, qrcode.Low)
	if err != nil {
		return nil
	}
	var path runPath
	rows := code.Bitmap()
	for y, row := range rows {
		for x, dark := range row {
			if dark {
				path.add(x, y, 1)
			}
		}
	}
	return &QRCode{len(rows), string(path.data)}
}
