package templates

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/games/mines/solver"
)

// A tile is one way a cell can look. Its code is a character of
// [MinesPicture.Codes], its sprite a pattern in sprites.html.
type tile struct {
	code           byte
	sprite, spoken string
}

// The first twelve are in the order of [mines.Cell].
var tiles = [...]tile{
	{'0', "0", "blank"}, {'1', "1", "1"}, {'2', "2", "2"}, {'3', "3", "3"}, {'4', "4", "4"},
	{'5', "5", "5"}, {'6', "6", "6"}, {'7', "7", "7"}, {'8', "8", "8"},
	{'H', "covered", "covered"}, {'F', "flag", "flagged"}, {'Q', "question", "question mark"},
	{'M', "mine", "mine"}, {'X', "hit", "exploded mine"}, {'W', "wrong", "wrong flag"},
}

const (
	mineTile = uint8(mines.Questioned) + 1 + iota
	hitTile
	wrongFlagTile
)

// A MinesPicture is a board, ready to draw.
//
// Each kind of tile is one path, stroked a cell wide with that tile's pattern,
// so a board of any size is a dozen elements. Marks are further paths on top.
type MinesPicture struct {
	mines.Size
	Marks []MinesLayer
	Odds  []MinesOdds

	tiles []uint8
	notes map[int]string // what the marks say, by cell index
}

// A MinesLayer is every cell that shows one sprite.
type MinesLayer struct{ Sprite, Path string }

// MinesOdds is a percentage on a cell, under a small sprite if Badge names one.
type MinesOdds struct {
	X, Y, Percent int
	Badge         string
}

// PictureOfView draws what a player knows.
func PictureOfView(view mines.View) *MinesPicture {
	picture := &MinesPicture{Size: view.Size, tiles: make([]uint8, len(view.Cells))}
	for i, cell := range view.Cells {
		picture.tiles[i] = uint8(cell)
	}
	return picture
}

// PictureOfGame draws a game. The layout is read only once the game is over.
func PictureOfGame(game *mines.Game) *MinesPicture {
	picture := PictureOfView(game.View())
	if game.State() == mines.Ready && game.Start != nil {
		picture.Mark("start", "start here", *game.Start)
	}
	if !game.State().Over() {
		return picture
	}
	for i, cell := range game.View().Cells {
		switch p := game.Size.Point(i); {
		case !game.Layout().IsMine(p):
			if cell == mines.Flagged {
				picture.tiles[i] = wrongFlagTile
			}
		case game.IsHit(p):
			picture.tiles[i] = hitTile
		case game.State() == mines.Won || cell == mines.Flagged:
			picture.tiles[i] = uint8(mines.Flagged)
		default:
			picture.tiles[i] = mineTile
		}
	}
	return picture
}

// Mark puts a sprite over cells, and adds a note to their spoken labels.
func (p *MinesPicture) Mark(sprite, note string, cells ...mines.Point) {
	if len(cells) == 0 {
		return
	}
	var path runPath
	for _, cell := range cells {
		path.add(cell.X, cell.Y, 1)
		p.note(cell, note)
	}
	p.Marks = append(p.Marks, MinesLayer{sprite, string(path.data)})
}

// Cover is [MinesPicture.Mark] for a sprite that hides the tile. A flag keeps a
// badge, since its cell will not open, and an exploded mine stays in sight.
func (p *MinesPicture) Cover(sprite, note string, cells ...mines.Point) {
	p.Mark(sprite, note, cells...)
	var flags, hits []mines.Point
	for _, cell := range cells {
		switch p.tiles[p.Index(cell)] {
		case uint8(mines.Flagged), wrongFlagTile:
			flags = append(flags, cell)
		case hitTile:
			hits = append(hits, cell)
		}
	}
	p.Mark("flag-badge", "", flags...)
	p.Mark("hit", "", hits...)
	p.Mark("outline", "", hits...)
}

func (p *MinesPicture) note(cell mines.Point, note string) {
	if p.notes == nil {
		p.notes = map[int]string{}
	}
	if note != "" {
		p.notes[p.Index(cell)] = note
	}
}

// fewOutlying is how many cells away from the numbers may each show their odds.
// They all have the same, so more than this only hides the border.
const fewOutlying = 30

// ShowOdds prints the odds of a view's covered cells. If it leaves out the cells
// that touch no number, it returns the odds that they share, as text.
func (p *MinesPicture) ShowOdds(view mines.View, analysis *solver.Analysis) (elsewhere string) {
	var shown, outlying []mines.Point
	for cell := range view.Points() {
		switch {
		case view.At(cell).IsOpen():
		case touchesNumber(view, cell):
			shown = append(shown, cell)
		default:
			outlying = append(outlying, cell)
		}
	}
	if len(outlying) > fewOutlying {
		elsewhere = strconv.Itoa(Percent(analysis.Odds(outlying[0]))) + "%"
	} else {
		shown = append(shown, outlying...)
	}

	var safe []mines.Point
	var quarters [4][]mines.Point
	for _, cell := range shown {
		tile, percent := p.tiles[p.Index(cell)], Percent(analysis.Odds(cell))
		flagged := tile == uint8(mines.Flagged)
		switch {
		case tile == hitTile || tile == wrongFlagTile || flagged && percent == 100:
		case percent == 0:
			safe = append(safe, cell)
		default:
			odds := MinesOdds{X: cell.X, Y: cell.Y, Percent: percent}
			if flagged || tile == mineTile {
				odds.Badge = tiles[tile].sprite
			}
			p.Odds = append(p.Odds, odds)
			p.note(cell, fmt.Sprintf("%d%% risk", percent))
			quarters[min(percent/25, 3)] = append(quarters[min(percent/25, 3)], cell)
		}
	}
	p.Cover("safe", "provably safe", safe...)
	for quarter, cells := range quarters {
		p.Mark("risk-"+strconv.Itoa(quarter), "", cells...)
	}
	return elsewhere
}

func touchesNumber(view mines.View, cell mines.Point) bool {
	return slices.ContainsFunc(slices.Collect(view.Neighbours(cell)), func(p mines.Point) bool { return view.At(p).IsOpen() })
}

// Percent rounds odds, keeping 0 and 100 for what is certain.
func Percent(odds float64) int {
	if odds == 0 || odds == 1 {
		return int(100 * odds)
	}
	return min(max(int(math.Round(100*odds)), 1), 99)
}

// Layers gives the tiles, a path for each kind on the board.
func (p *MinesPicture) Layers() []MinesLayer {
	var paths [len(tiles)]runPath
	for y := range p.Height {
		row := p.tiles[y*p.Width:][:p.Width]
		for start, end := 0, 0; start < len(row); start = end {
			for end < len(row) && row[end] == row[start] {
				end++
			}
			paths[row[start]].add(start, y, end-start)
		}
	}
	layers := make([]MinesLayer, 0, len(paths))
	for kind, path := range paths {
		if len(path.data) > 0 {
			layers = append(layers, MinesLayer{tiles[kind].sprite, string(path.data)})
		}
	}
	return layers
}

// A runPath is SVG path data for horizontal runs of cells. Each move is relative
// to the end of the last run, which keeps the numbers short and repetitive.
type runPath struct {
	data []byte
	x, y int
}

func (r *runPath) add(x, y, length int) {
	if r.data == nil {
		r.data = make([]byte, 0, 256)
	}
	r.number('m', x-r.x)
	r.number(' ', y-r.y)
	r.number('h', length)
	r.x, r.y = x+length, y
}

func (r *runPath) number(before byte, n int) {
	if 0 <= n && n <= 9 { // most are, and a click draws hundreds
		r.data = append(r.data, before, '0'+byte(n))
		return
	}
	r.data = strconv.AppendInt(append(r.data, before), int64(n), 10)
}

// Codes gives a character for each cell, from which the script relabels the
// buttons. Swapping 10,000 buttons would stall the browser.
func (p *MinesPicture) Codes() string {
	codes := make([]byte, len(p.tiles))
	for i, kind := range p.tiles {
		codes[i] = tiles[kind].code
	}
	return string(codes)
}

// Words is JSON from each code to what a screen reader says for it.
func (*MinesPicture) Words() (string, error) {
	words := map[string]string{}
	for _, tile := range tiles {
		words[string(tile.code)] = tile.spoken
	}
	text, err := json.Marshal(words)
	return string(text), err
}

// Notes is JSON from cell indexes to what their marks say, or "".
func (p *MinesPicture) Notes() (string, error) {
	if len(p.notes) == 0 {
		return "", nil
	}
	text, err := json.Marshal(p.notes)
	return string(text), err
}

// Label is what a screen reader says for a cell: "C4, covered, 25% risk".
func (p *MinesPicture) Label(cell mines.Point) string {
	label := cell.Name() + ", " + tiles[p.tiles[p.Index(cell)]].spoken
	if note := p.notes[p.Index(cell)]; note != "" {
		label += ", " + note
	}
	return label
}
