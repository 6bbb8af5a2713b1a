package replayfile

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

// The files here all hold one game, written out by hand in each format.
//
//	*...   Open D3, flag A1, chord B1 with both buttons, and open A3.
//	....
//	.*..
const sampleMoves = "open 3,2 0, flag 0,0 500, chord 1,0 1250, open 0,2 2010"

var (
	now        = time.Date(2030, 6, 1, 12, 0, 0, 0, time.UTC)
	sampleDate = time.Date(2020, 3, 4, 5, 6, 7, 0, time.UTC)

	sampleEvents = []event{
		{0, 56, 40, leftDown}, {0, 56, 40, leftUp},
		{200, 30, 20, pointerMoved},
		{500, 8, 8, rightDown},
		{900, 24, 8, leftDown}, {1250, 24, 8, leftUp}, {1300, 24, 8, rightUp},
		{2000, 8, 40, leftDown}, {2010, 8, 40, leftUp},
	}
)

const privateName = "Zdenka"

// be writes a number in n bytes, high byte first.
func be[Number int | int32 | int64](n int, value Number) string {
	data := make([]byte, n)
	for i := range data {
		data[i] = byte(int64(value) >> (8 * (n - 1 - i)))
	}
	return string(data)
}

const sampleMBF = "\x04\x03\x00\x02" + "\x00\x00\x01\x02"

func sampleAVF() string {
	codes := map[action]int{pointerMoved: 1, leftDown: 3, leftUp: 21, rightDown: 9, rightUp: 17}
	file := "\x34abcd\x06\x03\x02\x00\x02" + "\x01\x01\x03\x02" + "x[1|y\x7f9" +
		"[3|W4H3M2|4.3.2020.05:06:07:4000|4.05:06:09:4010|B5T3,01]" + "\x99\x98\x97\x96\x95"
	for _, e := range sampleEvents {
		second := e.milliseconds/1000 + 1
		file += be(1, codes[e.action]) + be(1, e.x>>8) + be(1, second) + be(1, e.x) +
			be(1, e.milliseconds%1000/10) + be(1, e.y>>8) + be(1, second>>8) + be(1, e.y)
	}
	return file + be(8, 0) + "cs=0123456789abcdef\r" + privateName + "\rArbiter"
}

func sampleRMV(version, mode int) string {
	var events string
	for _, e := range sampleEvents[1:] { // the first press is not recorded
		x, y := e.x+12, e.y+56
		if version == 2 {
			x, y = e.x*2, e.y*2
		}
		events += be(1, int(e.action)) + be(3, e.milliseconds) + "\x00" + be(2, x) + be(2, y) + "\x09\x00\x00"
	}
	events += "\x10" + be(3, 2010)
	player, board := "\x00\x01\x06"+privateName, be(4, sampleDate.Unix())+sampleMBF
	properties := "\x00\x00" + be(1, mode) + "\x03"
	lengths := func(sections ...string) (text string) {
		for _, section := range sections {
			text += be(2, len(section))
		}
		return text + be(4, len(events)) + be(2, len("sum"))
	}
	if version == 1 {
		sections := []string{"3BV:5#", "Vienna", player, board, "", properties}
		return "*rmv\x00\x01size" + lengths(sections...) + strings.Join(sections, "") + events + "sum"
	}
	sections := []string{"Vienna", player, board, "", properties + "\x05\x00\x20", "\x00\x00"}
	return "*rmv\x00\x02\x01\x05size" + lengths(sections...) + strings.Join(sections, "") + events + "sum"
}

func sampleEVF(version int) string {
	const bitmap, lead = "\x80\x40", 85 // the recording starts before the clock
	file := be(1, version) + "\x80"
	if version >= 3 {
		file += "\x00"
	}
	file += "\x03\x04\x00\x02\x10\x00\x00\x00\x05"
	if version < 4 {
		file += be(3, 2010) + fmt.Sprintf("Meta\x00%s\x00\x00\x00%d\x00\x00CZ\x00", privateName, sampleDate.UnixMicro())
		if version >= 2 {
			file += "device\x00"
		}
		file += bitmap
		for _, e := range sampleEvents {
			file += be(1, int(e.action)) + be(3, e.milliseconds+lead) + be(2, e.x) + be(2, e.y)
		}
		return file + "\x00" + strings.Repeat("s", 32)
	}
	file += be(4, 2010) + "CZ" + be(8, sampleDate.UnixMicro()) + be(8, 0) + "Meta\x00" + privateName + "\x00\x00\x00" +
		"\x00\x06device" + bitmap + "\x00\x01speed\x00" + "\xc8\x00\x00\x0012345678" + "\xc9\x00\x00\x00fast\x00"
	last := event{milliseconds: -lead}
	for _, e := range sampleEvents {
		file += "\xff" + be(2, e.milliseconds-last.milliseconds) + be(1, int(e.action)) + "\x00" + be(2, e.x-last.x) + be(2, e.y-last.y)
		last = e
	}
	return file + "\x52\x00" + "\x00\x00\x03sum"
}

// sampleStates gives the buttons that are down after each event.
func sampleStates(leftBit, rightBit int) (states []int) {
	state := 0
	for _, e := range sampleEvents {
		state ^= map[action]int{leftDown: leftBit, leftUp: leftBit, rightDown: rightBit, rightUp: rightBit}[e.action]
		states = append(states, state)
	}
	return states
}

func sampleMVF(head string, release mvfRelease) string {
	const key = 1234
	file := head + strings.Repeat("\x00", release.offset-len(head)) + "\x03\x04" + be(2, 2020) + "\x05\x06\x07\x04\x01" +
		strings.Repeat("\x00", release.scoreBytes) + "\x00" + "\x04\x03\x00\x02\x01\x01\x02\x03" + "\x06" + privateName +
		be(2, key) + be(3, len(sampleEvents))
	for i, buttons := range sampleStates(4, 1) {
		e := sampleEvents[i]
		bits := int64(buttons) | int64(e.y+32)<<3 | int64(e.x+32)<<14 | e.milliseconds<<25
		if release.sampleBytes == 5 {
			bits = int64(buttons) | int64(e.y)<<3 | int64(e.x)<<12 | e.milliseconds%1000/10<<21 | e.milliseconds/1000<<28
		}
		stored := make([]byte, release.sampleBytes)
		for bit, position := range bitOrder(key, release.sampleBytes) {
			stored[position/8] |= byte(bits>>bit&1) << (position % 8)
		}
		file += string(stored)
	}
	return file
}

func sampleOldMVF(trailer string) string {
	file := sampleMBF + "\x00\x00"
	states := sampleStates(1, 4)
	for i, e := range sampleEvents[:len(sampleEvents)-1] { // the last release is not recorded
		file += be(1, e.milliseconds/1000) + be(1, e.milliseconds%1000/10) + be(1, states[i]) + be(2, e.x) + be(2, e.y) + "\x00"
	}
	return file + "\x00\x02\x01" + trailer
}

const rawvfTop = "Width: 4\nHeight: 3\nMines: 2\nBoard:\n*000\n0000\n0*00\n"

func sampleRAWVF() string {
	words := []string{pointerMoved: "mv", leftDown: "lc", leftUp: "lr", rightDown: "rc", rightUp: "rr"}
	file := "RawVF_Version: Rev5\nPlayer: " + privateName + "\nTimestamp: 2020-03-04T05:06:07\nTime: 2.01\n" + rawvfTop + "Events:\n0.000 start\n"
	for _, e := range sampleEvents {
		file += fmt.Sprintf("%.2f %s 9 9 (%d %d) (l)\nnumber1 2 2\n", float64(e.milliseconds)/1000, words[e.action], e.x, e.y)
	}
	return file
}

// sampleFiles are named by their format and, after a space, its variant.
func sampleFiles() map[string]string {
	signed := func(release string) string { return mvfSignature + strings.Repeat("\x00", 25) + release }
	paddedName := privateName + strings.Repeat(" ", 94)
	return map[string]string{
		"AVF": sampleAVF(), "RMV 1": sampleRMV(1, 0), "RMV 2": sampleRMV(2, 0),
		"EVF 0": sampleEVF(0), "EVF 2": sampleEVF(2), "EVF 3": sampleEVF(3), "EVF 4": sampleEVF(4),
		"MVF 0.97": sampleMVF(signed("5"), mvf097), "MVF 2007": sampleMVF(signed("7"), mvf2007),
		"MVF unsigned":     sampleMVF("", unsignedMVF()),
		"MVF old 0.96":     sampleOldMVF(paddedName + "\x00" + string(slices.Repeat([]byte{'s'}, 20)) + "\x00"),
		"MVF old named":    sampleOldMVF(paddedName + "0123456789"),
		"MVF old nameless": sampleOldMVF("0123456789"),
		"RAWVF":            sampleRAWVF(),
	}
}
