package replayfile

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/cellar-games/cellar/games/mines"
)

// rawvfButtons are the press and the release of each kind of move. Every program
// takes the middle button for a chord, whatever its settings.
var rawvfButtons = [...][2]string{
	mines.Open: {"lc", "lr"}, mines.Flag: {"rc", "rr"}, mines.Mark: {"rc", "rr"}, mines.Chord: {"mc", "mr"},
}

// FormatRAWVF writes a game whose mines are laid. Each move is a press and a
// release in the middle of its cell.
func FormatRAWVF(game *mines.Game) []byte {
	stats, size := game.Stats(), game.Size
	marks := slices.ContainsFunc(game.Moves(), func(move mines.Move) bool { return move.Kind == mines.Mark })
	onOrOff := map[bool]string{true: "On", false: "Off"}

	text := fmt.Appendf(nil, "RawVF_Version: Rev6\nProgram: Cellar\nLevel: %s\n", rawvfLevel(size))
	text = fmt.Appendf(text, "Width: %d\nHeight: %d\nMines: %d\n", size.Width, size.Height, size.Mines)
	text = fmt.Appendf(text, "Marks: %s\nTime: %s\nBBBV: %d\n", onOrOff[marks], formatSeconds(stats.Time), stats.ThreeBV)
	text = fmt.Appendf(text, "Mode: %s\nBoard:\n", rawvfMode(game))
	for _, row := range game.Layout().Rows() {
		text = fmt.Appendln(text, strings.ReplaceAll(row, ".", "0"))
	}
	text = fmt.Appendln(text, "Events:")
	for before, move := range game.Replay() {
		for _, click := range plainClicks(before, move) {
			write := func(word string) {
				x, y := click.At.X, click.At.Y
				text = fmt.Appendf(text, "%s %s %d %d (%d %d)\n", formatSeconds(click.Time), word,
					x+1, y+1, usualCellSize*x+usualCellSize/2, usualCellSize*y+usualCellSize/2)
			}
			if dependsOnMarks(before, click) && marks != (click.Kind == mines.Mark) {
				marks = !marks
				write("mt")
			}
			write(rawvfButtons[click.Kind][0])
			write(rawvfButtons[click.Kind][1])
		}
	}
	return text
}

// plainClicks gives a move as other programs can play it. They cannot flag around
// a number, so that becomes a right click on each cell that it flagged.
func plainClicks(before *mines.Game, move mines.Move) []mines.Move {
	if move.Kind != mines.FlagAround {
		return []mines.Move{move}
	}
	cells := before.View().MinesAround(move.At)
	if len(cells) == 0 && before.View().At(move.At).IsOpen() {
		cells = []mines.Point{move.At} // a click that changes nothing
	}
	var clicks []mines.Move
	for _, cell := range cells {
		clicks = append(clicks, mines.Move{Kind: mines.Flag, At: cell, Time: move.Time})
	}
	return clicks
}

// dependsOnMarks reports whether the switch of question marks decides what a right click does.
func dependsOnMarks(game *mines.Game, move mines.Move) bool {
	cell := game.View().At(move.At)
	return (move.Kind == mines.Flag || move.Kind == mines.Mark) && (cell == mines.Flagged || cell == mines.Questioned)
}

// rawvfLevel names a size as other programs do, whose beginner board is 8 × 8.
func rawvfLevel(size mines.Size) string {
	switch size {
	case smallBeginner:
		return "Beginner"
	case mines.Intermediate:
		return "Intermediate"
	case mines.Expert:
		return "Expert"
	}
	return "Custom"
}

func rawvfMode(game *mines.Game) string {
	switch {
	case game.Assisted:
		return "Cheat"
	case game.Handicap() == "practice", game.Origin == mines.Imported, game.WasPaused:
		return "UPK" // a board that may have been studied off the clock
	case game.Mode == mines.Fair:
		return "Lucky"
	}
	return "Classic"
}

func formatSeconds(d time.Duration) string {
	return fmt.Sprintf("%d.%03d", d.Milliseconds()/1000, d.Milliseconds()%1000)
}
