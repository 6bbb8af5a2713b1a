// Package notation reads and writes the files that Minesweeper programs share.
//
// A position is what a player sees, in JSMinesweeper's .mine text. A [Board]
// says where the mines are: as MBF bytes or their hex paste, as a game ID of
// Simon Tatham's Mines, or as a .mine file that shows every mine. [ReadBoard]
// tells these apart by their content.
package notation

import "fmt"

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
