package mines_test

import (
	"encoding/hex"
	"slices"
	"testing"
	"time"

	"github.com/cellar-games/cellar/games/mines"
)

func TestAPauseHoldsTheClockInAStoredGame(t *testing.T) {
	game := gameOn(t, worked)
	game.Origin = mines.Dealt
	play(t, game, "open 0,0")
	game.Pause(noon.Add(5 * time.Second))
	game.Pause(noon.Add(time.Minute))
	game, err := mines.Decode(game.Encode())
	if err != nil {
		t.Fatal(err)
	}
	later := noon.Add(time.Hour)
	if got := game.Elapsed(later); got != 5*time.Second || !game.IsPaused() {
		t.Errorf("the held clock reads %v", got)
	}
	game.Unpause(later)
	game.Unpause(later.Add(time.Second))
	if got := game.Elapsed(later.Add(2 * time.Second)); got != 7*time.Second || game.Handicap() != "paused" {
		t.Errorf("the clock reads %v, and the handicap is %q", got, game.Handicap())
	}
	if game.Again("next").WasPaused {
		t.Error("the next game counts as paused")
	}
}

func TestOnlyAGameUnderWayIsPaused(t *testing.T) {
	for _, moves := range []string{"", "flag 0,0", "open 3,0"} {
		game := gameOn(t, worked)
		play(t, game, moves)
		game.Pause(noon)
		if game.IsPaused() || game.WasPaused {
			t.Errorf("paused after %q", moves)
		}
	}
}

func TestALateMoveCanEndAPausedGame(t *testing.T) {
	game := gameOn(t, worked)
	play(t, game, "open 0,0")
	game.Pause(noon.Add(5 * time.Second))
	if err := game.PlayLate(mines.Open, mines.Point{X: 3}, noon.Add(time.Second), noon.Add(time.Hour)); err != nil {
		t.Fatal(err)
	}
	if game.IsPaused() || game.Stats().Time != 5*time.Second {
		t.Errorf("paused: %t, after %v", game.IsPaused(), game.Stats().Time)
	}
}

func TestARecordOfVersion1Opens(t *testing.T) {
	record, _ := hex.DecodeString("01036f6c6400000503030002000180d095ffbc3102150003280019e80713e807")
	game, err := mines.Decode(record)
	if err != nil {
		t.Fatal(err)
	}
	want := []mines.Move{
		{Kind: mines.Open, At: mines.Point{Y: 2}},
		{Kind: mines.Flag, At: mines.Point{X: 1, Y: 1}, Time: time.Second},
		{Kind: mines.Mark, At: mines.Point{X: 4}, Time: 2 * time.Second},
	}
	if !slices.Equal(game.Moves(), want) || !game.Assisted || game.WasPaused || game.Started().Unix() != 1_700_000_000 {
		t.Errorf("%+v began at %v with %v", game.Description, game.Started(), game.Moves())
	}
}
