package cli

import (
	"fmt"
	"strings"

	"github.com/cellar-games/cellar/games/mines"
)

// sizeFlags describe a Minesweeper board.
type sizeFlags struct {
	Size  string `default:"30x16" placeholder:"WxH" help:"Width and height, or beginner, intermediate or expert (default: ${default})."`
	Mines *int   `placeholder:"N" help:"How many mines; the classic sizes have a default."`
}

func (f sizeFlags) size() (mines.Size, error) {
	text := strings.ToLower(strings.TrimSpace(f.Size))
	size, named := mines.LevelSize(text)
	if !named {
		width, height, ok := parseSides(text)
		if !ok {
			return size, fmt.Errorf("--size must be a width and a height, as in 30x16, not %q", f.Size)
		}
		size = mines.Size{Width: width, Height: height}
		for _, level := range []mines.Size{mines.Beginner, mines.Intermediate, mines.Expert} {
			if level.Width == width && level.Height == height {
				size = level
			}
		}
	}
	if f.Mines != nil {
		size.Mines = *f.Mines
	} else if size.Mines == 0 {
		return size, fmt.Errorf("--mines is needed for a %d × %d board", size.Width, size.Height)
	}
	return size, size.Check()
}

func parseStart(text string, size mines.Size) (mines.Point, error) {
	start, err := mines.ParsePoint(text)
	if err != nil {
		return start, fmt.Errorf("--start: %w", err)
	}
	if !size.Contains(start) {
		return start, fmt.Errorf("--start: the cell %v is off the %d × %d board", start, size.Width, size.Height)
	}
	return start, nil
}
