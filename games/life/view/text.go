package view

import (
	"errors"
	"fmt"
	"math/big"
	"regexp"
	"strconv"
	"sync"

	"github.com/cellar-games/cellar/games/life/quad"
)

var errText = errors.New("the position of the view cannot be read")

// textForm is a version, the centre in ticks, the zoom and the window's size.
var textForm = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^v1_(-?\d+)_(-?\d+)_(-?\d{1,4})_(\d{1,4})x(\d{1,4})$`)
})

// maxText leaves room for two coordinates at the edge of the deepest tree.
const maxText = quad.MaxLevel

// String gives the form that [Parse] reads. It needs no escaping in a URL or an attribute.
func (v Viewport) String() string {
	width, height := v.Size()
	centre := v.centre()
	return fmt.Sprintf("v1_%v_%v_%d_%dx%d", centre.X, centre.Y, v.zoom, width, height)
}

// Parse reads what [Viewport.String] wrote.
func Parse(text string) (Viewport, error) {
	if len(text) > maxText {
		return Viewport{}, errText
	}
	fields := textForm().FindStringSubmatch(text)
	if fields == nil {
		return Viewport{}, errText
	}
	// The pattern has checked the digits.
	x, _ := new(big.Int).SetString(fields[1], 10)
	y, _ := new(big.Int).SetString(fields[2], 10)
	zoom, _ := strconv.Atoi(fields[3])
	width, _ := strconv.Atoi(fields[4])
	height, _ := strconv.Atoi(fields[5])
	return Viewport{}.centredAt(quad.Point{X: x, Y: y}).ZoomTo(Zoom(zoom)).Resize(width, height), nil
}

// MarshalText implements [encoding.TextMarshaler].
func (v Viewport) MarshalText() ([]byte, error) { return []byte(v.String()), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (v *Viewport) UnmarshalText(text []byte) error {
	parsed, err := Parse(string(text))
	if err == nil {
		*v = parsed
	}
	return err
}
