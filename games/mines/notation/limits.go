package notation

import (
	"fmt"
	"io"
)

const (
	// maxSide is the widest and tallest board in any file: the most that MBF can
	// hold. It is more than can be played; see [mines.Size.Check].
	maxSide = 255

	// maxBytes bounds a board file, and one line of a stream of positions. The
	// largest board as hex in UTF-16 takes 762 KiB.
	maxBytes = 1 << 20
)

var errTooLarge = fmt.Errorf("the file is over %d MiB, more than any Minesweeper board needs", maxBytes>>20)

func checkSides(width, height int) error {
	if width < 1 || height < 1 || width > maxSide || height > maxSide {
		return fmt.Errorf("a board's sides must be from 1 to %d, not %d × %d", maxSide, width, height)
	}
	return nil
}

func readFile(r io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, maxBytes+1))
	if len(data) > maxBytes {
		return nil, errTooLarge
	}
	return data, err
}
