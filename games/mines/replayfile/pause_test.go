package replayfile_test

import (
	"strings"
	"testing"
	"time"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/games/mines/replayfile"
)

func TestAPausedGameIsUnrankedButNoCheat(t *testing.T) {
	layout, _ := mines.ParseRows([]string{"*.*", "...", "..."})
	game, _ := mines.NewGame(mines.Description{}, layout)
	now := time.Date(2030, 1, 2, 0, 0, 0, 0, time.UTC)
	if err := game.Play(mines.Open, mines.Point{Y: 2}, now); err != nil {
		t.Fatal(err)
	}
	game.Pause(now)
	if text := string(replayfile.FormatRAWVF(game)); !strings.Contains(text, "Mode: UPK\n") {
		t.Errorf("got\n%s", text)
	}
}
