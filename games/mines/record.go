package mines

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"time"
)

// A stored game is a version byte, then unsigned varints and length-prefixed
// text: the description; the start in Unix milliseconds; whether it was ever
// paused; when the present pause began, or 0; the layout as a bitmap, empty if no
// mines are laid; and the moves. A move is its cell's index times eight plus its
// kind, then the milliseconds since the move before.
//
// Version 1 has nothing on pauses, and multiplies a cell's index by four.
const (
	recordVersion = 2

	kindsPerCell, kindsPerCellInVersion1 = 8, 4
)

var errDamaged = errors.New("the stored game is damaged")

// Encode gives the game as the bytes that [Decode] reads.
func (g *Game) Encode() []byte {
	data := append(make([]byte, 0, 64+g.Size.Area()/8+4*len(g.moves)), recordVersion)
	number := func(n int64) { data = binary.AppendUvarint(data, uint64(n)) }
	text := func(s string) { number(int64(len(s))); data = append(data, s...) }

	text(g.ID)
	text(g.Grade)
	text(g.Day)
	start := 0
	if g.Start != nil {
		start = 1 + g.Size.Index(*g.Start)
	}
	for _, n := range []int{g.Size.Width, g.Size.Height, g.Size.Mines, int(g.Mode), int(g.Origin), start} {
		number(int64(n))
	}
	number(oneIf(g.Assisted))
	number(millisecondsOf(g.started))
	number(oneIf(g.WasPaused))
	number(millisecondsOf(g.pausedAt))
	text(g.layout.bitmap())
	number(int64(len(g.moves)))
	var previous time.Duration
	for _, move := range g.moves {
		number(int64(kindsPerCell*g.Size.Index(move.At) + int(move.Kind)))
		number((move.Time - previous).Milliseconds())
		previous = move.Time
	}
	return data
}

func oneIf(set bool) int64 {
	if set {
		return 1
	}
	return 0
}

// millisecondsOf gives Unix milliseconds, or 0 for the zero time.
func millisecondsOf(t time.Time) int64 {
	if t.IsZero() {
		return 0
	}
	return t.UnixMilli()
}

func (l *Layout) bitmap() string {
	if l == nil {
		return ""
	}
	bits := make([]byte, (len(l.mined)+7)/8)
	for i, mined := range l.mined {
		if mined {
			bits[i/8] |= 1 << (i % 8)
		}
	}
	return string(bits)
}

// Decode rebuilds a game by replaying its record. It checks everything, so the
// bytes may come from anywhere.
func Decode(data []byte) (*Game, error) {
	if len(data) == 0 {
		return nil, errDamaged
	}
	version := data[0]
	if version < 1 || version > recordVersion {
		return nil, fmt.Errorf("the stored game has format %d, which this release cannot read", version)
	}
	in := recordReader{data: data[1:]}
	description := Description{ID: in.text(), Grade: in.text(), Day: in.text()}
	size := Size{in.upTo(MaxSide), in.upTo(MaxSide), in.upTo(MaxSide * MaxSide)}
	if size.Check() != nil {
		return nil, errDamaged
	}
	description.Size = size
	description.Mode, description.Origin = Mode(in.upTo(len(modeNames)-1)), Origin(in.upTo(len(originNames)-1))
	if start := in.upTo(size.Area()); start > 0 {
		description.Start = new(size.Point(start - 1))
	}
	description.Assisted = in.upTo(1) == 1

	game := &Game{Description: description, board: board{view: NewView(size)}}
	game.started = in.time()
	kinds := kindsPerCellInVersion1
	if version >= 2 {
		kinds = kindsPerCell
		game.WasPaused = in.upTo(1) == 1
		game.pausedAt = in.time()
	}
	game.layout = in.layout(size)
	if !in.replay(game, kinds) || in.failed || len(in.data) > 0 || game.layout == nil && game.Origin != Dealt {
		return nil, errDamaged
	}
	return game, nil
}

// A recordReader gives zeros once it has failed, so one check at the end will do.
type recordReader struct {
	data   []byte
	failed bool
}

func (r *recordReader) number(most int64) int64 {
	value, n := binary.Uvarint(r.data)
	if n <= 0 || value > uint64(most) {
		r.data, r.failed = nil, true
		return 0
	}
	r.data = r.data[n:]
	return int64(value)
}

func (r *recordReader) upTo(most int) int { return int(r.number(int64(most))) }

func (r *recordReader) time() time.Time {
	if milliseconds := r.number(math.MaxInt64); milliseconds > 0 {
		return time.UnixMilli(milliseconds)
	}
	return time.Time{}
}

func (r *recordReader) text() string {
	length := r.upTo(len(r.data))
	if length > len(r.data) {
		r.data, r.failed = nil, true
		return ""
	}
	text := string(r.data[:length])
	r.data = r.data[length:]
	return text
}

func (r *recordReader) layout(size Size) *Layout {
	bits := r.text()
	if len(bits) != (size.Area()+7)/8 {
		r.failed = r.failed || bits != ""
		return nil
	}
	layout, placed := emptyLayout(size), 0
	for i := range layout.mined {
		if bits[i/8]&(1<<(i%8)) != 0 {
			layout.place(size.Point(i))
			placed++
		}
	}
	r.failed = r.failed || placed != size.Mines
	return layout
}

func (r *recordReader) replay(game *Game, kinds int) bool {
	count := r.upTo(min(maxMoves, len(r.data)))
	game.moves = make([]Move, 0, count+1)
	var move Move
	for range count {
		code := r.upTo(kinds*game.Size.Area() - 1)
		pause := r.number((math.MaxInt64 - move.Time).Milliseconds())
		move = Move{Kind(code % kinds), game.Size.Point(code / kinds), move.Time + time.Duration(pause)*time.Millisecond}
		if r.failed || int(move.Kind) >= len(kindNames) || game.State().Over() || game.checkMove(move) != nil {
			return false
		}
		game.record(move)
	}
	return true
}
