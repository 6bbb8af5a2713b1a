package replayfile_test

import (
	"testing"
	"time"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/games/mines/replayfile"
)

func TestFlagsAroundANumberAreWrittenOneByOne(t *testing.T) {
	layout, _ := mines.ParseRows([]string{"*.*.*", ".....", "....."})
	game, _ := mines.NewGame(mines.Description{}, layout)
	now := time.Date(2030, 1, 2, 0, 0, 0, 0, time.UTC)
	number, corner := mines.Point{X: 1}, mines.Point{}
	for _, move := range []mines.Move{
		{Kind: mines.Open, At: mines.Point{Y: 2}}, {Kind: mines.Open, At: number},
		{Kind: mines.Mark, At: corner}, {Kind: mines.Mark, At: corner},
		{Kind: mines.FlagAround, At: number}, {Kind: mines.FlagAround, At: number},
	} {
		if err := game.Play(move.Kind, move.At, now); err != nil {
			t.Fatal(err)
		}
	}
	replay, err := replayfile.Read(replayfile.FormatRAWVF(game), now)
	if err != nil {
		t.Fatal(err)
	}
	if got := replay.Game.View().String(); got != "F2FHH\n12121\n00000\n" || len(replay.Game.Moves()) != 7 {
		t.Errorf("%d moves give\n%s", len(replay.Game.Moves()), got)
	}
}
