package notation

import (
	"fmt"
	"io"
)

const (
	// MaxSide is the widest and tallest board in any file: the most that MBF can
	// hold. It is more than can be played; see [mines.Size.Check].
	MaxSide = 255

	// MaxBytes bounds a board file, and one line of a stream of positions. The
	// largest board as hex in UTF-16 takes 762 KiB.
	MaxBytes = 1 << 20
)

var errTooLarge = fmt.Errorf("the file is over %d MiB, more than any Minesweeper board needs", MaxBytes>>20)

func checkSides(width, height int) error {
	if width < 1 || height < 1 || width > MaxSide || height > MaxSide {
		return fmt.Errorf("a board's sides must be from 1 to %d, not %d × %d", MaxSide, width, height)
	}
	return nil
}

func readFile(r io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, MaxBytes+1))
	if len(data) > MaxBytes {
		return nil, errTooLarge
	}
	return data, err
}
