package replayfile

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"time"
)

// An MVF file, from Minesweeper Clone, holds samples of where the mouse is and
// which buttons are down. From version 0.97 it has a signature, and the bits of each
// sample are shuffled by a key.
const (
	mvfSignature     = "\x11\x4d"
	mvfReleaseOffset = 27
)

// A sample is the state of the mouse at one time.
type sample struct {
	milliseconds        int64
	x, y                int
	left, middle, right bool
}

// addChanges adds the events that lead from one sample to the next.
func (r *recording) addChanges(before, after sample) {
	add := func(happened bool, a action) {
		if happened {
			r.add(after.milliseconds, a, after.x, after.y)
		}
	}
	add(before.x != after.x || before.y != after.y, pointerMoved)
	add(after.left && !before.left, leftDown)
	add(after.right && !before.right, rightDown)
	add(after.middle && !before.middle, middleDown)
	add(before.left && !after.left, leftUp)
	add(before.right && !after.right, rightUp)
	add(before.middle && !after.middle, middleUp)
}

// An mvfRelease is how a release of the program lays its files out.
type mvfRelease struct {
	offset      int // where the data starts
	scoreBytes  int
	sampleBytes int
	unpack      func(bits uint64) sample // all but the buttons
}

var (
	mvf097 = mvfRelease{offset: 74, scoreBytes: 13, sampleBytes: 5, unpack: func(bits uint64) sample {
		milliseconds := 10*field(bits, 21, 7) + 1000*field(bits, 28, 10)
		return sample{milliseconds: int64(milliseconds), y: field(bits, 3, 9), x: field(bits, 12, 9)}
	}}
	mvf2007 = mvfRelease{offset: 71, scoreBytes: 3, sampleBytes: 6, unpack: func(bits uint64) sample {
		const margin = 32
		return sample{milliseconds: int64(field(bits, 25, 22)), y: field(bits, 3, 11) - margin, x: field(bits, 14, 11) - margin}
	}}
)

func field(bits uint64, first, count int) int { return int(bits >> first & (1<<count - 1)) }

func readMVF(data []byte, rec *recording) error {
	if len(data) <= mvfReleaseOffset {
		return errCutShort
	}
	switch data[mvfReleaseOffset] {
	case '5', '8':
		return mvf097.read(data, rec)
	case '6', '7':
		return mvf2007.read(data, rec)
	}
	return fmt.Errorf("it is from an unknown release of Minesweeper Clone, marked %q", data[mvfReleaseOffset])
}

// unsignedMVF is 0.97 as it is found without its header, after two zeros.
func unsignedMVF() mvfRelease {
	release := mvf097
	release.offset = 7
	return release
}

// isUnsignedMVF goes by a valid board, since many other files start with two zeros.
func isUnsignedMVF(data []byte) bool {
	in := input{data: data}
	if in.number(2) != 0 {
		return false
	}
	in = input{data: data}
	return unsignedMVF().readHeader(&in, &recording{zone: time.UTC}) == nil
}

func readUnsignedMVF(data []byte, rec *recording) error { return unsignedMVF().read(data, rec) }

func (m mvfRelease) readHeader(in *input, rec *recording) (err error) {
	const classic, cheat = 1, 4
	in.skip(m.offset)
	month, day, year := in.number(1), in.number(1), in.number(2)
	hour, minute, second := in.number(1), in.number(1), in.number(1)
	rec.started = time.Date(year, time.Month(month), max(day, 1), hour, minute, second, 0, rec.zone)
	in.skip(1) // the level
	mode := in.number(1)
	rec.practice, rec.assisted = mode != classic, mode == cheat
	in.skip(m.scoreBytes)
	rec.marks = in.number(1) != 0
	rec.layout, err = in.board(1)
	in.skip(in.number(1)) // the player
	return err
}

func (m mvfRelease) read(data []byte, rec *recording) error {
	in := input{data: data}
	if err := m.readHeader(&in, rec); err != nil {
		return err
	}
	order := bitOrder(in.number(2), m.sampleBytes)
	samples := in.take(in.number(3) * m.sampleBytes)
	if in.cut {
		return errCutShort
	}
	var before sample
	for stored := range slices.Chunk(samples, m.sampleBytes) {
		var bits uint64
		for i, position := range order {
			bits |= uint64(stored[position/8]>>(position%8)&1) << i
		}
		after := m.unpack(bits)
		after.right, after.middle, after.left = bits&1 != 0, bits&2 != 0, bits&4 != 0
		rec.addChanges(before, after)
		before = after
	}
	return nil
}

// bitOrder says where each bit of a sample is stored. The key gives eight decimal
// digits for each byte, one for each position, and the positions are sorted by their digits.
func bitOrder(key, sampleBytes int) []int {
	a, b := math.Sqrt(float64(key)), math.Sqrt(float64(key)+1000)
	c, e := math.Sqrt(a+1000), math.Sqrt(b+1000)
	values := []float64{math.Cos(c + 1000), math.Sin(math.Sqrt(b)), math.Cos(c), math.Sin(math.Sqrt(a) + 1000), math.Cos(e), math.Sin(e)}
	var digits []byte
	for _, value := range values[:sampleBytes] {
		digits = fmt.Appendf(digits, "%08.0f", math.Round(math.Abs(value)*1e8))
	}
	order := make([]int, 8*sampleBytes)
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(digits[i], digits[j]) })
	return order
}
