package mines_test

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/cellar-games/cellar/games/mines"
)

var noon = time.Date(2026, 3, 12, 12, 0, 0, 0, time.UTC)

// gameOn starts a game on a drawn layout, * for a mine.
func gameOn(t testing.TB, drawing string) *mines.Game {
	t.Helper()
	layout, err := mines.ParseRows(strings.Fields(drawing))
	if err != nil {
		t.Fatal(err)
	}
	game, err := mines.NewGame(mines.Description{Origin: mines.Imported}, layout)
	if err != nil {
		t.Fatal(err)
	}
	return game
}

// play makes moves such as "open 0,0 flag 3,3", a second apart.
func play(t testing.TB, game *mines.Game, moves string) {
	t.Helper()
	for words := range slices.Chunk(strings.Fields(moves), 2) {
		kind, errKind := mines.ParseKind(words[0])
		at, errAt := mines.ParsePoint(words[1])
		now := noon.Add(time.Duration(len(game.Moves())) * time.Second)
		if err := game.Play(kind, at, now); err != nil || errKind != nil || errAt != nil {
			t.Fatal(words, err, errKind, errAt)
		}
	}
}

const worked = `
	...*...
	.......
	.......
	*..*...`

func TestMoves(t *testing.T) {
	tests := map[string]struct {
		moves, want string
		state       mines.State
		left        int
	}{
		"a flag does not start the game": {"flag 0,0 open 0,0", "FHHHHHH HHHHHHH HHHHHHH HHHHHHH", mines.Ready, 2},
		"a blank floods":                 {"open 0,0", "001HHHH 001HHHH 111HHHH HHHHHHH", mines.Playing, 3},
		"a flood leaves flags alone":     {"flag 2,1 open 0,0", "001HHHH 00FHHHH 111HHHH HHHHHHH", mines.Playing, 2},
		"a flood opens a question mark":  {"mark 2,1 mark 2,1 open 0,0", "001HHHH 001HHHH 111HHHH HHHHHHH", mines.Playing, 3},
		"the counter goes negative":      {"flag 0,0 flag 1,0 flag 2,0 flag 3,0", "FFFFHHH HHHHHHH HHHHHHH HHHHHHH", mines.Ready, -1},
		"a chord needs its flags":        {"open 0,0 chord 2,2", "001HHHH 001HHHH 111HHHH HHHHHHH", mines.Playing, 3},
		"too many flags stop a chord":    {"open 0,0 flag 3,3 flag 3,2 chord 2,2", "001HHHH 001HHHH 111FHHH HHHFHHH", mines.Playing, 1},
		"a chord wins":                   {"open 0,0 open 6,0 flag 3,3 chord 2,2", "001H100 0011100 1111100 H11F100", mines.Won, 0},
		"a chord trusts a wrong flag":    {"open 0,0 flag 3,2 chord 2,2", "001HHHH 0011HHH 111FHHH H11HHHH", mines.Lost, 2},
		"a lost game takes no moves":     {"open 3,0 open 0,0 flag 1,1", "HHHHHHH HHHHHHH HHHHHHH HHHHHHH", mines.Lost, 3},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			game := gameOn(t, worked)
			play(t, game, test.moves)
			if got := strings.Fields(game.View().String()); !slices.Equal(got, strings.Fields(test.want)) {
				t.Errorf("got:\n%vwant: %s", game.View(), test.want)
			}
			if game.State() != test.state || game.MinesLeft() != test.left {
				t.Errorf("%v with %d left, want %v with %d", game.State(), game.MinesLeft(), test.state, test.left)
			}
		})
	}
}

func TestChordOnAWrongFlagHitsTheUnflaggedMine(t *testing.T) {
	game := gameOn(t, "*.* ...")
	play(t, game, "open 0,1 open 1,1 open 2,1 flag 0,0 flag 1,0 chord 1,1")
	hits := slices.DeleteFunc(slices.Collect(game.Size.Points()), func(p mines.Point) bool { return !game.IsHit(p) })
	if game.State() != mines.Lost || !slices.Equal(hits, []mines.Point{{X: 2, Y: 0}}) {
		t.Errorf("%v, hits %v", game.State(), hits)
	}
}

func TestStatsOfTheWorkedBoard(t *testing.T) {
	game := gameOn(t, worked)
	play(t, game, "open 0,0 open 6,0")
	if got := game.Stats(); got.ThreeBV != 6 || got.Solved != 2 {
		t.Errorf("half-way: %+v", got)
	}
	play(t, game, "flag 3,3 chord 2,2")
	got := game.Stats()
	if want := (mines.Stats{Time: 3 * time.Second, ThreeBV: 6, Solved: 6, Clicks: 4}); got != want || got.Speed() != 2 || got.Efficiency() != 150 {
		t.Errorf("got %+v, want %+v at 2 3BV/s and 150%%", got, want)
	}
}

func TestTimerRunsFromFirstOpenToEnd(t *testing.T) {
	game := gameOn(t, worked)
	play(t, game, "flag 0,3 open 0,0")
	if got := game.Elapsed(noon.Add(time.Minute)); got != 59*time.Second {
		t.Errorf("in play: %v", got)
	}
	play(t, game, "open 3,0")
	if got := game.Elapsed(noon.Add(time.Hour)); got != time.Second {
		t.Errorf("after the end: %v", got)
	}
}

func TestUndoTakesBackTheFatalClickAndIdleOnes(t *testing.T) {
	game := gameOn(t, worked)
	play(t, game, "open 0,0 flag 0,3 chord 2,2 open 3,0")
	if !game.Undo() || game.State() != mines.Playing || !game.Assisted || game.MinesLeft() != 2 {
		t.Fatalf("after one undo: %v, assisted %v\n%v", game.State(), game.Assisted, game.View())
	}
	if !game.Undo() || game.MinesLeft() != 3 || !game.Undo() || game.State() != mines.Ready || game.Undo() {
		t.Errorf("after undoing everything: %v\n%v", game.State(), game.View())
	}
}

func TestLayRefusesALayoutThatContradictsTheNumbers(t *testing.T) {
	game := gameOn(t, worked)
	play(t, game, "open 0,0")
	if err := game.Lay(gameOn(t, "...*... ....... ....... *.....*").Layout()); err == nil {
		t.Error("the 1 at 2,2 has no mine, and the layout was taken")
	}
}

func sizes() *rapid.Generator[mines.Size] {
	return rapid.Custom(func(t *rapid.T) mines.Size {
		size := mines.Size{Width: rapid.IntRange(2, 12).Draw(t, "width"), Height: rapid.IntRange(1, 12).Draw(t, "height")}
		size.Mines = rapid.IntRange(1, size.Area()-1).Draw(t, "mines")
		return size
	})
}

func TestFirstClickIsSafeAndOpensAnAreaWhereThereIsRoom(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		size := sizes().Draw(t, "size")
		first := size.Point(rapid.IntRange(0, size.Area()-1).Draw(t, "first"))
		layout := mines.RandomLayout(size, first, true, rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0)))
		room := size.Area()-1-len(slices.Collect(size.Neighbours(first))) >= size.Mines
		if layout.IsMine(first) || len(layout.Mines()) != size.Mines || room && layout.Clue(first) != 0 {
			t.Fatalf("first click %v on\n%s", first, strings.Join(layout.Rows(), "\n"))
		}
	})
}

func TestRecordRebuildsTheGame(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		size := sizes().Draw(t, "size")
		game, _ := mines.NewGame(mines.Description{ID: "id", Size: size, Mode: mines.Fair, Grade: "hard", Start: &mines.Point{X: 1}}, nil)
		now := noon
		for _, code := range rapid.SliceOf(rapid.IntRange(0, 5*size.Area()-1)).Draw(t, "moves") {
			kind, at := mines.Kind(code%5), size.Point(code/5)
			if game.Layout() == nil && len(game.Targets(kind, at)) > 0 {
				_ = game.Lay(mines.RandomLayout(size, at, true, rand.New(rand.NewPCG(1, 2))))
			}
			now = now.Add(time.Duration(code-8) * 777 * time.Microsecond)
			if err := game.Play(kind, at, now); err != nil {
				t.Fatal(err)
			}
		}
		back, err := mines.Decode(game.Encode())
		if err != nil {
			t.Fatal(err)
		}
		if !slices.Equal(back.View().Cells, game.View().Cells) || !slices.Equal(back.Moves(), game.Moves()) ||
			!back.Started().Equal(game.Started()) || !bytes.Equal(back.Encode(), game.Encode()) {
			t.Fatalf("got:\n%vwant:\n%v", back.View(), game.View())
		}
	})
}

func FuzzDecode(f *testing.F) {
	game := gameOn(f, worked)
	play(f, game, "open 0,0 flag 3,3 chord 2,2")
	for length := range len(game.Encode()) + 1 {
		f.Add(game.Encode()[:length])
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		game, err := mines.Decode(data)
		if err != nil {
			return
		}
		again, err := mines.Decode(game.Encode())
		if err != nil || again.Stats() != game.Stats() {
			t.Fatalf("an accepted game does not survive a round trip: %v", err)
		}
	})
}
