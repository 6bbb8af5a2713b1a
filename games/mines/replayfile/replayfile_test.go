package replayfile

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/cellar-games/cellar/games/mines"
	"pgregory.net/rapid"
)

func mustRead(t *testing.T, file string) Replay {
	t.Helper()
	replay, err := Read([]byte(file), now)
	if err != nil {
		t.Fatal(err)
	}
	return replay
}

func movesOf(game *mines.Game) string {
	var moves []string
	for _, move := range game.Moves() {
		moves = append(moves, fmt.Sprint(move.Kind, " ", move.At, " ", move.Time.Milliseconds()))
	}
	return strings.Join(moves, ", ")
}

func TestEveryFormatGivesTheSameGame(t *testing.T) {
	id := mustRead(t, sampleRAWVF()).Game.ID
	for name, file := range sampleFiles() {
		t.Run(name, func(t *testing.T) {
			replay := mustRead(t, file)
			game := replay.Game
			if got := movesOf(game); got != sampleMoves || game.State() != mines.Won || game.ID != id || game.Origin != mines.FromFile {
				t.Errorf("got %s: %v, id %s, origin %v", got, game.State(), game.ID, game.Origin)
			}
			date := sampleDate
			if strings.Contains(name, "old") {
				date = now.Add(-2010 * time.Millisecond)
			}
			if !game.Started().Equal(date) {
				t.Errorf("it started at %v, want %v", game.Started(), date)
			}
			if !slices.Contains(replay.Mouse.Path, Position{200 * time.Millisecond, 30, 20}) {
				t.Errorf("the path is %v", replay.Mouse.Path)
			}
			if kept := string(game.Encode()) + string(replay.Mouse.Encode()); strings.Contains(kept, privateName) {
				t.Error("the player's name was kept")
			}
		})
	}
}

func TestACutFileIsNeverAnotherGame(t *testing.T) {
	files := sampleFiles()
	files["RAWVF without a time"] = strings.Replace(sampleRAWVF(), "Time: 2.01\n", "", 1)
	for name, file := range files {
		for length := range len(file) {
			replay, err := Read([]byte(file[:length]), now)
			if err == nil && movesOf(replay.Game) != sampleMoves {
				t.Errorf("%s, cut at %d, gives %s", name, length, movesOf(replay.Game))
			}
			if err != nil && length > len(file)/2 && !strings.Contains(err.Error(), "cut short") {
				t.Errorf("%s, cut at %d: %v", name, length, err)
			}
		}
	}
}

// The last bytes of this file could be a final time, at which left comes up on a mine.
func TestACutOldMVFIsNoLoss(t *testing.T) {
	sample := func(hundredths, buttons, x, y int) string {
		return be(1, 0) + be(1, hundredths) + be(1, buttons) + be(2, x) + be(2, y) + "\x00"
	}
	file := sampleMBF + "\x00\x00" + sample(0, 1, 24, 24) + sample(1, 0, 24, 24) + sample(20, 1, 8, 8) +
		sample(30, 1, 8, 8) + sample(40, 1, 24, 8) + sample(50, 1, 40, 8)[:4]
	if _, err := Read([]byte(file), now); !errors.Is(err, errCutShort) {
		t.Errorf("got %v", err)
	}
}

func TestACutRAWVFIsRefusedWhateverItsClock(t *testing.T) {
	for _, events := range []string{
		"0 lr (24 24)\n0.9 lc (56 8)\n0.99 mv (57 8)\n", // just before the end
		"5 lr (24 24)\n5.4 lc (56 8)\n5.5 lr (56 8)\n",  // on a clock that began before the game
	} {
		if _, err := Read([]byte("Time: 1\n"+rawvfTop+events), now); err == nil || !strings.Contains(err.Error(), "cut short") {
			t.Errorf("%q: %v", events, err)
		}
	}
}

// script writes events such as "lc 3,2" a tenth of a second apart, in the middle of their cells.
func script(header, events string) string {
	file := header + "Time: 0\n" + rawvfTop
	for i, text := range strings.Split(events, "; ") {
		word, cell, _ := strings.Cut(text, " ")
		at, _ := mines.ParsePoint(cell)
		file += fmt.Sprintf("%.1f %s (%d %d)\n", float64(i)/10, word, 16*at.X+8, 16*at.Y+8)
	}
	return file
}

func TestButtonsMakeMoves(t *testing.T) {
	const start = "lr 1,1; " // a 2, which opens nothing else
	for _, test := range []struct{ name, header, events, want string }{
		{"a cell opens where left comes up", "", "lc 0,0; lr 3,0", "open 3,0 200"},
		{"a flag goes where right goes down", "", "rc 0,0; rr 3,0", "flag 0,0 100"},
		{"the release after a chord opens nothing", "", "lc 1,1; rc 1,1; rr 1,1; lr 3,0", "chord 1,1 300"},
		{"holding right chords again", "", "rc 1,1; lc 1,1; lr 1,1; lc 1,1; lr 1,1; rr 1,1", "chord 1,1 300, chord 1,1 500"},
		{"an idle right click stays on its number", "", "rc 1,1; rr 3,0", "flag 1,1 200"},
		{"shift chords", "", "sc 1,1; lr 1,1", "chord 1,1 200"},
		{"left on a number does not chord", "", "lc 1,1; lr 1,1", "open 1,1 200"},
		{"but does with SuperClick", "SuperClick: On\n", "lc 1,1; lr 1,1", "chord 1,1 200"},
		{"unnamed buttons", "", "l 1,1; cc 1,1; r 1,1; l 1,1; m 1,1; m 1,1", "chord 1,1 300, chord 1,1 600"},
		{"marks can be switched", "Marks: on\n", "rc 0,0; rr 0,0; mt 0,0; rc 0,0; rr 0,0", "mark 0,0 100, flag 0,0 400"},
		{"nothing follows the end", "", "lc 0,0; lr 0,0; lc 3,0; lr 3,0", "open 0,0 200"},
	} {
		if got := movesOf(mustRead(t, script(test.header, start+test.events)).Game); got != "open 1,1 0, "+test.want {
			t.Errorf("%s: got %s", test.name, got)
		}
	}
}

func TestClicksOffTheBoardCountAndChangeNothing(t *testing.T) {
	// With both mines flagged, a chord on B2 would open cells.
	replay := mustRead(t, script("", "pf 0,0; pf 1,2; lr 1,1; lc -1,0; lr -1,0; rc 4,0; rr 4,0; mc 0,3; mr 0,3"))
	f := replay.Game.Figures()
	if f.Left != 2 || f.Right != 3 || f.Chords != 1 || replay.Game.View().String() != "FHHH\nH2HH\nHFHH\n" {
		t.Errorf("got %+v on\n%v", f, replay.Game.View())
	}
	if !slices.Equal(replay.Mouse.OffBoard, []int{3, 4, 5}) {
		t.Errorf("the moves off the board are %v", replay.Mouse.OffBoard)
	}
}

func TestAFlagStopsAFloodUntilAZeroIsChorded(t *testing.T) {
	const flooded = "rc 3,1; rr 3,1; lc 3,0; lr 3,0; rc 3,1; rr 3,1"
	for events, want := range map[string]string{flooded: "H100\nH21H\nHHHH\n", flooded + "; mc 3,0; mr 3,0": "H100\nH210\nHH10\n"} {
		if got := mustRead(t, script("", events)).Game.View().String(); got != want {
			t.Errorf("%s gives\n%s", events, got)
		}
	}
}

func TestModesThatAreNoOrdinaryDealSetNoRecord(t *testing.T) {
	for file, want := range map[string]string{
		sampleRMV(2, 4): "imported", sampleRMV(2, 1): "practice", sampleRMV(1, 2): "assisted",
		"Mode: UPK\n" + sampleRAWVF(): "practice", "Mode: Cheat\n" + sampleRAWVF(): "assisted",
	} {
		if got := mustRead(t, file).Game.Handicap(); got != want {
			t.Errorf("%.12q is %s, want %s", file, got, want)
		}
	}
}

func TestRAWVFReadsHoweverItWasSaved(t *testing.T) {
	clean := sampleRAWVF()
	for name, file := range map[string]string{
		"CRLF and a BOM": "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"capitals":       strings.ToUpper(clean),
		"blank lines":    strings.ReplaceAll(clean, "\n", " \n\n  "),
		"decimal commas": strings.ReplaceAll(clean, ".", ","),
		"a name in GBK":  strings.Replace(clean, privateName, "\xcd\xf5\xbc\xce", 1),
	} {
		if got := movesOf(mustRead(t, file).Game); got != sampleMoves {
			t.Errorf("%s: got %s", name, got)
		}
	}
}

func TestRefusalsGiveTheCause(t *testing.T) {
	raw := sampleRAWVF()
	for want, file := range map[string]string{
		"it is empty":                "",
		"an MBF board":               sampleMBF,
		"not a replay file":          "\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR",
		"over 8 MiB":                 raw + strings.Repeat("\n", MaxBytes),
		"over 400000 mouse events":   strings.Replace(sampleEVF(4), "\x52\x00", strings.Repeat("\x01\x00\x00\x00\x00\x00", maxEvents), 1),
		"version 3":                  "*rmv\x00\x03",
		"mode 11":                    sampleRMV(2, 11),
		"the cells that were drawn":  strings.Replace(sampleEVF(4), "\x52\x00", "\x64\x00", 1),
		"unknown code 77":            strings.Replace(sampleEVF(4), "\x52\x00", "\x4d\x00", 1),
		"by its clicks it was won":   strings.Replace(sampleRMV(1, 0), "\x10\x00\x07", "\x0f\x00\x07", 1),
		"a marathon":                 "Level: Marathon\n" + raw,
		`no line "Width:"`:           strings.Replace(raw, "Width", "Wide", 1),
		"from 1 to 100, not 101":     strings.Replace(raw, "Width: 4", "Width: 101", 1),
		"as 3, but its board has 2":  strings.Replace(raw, "Mines: 2", "Mines: 3", 1),
		"row 2 of the board":         strings.Replace(raw, "\n0000\n", "\n00000\n", 1),
		"only one game":              raw + raw,
		"gives no pixel":             strings.Replace(raw, "(30 20)", "", 1),
		`"0:20" is not a time`:       strings.Replace(raw, "0.20", "0:20", 1),
		"stop before the game does":  rawvfTop + "0 lr (24 24)\n",
		"more rows than its height":  strings.Replace(raw, "Events:", "0000", 1),
		`"-999999999" is not a time`: strings.Replace(raw, "0.20", "-999999999", 1),
		"none of its clicks opens a": script("", "rc 0,0; rr 0,0"),
		"cannot be 0 pixels":         "SquareSize: 0\n" + raw,
	} {
		if _, err := Read([]byte(file), now); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// The site refuses these as boards, which it can do only if they are not taken for replays.
func TestADamagedBoardIsNoReplay(t *testing.T) {
	for _, file := range []string{sampleMBF[:7], sampleMBF + "\r\n", sampleMBF + "a note about this board", "3x1x1\nHMH\n"} {
		if _, err := Read([]byte(file), now); !errors.Is(err, ErrUnknown) {
			t.Errorf("%q: %v", file, err)
		}
	}
}

func TestAnyGameComesBackFromRAWVF(t *testing.T) {
	layout, err := mines.ParseRows([]string{"*..*", "....", ".*.."})
	if err != nil {
		t.Fatal(err)
	}
	rapid.Check(t, func(t *rapid.T) {
		game, _ := mines.NewGame(mines.Description{}, layout)
		at := now
		play := func(kind mines.Kind, cell mines.Point) {
			at = at.Add(time.Duration(rapid.IntRange(0, 5000).Draw(t, "pause")) * time.Millisecond)
			if err := game.Play(kind, cell, at); err != nil {
				t.Fatal(err)
			}
		}
		play(mines.Flag, mines.Point{})
		play(mines.Open, mines.Point{X: 1, Y: 1})
		for _, code := range rapid.SliceOfN(rapid.IntRange(0, 47), 0, 40).Draw(t, "moves") {
			play(mines.Kind(code%4), game.Size.Point(code/4))
		}
		back, err := Read(FormatRAWVF(game), now)
		if err != nil {
			t.Fatal(err)
		}
		if !slices.Equal(back.Game.View().Cells, game.View().Cells) || back.Game.Figures() != game.Figures() || back.Game.ID != idOf(game) {
			t.Fatalf("%s came back as %s", movesOf(game), movesOf(back.Game))
		}
	})
}

func TestALongPathIsThinned(t *testing.T) {
	var file strings.Builder
	file.WriteString("Time: 10\n" + rawvfTop + "0 lr (24 24)\n")
	for i := range 10_000 {
		fmt.Fprintf(&file, "%d.%03d mv (%d -5)\n", i/1000, i%1000, i%61)
	}
	path := mustRead(t, file.String()+"10 rc (8 8)\n").Mouse.Path
	if len(path) < 300 || len(path) > 340 || path[1].Y != 0 || path[len(path)-1] != (Position{10 * time.Second, 8, 8}) {
		t.Errorf("the path has %d positions, from %v to %v", len(path), path[1], path[len(path)-1])
	}
}

func checkStorable(t *testing.T, replay Replay) {
	if _, err := mines.Decode(replay.Game.Encode()); err != nil {
		t.Fatal(err)
	}
	if mouse, err := DecodeMouse(replay.Mouse.Encode()); err != nil || !reflect.DeepEqual(mouse, replay.Mouse) {
		t.Fatalf("%v came back as %v: %v", replay.Mouse, mouse, err)
	}
	if back, err := Read(FormatRAWVF(replay.Game), now); err != nil || back.Game.ID != replay.Game.ID {
		t.Fatalf("%s did not come back from RAWVF: %v", movesOf(replay.Game), err)
	}
}

// fuzz checks that whatever is read can be stored, and written again.
func fuzz(f *testing.F, format string) {
	for name, file := range sampleFiles() {
		if strings.HasPrefix(name, format) {
			f.Add([]byte(file))
		}
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if replay, err := Read(data, now); err == nil {
			checkStorable(t, replay)
		}
	})
}

func FuzzAVF(f *testing.F)   { fuzz(f, "AVF") }
func FuzzRMV(f *testing.F)   { fuzz(f, "RMV") }
func FuzzEVF(f *testing.F)   { fuzz(f, "EVF") }
func FuzzMVF(f *testing.F)   { fuzz(f, "MVF") }
func FuzzRAWVF(f *testing.F) { fuzz(f, "RAWVF") }

func FuzzDecodeMouse(f *testing.F) {
	f.Add(Mouse{Path: []Position{{0, 5, 6}, {time.Second, 1, 9}}, OffBoard: []int{2, 7}}.Encode())
	f.Fuzz(func(t *testing.T, data []byte) {
		mouse, err := DecodeMouse(data)
		if err != nil {
			return
		}
		if again, err := DecodeMouse(mouse.Encode()); err != nil || !reflect.DeepEqual(again, mouse) {
			t.Fatalf("%v came back as %v: %v", mouse, again, err)
		}
	})
}
