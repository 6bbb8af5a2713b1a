package replayfile

import (
	"bytes"

	"github.com/cellar-games/cellar/games/mines"
)

// An input reads a binary file from the front. Past the end it gives zeros and
// sets cut, so that one check after several reads will do.
type input struct {
	data []byte
	cut  bool
}

// take returns the next n bytes, or nil if there are fewer.
func (in *input) take(n int) []byte {
	if n < 0 || n > len(in.data) {
		in.data, in.cut = nil, true
		return nil
	}
	taken := in.data[:n]
	in.data = in.data[n:]
	return taken
}

func (in *input) skip(n int) { in.take(n) }

// long reads a number of n bytes, high byte first.
func (in *input) long(n int) (value int64) {
	for _, b := range in.take(n) {
		value = value<<8 | int64(b)
	}
	return value
}

func (in *input) number(n int) int { return int(in.long(n)) }

func (in *input) signed16() int { return int(int16(in.long(2))) }

// text reads up to a 0.
func (in *input) text() string {
	text := in.take(bytes.IndexByte(in.data, 0))
	in.skip(1)
	return string(text)
}

func (in *input) skipTexts(count int) {
	for range count {
		in.text()
	}
}

// cells reads pairs of x and y, where the top left cell is at origin, origin.
func (in *input) cells(count, origin int) []mines.Point {
	pairs := in.take(2 * count)
	cells := make([]mines.Point, len(pairs)/2)
	for i := range cells {
		cells[i] = mines.Point{X: int(pairs[2*i]) - origin, Y: int(pairs[2*i+1]) - origin}
	}
	return cells
}

// board reads the width, the height, the count of mines and their cells.
func (in *input) board(origin int) (*mines.Layout, error) {
	width, height := in.number(1), in.number(1)
	mined := in.cells(in.number(2), origin)
	if in.cut {
		return nil, errCutShort
	}
	return newLayout(width, height, mined)
}

// mbfBoard reads a board as an MBF file holds it.
func (in *input) mbfBoard() (*mines.Layout, error) { return in.board(0) }
