package cli

import (
	"strings"
	"testing"
)

func TestReplayPrintsFiguresOrConverts(t *testing.T) {
	t.Parallel()
	const file = "Player: Zdenka\nWidth: 3\nHeight: 2\nMines: 1\nBoard:\n*00\n000\n" +
		"0.00 lr (40 8)\n0.70 rc (3 3)\n1.10 lc (20 20)\n1.50 lr (20 20)\n"
	const figures = `{"width":3,"height":2,"mines":1,"outcome":"won","milliseconds":1500,"three_bv":2,"solved_three_bv":2,` +
		`"left":1,"right":1,"double":1,"openings":1,"islands":1,"zini":2}` + "\n"

	converted, _, _ := cellarMines(file, "replay", "-", "--format", "rawvf")
	if !strings.HasSuffix(converted, "1.500 mr 2 2 (24 24)\n") || strings.Contains(converted, "Zdenka") {
		t.Errorf("converted to:\n%s", converted)
	}
	for _, input := range []string{file, converted} {
		if out, message, status := cellarMines(input, "replay", "-"); out != figures || status != 0 {
			t.Errorf("got %q, %q, status %d", out, message, status)
		}
	}
	if out, message, status := cellarMines(file[:len(file)-4], "replay", "-"); out != "" || status != 1 || !strings.Contains(message, "cut short") {
		t.Errorf("a cut file gives %q, %q, status %d", out, message, status)
	}
}
