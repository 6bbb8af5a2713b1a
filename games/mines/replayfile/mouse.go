package replayfile

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"time"
)

// A Mouse is what a replay file shows beyond the moves of its game.
type Mouse struct {
	Path []Position
	// OffBoard lists in order the indexes of the moves that were clicks off the board.
	OffBoard []int
}

// A Position is where the pointer was, in sixteenths of a cell from the top left.
type Position struct {
	Time time.Duration // on the game's clock
	X, Y int
}

// IsOffBoard reports whether the move with this index was a click off the board.
func (m Mouse) IsOffBoard(move int) bool {
	_, found := slices.BinarySearch(m.OffBoard, move)
	return found
}

const (
	// A path has a position about every minGap, and so takes 100 bytes a second. In
	// a long game the gaps are wider, so that there are about usualPositions at most.
	minGap         = 30 * time.Millisecond
	usualPositions = 5000
	maxPositions   = 4 * usualPositions

	// maxCoordinate is beyond the largest board.
	maxCoordinate = 1 << 11
)

// path thins out the events from the start of the clock to the last move. It keeps
// each click, and each place where the pointer came to rest.
func (r *recording) path(events []event, length time.Duration) []Position {
	gap, size := max(minGap, length/usualPositions), r.layout.Size()
	clock := func(e event) time.Duration {
		return time.Duration(e.milliseconds-events[0].milliseconds) * time.Millisecond
	}
	// A pointer that has left the board is drawn at its edge.
	scale := func(pixel int32, cells int) int {
		return min(max(int(pixel)*usualCellSize/r.cellSize, 0), cells*usualCellSize)
	}
	var path []Position
	last := Position{X: -1}
	for i, e := range events {
		at := Position{min(max(clock(e), last.Time), length), scale(e.x, size.Width), scale(e.y, size.Height)}
		// EVF puts a pointer that is anywhere off the board at this corner.
		isUnknown := int(e.x) == size.Width*r.cellSize && int(e.y) == size.Height*r.cellSize
		if isUnknown || e.action == marksSwitched || at.X == last.X && at.Y == last.Y {
			continue
		}
		rests := i+1 == len(events) || clock(events[i+1])-at.Time >= gap
		isClick := e.action != pointerMoved && len(path) < usualPositions
		if (rests || isClick || at.Time-last.Time >= gap) && len(path) < maxPositions {
			path, last = append(path, at), at
		}
	}
	return path
}

// A stored Mouse is a version byte, then signed varints: the number of positions;
// each one's milliseconds, x and y, as differences from the one before; the number
// of clicks off the board; and the differences of their indexes.
const mouseVersion = 1

var errMouseDamaged = errors.New("the mouse's path is damaged")

// Encode gives the bytes that [DecodeMouse] reads.
func (m Mouse) Encode() []byte {
	data := binary.AppendVarint([]byte{mouseVersion}, int64(len(m.Path)))
	var last Position
	for _, at := range m.Path {
		data = binary.AppendVarint(data, (at.Time - last.Time).Milliseconds())
		data = binary.AppendVarint(data, int64(at.X-last.X))
		data = binary.AppendVarint(data, int64(at.Y-last.Y))
		last = at
	}
	data = binary.AppendVarint(data, int64(len(m.OffBoard)))
	previous := 0
	for _, move := range m.OffBoard {
		data = binary.AppendVarint(data, int64(move-previous))
		previous = move
	}
	return data
}

// DecodeMouse checks everything, so the bytes may come from anywhere.
func DecodeMouse(data []byte) (m Mouse, err error) {
	if len(data) == 0 {
		return Mouse{}, errMouseDamaged
	}
	if data[0] != mouseVersion {
		return Mouse{}, fmt.Errorf("the mouse's path has format %d, which this release cannot read", data[0])
	}
	data = data[1:]
	failed := false
	// next adds the next number to a sum that must stay from least to most.
	next := func(sum, least, most int64) int64 {
		difference, n := binary.Varint(data)
		if n <= 0 || difference < least-sum || difference > most-sum {
			data, failed = nil, true
			return sum
		}
		data = data[n:]
		return sum + difference
	}
	const maxMilliseconds, maxIndex = 1 << 42, 1 << 20
	var milliseconds, x, y, move int64
	for range next(0, 0, min(maxPositions, int64(len(data)))) {
		milliseconds = next(milliseconds, milliseconds, maxMilliseconds)
		x = next(x, 0, maxCoordinate)
		y = next(y, 0, maxCoordinate)
		m.Path = append(m.Path, Position{time.Duration(milliseconds) * time.Millisecond, int(x), int(y)})
	}
	for range next(0, 0, min(maxIndex, int64(len(data)))) {
		move = next(move, move, maxIndex)
		m.OffBoard = append(m.OffBoard, int(move))
	}
	if failed || len(data) > 0 {
		return Mouse{}, errMouseDamaged
	}
	return m, nil
}
