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
	text = fmt.Appendf(text, "Mode: %s\nBoard:\n", rawvfMode(game.Description))
	for _, row := range game.Layout().Rows() {
		text = fmt.Appendln(text, strings.ReplaceAll(row, ".", "0"))
	}
	text = fmt.Appendln(text, "Events:")
	for before, move := range game.Replay() {
		write := func(word string) {
			x, y := move.At.X, move.At.Y
			text = fmt.Appendf(text, "%s %s %d %d (%d %d)\n", formatSeconds(move.Time), word,
				x+1, y+1, usualCellSize*x+usualCellSize/2, usualCellSize*y+usualCellSize/2)
		}
		if dependsOnMarks(before, move) && marks != (move.Kind == mines.Mark) {
			marks = !marks
			write("mt")
		}
		write(rawvfButtons[move.Kind][0])
		write(rawvfButtons[move.Kind][1])
	}
	return text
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

func rawvfMode(d mines.Description) string {
	switch {
	case d.Assisted:
		return "Cheat"
	case d.Handicap() == "practice", d.Origin == mines.Imported:
		return "UPK" // a board that may have been seen before
	case d.Mode == mines.Fair:
		return "Lucky"
	}
	return "Classic"
}

func formatSeconds(d time.Duration) string {
	return fmt.Sprintf("%d.%03d", d.Milliseconds()/1000, d.Milliseconds()%1000)
}
