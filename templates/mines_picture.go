package templates

import (
	"strconv"

	"github.com/cellar-games/cellar/games/mines"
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
	Marks []minesLayer
	Odds  []cellOdds

	tiles []uint8
	notes map[int]string // what the marks say, by cell index
}

// A minesLayer is every cell that shows one sprite.
type minesLayer struct{ Sprite, Path string }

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

// Layers gives the tiles, a path for each kind on the board.
func (p *MinesPicture) Layers() []minesLayer {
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
	layers := make([]minesLayer, 0, len(paths))
	for kind, path := range paths {
		if len(path.data) > 0 {
			layers = append(layers, minesLayer{tiles[kind].sprite, string(path.data)})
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
