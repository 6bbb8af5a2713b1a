package notation

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/cellar-games/cellar/games/mines"
)

// The masked IDs are output of Mines, version 20230122.
var gameIDs = []struct {
	masked, plain, mines string
	threeBV              int
}{
	{"9x9:7,8,mc0d6254bc6da9d1f40490", "9x9:7,8,u24001100200082a008000", "[2,0 5,0 1,2 5,2 7,3 3,5 0,6 2,6 4,6 5,7]", 14},
	{"9x9:mc0d6254bc6da9d1f40490", "9n10a:24001100200082a008000", "[2,0 5,0 1,2 5,2 7,3 3,5 0,6 2,6 4,6 5,7]", 14},
	{"5x5:4,1,mc0d9b58", "5x5:4,1,u2200300", "[2,0 1,1 3,3 4,3]", 8},
	{"8x6:4,3,me469ead0841b", "8x6:4,3,20000100203c", "[2,0 7,2 2,4 2,5 3,5 4,5 5,5]", 2},
	{
		"21x17:14,9,m691c41308ee5968abc6e41171f99ea151ce654207c9fe505d6c83dca36a5e6fd3a20a87523c5ddcb0a032919b0",
		"21x17:14,9,u000000800000090200008000000000800000000020000000000000000000080000000002200000400000000008",
		"[3,1 10,2 13,2 20,2 17,3 15,5 15,7 13,11 13,13 17,13 19,14 20,16]", 8,
	},
}

func TestGameIDsOfMines(t *testing.T) {
	for _, vector := range gameIDs {
		for _, id := range []string{vector.masked, vector.plain} {
			board, err := ReadBoard(strings.NewReader(id))
			if err != nil {
				t.Fatalf("%s: %v", id, err)
			}
			if got := fmt.Sprint(board.Layout.Mines()); got != vector.mines || board.Layout.ThreeBV() != vector.threeBV {
				t.Errorf("%s: mines %s, 3BV %d", id, got, board.Layout.ThreeBV())
			}
			if got := FormatGameID(board.Layout, board.Start); got != vector.masked {
				t.Errorf("%s is written as %s", id, got)
			}
		}
	}
}

const (
	smallHex  = "05 05 00 04 02 00 01 01 03 03 04 03"
	smallMine = "5x5x4\nHHF10\nH?210\nHH222\nHHHMM\nHHHHH\n"
)

func TestEveryFormOfABoardReadsTheSame(t *testing.T) {
	forms := []string{
		smallHex + "\n",
		"05 05 00 04\n04\t03\n03 03\n01 01\n02 00\n",
		"050500040200010103030403\n",
		smallMine,
		"5x5:4,1,mc0d9b58\n",
		"Game ID: 5x5n4: 4, 1, mc0d9b58.\n",
		"https://example.org/puzzles/js/mines.html#5x5:4,1,mc0d9b58\n",
		"<https://example.org/mines.html#5x5%3A4%2C1%2Cmc0d9b58>\n",
	}
	files := []string{
		"\x05\x05\x00\x04\x02\x00\x01\x01\x03\x03\x04\x03",
		"5x5:4,1,mc0d\n9b58\n",
		`{"rows":["..*..",".*...",".....","...**","....."],"start":[4,1],"three_bv":8}`,
	}
	for _, form := range forms {
		for _, file := range untidy(t, form) {
			files = append(files, file)
		}
	}
	for _, file := range files {
		board, err := ReadBoard(strings.NewReader(file))
		if err != nil {
			t.Errorf("%q: %v", file, err)
		} else if got := FormatMBFHex(board.Layout); got != smallHex {
			t.Errorf("%q: read as %s", file, got)
		}
	}
}

func TestAMineFileKeepsItsProgress(t *testing.T) {
	board, err := ReadBoard(strings.NewReader(smallMine))
	if err != nil {
		t.Fatal(err)
	}
	if got := fmt.Sprint(board.Opened, board.Flagged); got != "[3,0 4,0 2,1 3,1 4,1 2,2 3,2 4,2] [2,0]" {
		t.Errorf("opened and flagged: %s", got)
	}
}

var badBoards = map[string]string{
	" \n":                                  "empty",
	"x = 3, y = 3\nbo$2bo$3o!":             "is not the start of",
	"\x05\x05\x00\x02\x01\x01":             "8 bytes long, not 6",
	"\x05\x00":                             "at least 4 bytes",
	"00 05 00 00":                          "not 0 × 5",
	"05 05 00 01 05 00":                    "5,0 is off",
	"05 05 00 02 01 01 01 01":              "1,1 is listed twice",
	"05 05 00 01 0g 01":                    `"0g" is not a byte`,
	"30x16n99#12345":                       "random seed",
	"mines.html#30x16n99%2312345":          "random seed",
	"9x9:r10,u,3a7f":                       "random seed",
	"5x5:5,1,mc0d9b58":                     "5,1, is off",
	"5x5:4,1,mc0d9b5":                      "needs 7 hex digits, not 6",
	"5x5:4,1,mc0d9b580":                    "needs 7 hex digits, not 8",
	"5x5:4,1,mc0z9b58":                     "'z' where a hex digit",
	"5x5:4,1,u2200301":                     "beyond the end",
	"5x5n5:4,1,mc0d9b58":                   "mine count of 5, but its layout has 4",
	"999x999:u00":                          "from 1 to 255",
	"5x5:u2200300\n5x5:u2200300":           "second game ID on line 2",
	"2x1x1\n1H\n":                          "a position to analyse",
	"2x1x1\n2F\n":                          "A1 shows 2",
	"2x1x1\nXF\n":                          "A1 is 'X'",
	"2x1x1\nF\n":                           "row 1 has 1 of its 2 cells",
	`{"rows":["..*",".."]}`:                "row 2 should have a width of 3",
	`{"rows":["..*"],"start":[null,0]}`:    `the "start"`,
	`{"rows":["..*"],"start":[3,0]}`:       `the "start"`,
	`{"rows":["..*"]}` + `{"rows":[".*"]}`: "one object",
}

func TestBadBoardsAreRefusedByCause(t *testing.T) {
	for file, cause := range badBoards {
		if _, err := ReadBoard(strings.NewReader(file)); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q: got %v, want %q", file, err, cause)
		}
	}
}

// checkRoundTrips writes a layout in every format and reads it back.
func checkRoundTrips(t rapid.TB, layout *mines.Layout, start *mines.Point) {
	for file, start := range map[string]*mines.Point{
		string(FormatMBF(layout)): nil, FormatMBFHex(layout): nil, FormatGameID(layout, start): start,
	} {
		board, err := ReadBoard(strings.NewReader(file))
		if err != nil || !reflect.DeepEqual(board, Board{Layout: layout, Start: start}) {
			t.Fatalf("%q did not read back: %v", file, err)
		}
	}
}

func TestWhatIsWrittenReadsBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		size := mines.Size{Width: rapid.IntRange(1, maxSide).Draw(t, "width"), Height: rapid.IntRange(1, maxSide).Draw(t, "height")}
		size.Mines = rapid.IntRange(0, size.Area()-1).Draw(t, "mines")
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		start := size.Point(random.IntN(size.Area()))
		checkRoundTrips(t, mines.RandomLayout(size, start, false, random), &start)
	})
}

func fuzzBoards(f *testing.F, parse func([]byte) (Board, error), seeds ...string) {
	for _, seed := range seeds {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		if board, err := parse(file); err == nil && board.Layout != nil {
			checkRoundTrips(t, board.Layout, board.Start)
		}
	})
}

func byLines(parse func([]string) (Board, bool, error)) func([]byte) (Board, error) {
	return func(file []byte) (Board, error) {
		board, _, err := parse(strings.Split(string(file), "\n"))
		return board, err
	}
}

func FuzzMBF(f *testing.F)      { fuzzBoards(f, parseMBF, "\x05\x05\x00\x01\x02\x00") }
func FuzzHexPaste(f *testing.F) { fuzzBoards(f, byLines(parseHexPaste), smallHex) }
func FuzzGameID(f *testing.F) {
	fuzzBoards(f, byLines(parseGameID), gameIDs[0].masked, gameIDs[1].plain, "1:u8")
}

func FuzzBoard(f *testing.F) {
	seeds := []string{smallMine, smallHex}
	for file := range badBoards {
		seeds = append(seeds, file)
	}
	fuzzBoards(f, func(file []byte) (Board, error) { return ReadBoard(bytes.NewReader(file)) }, seeds...)
}
