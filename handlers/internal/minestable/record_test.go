package minestable

import (
	"testing"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/games/mines/play"
)

func TestAVersion1RecordOpensWithoutItsStartOnAMine(t *testing.T) {
	t.Parallel()
	layout, _ := mines.ParseRows([]string{"*.."})
	for x, wantStart := range []bool{false, true} {
		game, err := mines.NewGame(mines.Description{ID: "old", Origin: mines.Repeated, Start: &mines.Point{X: x}}, layout)
		if err != nil {
			t.Fatal(err)
		}
		s, err := decode(append([]byte{1, 0b101, 1}, game.Encode()...))
		if err != nil {
			t.Fatal(err)
		}
		if s.Stored() == nil || !s.first || s.Game.Recorded || !s.Game.Odds || s.Game.Hint != play.WhereToLook {
			t.Errorf("decoded as %+v, %+v", s, s.Game)
		}
		if hasStart := s.Game.Start != nil; hasStart != wantStart {
			t.Errorf("a start at %d,0 is now %v", x, s.Game.Start)
		}
	}
}

func TestARecordThatIsCutShortIsRefused(t *testing.T) {
	t.Parallel()
	game, _ := mines.NewGame(mines.Description{Size: mines.Beginner}, nil)
	record, err := (&State{Game: &play.Game{Game: game}}).encode()
	if err != nil {
		t.Fatal(err)
	}
	for length := range len(record) + 1 {
		if _, err := decode(record[:length]); (err == nil) != (length == len(record)) {
			t.Errorf("%d of %d bytes: %v", length, len(record), err)
		}
	}
}

func TestAVersion2RecordOpens(t *testing.T) {
	t.Parallel()
	game, _ := mines.NewGame(mines.Description{ID: "old", Size: mines.Expert}, nil)
	// A header, Given, four numbers of the history's head, and eight pages of three.
	record := make([]byte, 3+4+4*8+8*3*8)
	record[0], record[3], record[7], record[len(record)-8] = 2, 5, 6, 7
	s, err := decode(append(record, game.Encode()...))
	if err != nil {
		t.Fatal(err)
	}
	if h := s.history; s.Game.ID != "old" || s.Game.Given != 5 || h.boardRevision() != 6 || h.Pages[7].ClockOffset != 7 {
		t.Errorf("decoded as %+v, %+v", s, s.Game)
	}
}
