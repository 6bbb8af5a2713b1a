package pattern

import (
	"math"
	"strings"
)

// An rleBody turns runs into cells.
//
// In a soup the next character is as good as random, so a reader that branches
// on it spends its time recovering from wrong guesses. The loop in quickly has
// no such branch: a table turns each character into masks, the same arithmetic
// then serves digits and tags alike, and cells gather in one word. All else (a
// full word, a row's end, a rare character, an error) falls to carefully, which
// could read the whole body alone.
type rleBody struct {
	*reader
	left   int64  // where each row starts
	x, y   int64  // the first cell of word
	word   uint64 // cells not yet handed to the builder
	filled uint64 // how many of them there are
	count  uint64 // the digits read so far
	ended  bool

	sawStateLetters, sawCapitalB bool
}

// An rleCode is a character's part in quickly.
type rleCode struct {
	digit, tag, alive int8  // masks: all ones or zero
	value             uint8 // of a digit
	rare              uint8 // large enough to end the loop
	_                 [3]byte
}

var twoStateCodes, historyCodes = rleCodes("b", "o"), rleCodes("b.BD", "oACE")

func rleCodes(dead, alive string) *[256]rleCode {
	var codes [256]rleCode
	for c := range codes {
		switch {
		case '1' <= c && c <= '9': // 0 is rare, and wrong at the start of a count
			codes[c] = rleCode{digit: -1, value: uint8(c - '0')}
		case strings.ContainsRune(dead, rune(c)):
			codes[c] = rleCode{tag: -1}
		case strings.ContainsRune(alive, rune(c)):
			codes[c] = rleCode{tag: -1, alive: -1}
		default:
			codes[c] = rleCode{rare: 64}
		}
	}
	return &codes
}

func (b *rleBody) startAt(x, y int64) { b.left, b.x, b.y = x, x, y }

// read reads up to the closing "!", starting with some text of the current line.
func (b *rleBody) read(first string) error {
	if err := b.readLine(first); err != nil {
		return err
	}
	for !b.ended && b.next() {
		if b.line[0] == '#' {
			_, text := splitTag(b.line)
			b.note(text)
		} else if err := b.readLine(b.line); err != nil {
			return err
		}
	}
	if !b.ended {
		b.warn("the pattern has no closing !, so it may be cut short")
	}
	return b.run(0, false)
}

func (b *rleBody) readLine(text string) error {
	for !b.ended {
		if text = text[b.quickly(text):]; text == "" {
			return nil
		}
		if err := b.carefully(text); err != nil {
			return err
		}
		text = text[1:]
	}
	if text = strings.TrimSpace(text); text != "" {
		b.note(text)
	}
	return nil
}

// quickly reads short runs while they fit in the word, and returns how far it got.
func (b *rleBody) quickly(text string) (i int) {
	codes := twoStateCodes
	if b.history {
		codes = historyCodes
	}
	word, filled, count := b.word, b.filled, b.count
	for ; i < len(text); i++ {
		code := &codes[text[i]]
		if filled+count+uint64(code.rare) >= 63 {
			break
		}
		end := filled + max(count, 1)&uint64(code.tag)
		word |= (1<<(end&63) - 1<<(filled&63)) & uint64(code.alive)
		filled = end
		count = (count*10 + uint64(code.value)) & uint64(code.digit)
	}
	b.word, b.filled, b.count = word, filled, count
	return i
}

// carefully reads the first character of text, whatever it is.
func (b *rleBody) carefully(text string) error {
	c := text[0]
	switch {
	case isSpace(c):
		return nil
	case isDigit(c):
		return b.addDigit(text)
	case c == '!':
		b.ended = true
		return nil
	}
	length := int64(max(b.count, 1))
	b.count = 0
	if c == '$' {
		return b.endRows(length)
	}
	alive, err := b.state(text)
	if err != nil {
		return err
	}
	return b.run(length, alive)
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func (b *rleBody) addDigit(text string) error {
	digit := uint64(text[0] - '0')
	if b.count > (math.MaxInt64-digit)/10 {
		return b.errorf("%w", limitError("a run count is too large: it must fit in 64 bits"))
	}
	b.count = b.count*10 + digit
	if b.count == 0 && (len(text) == 1 || !isDigit(text[1])) {
		// Golly takes it for 1, and whoever wrote it meant none, or the letter o.
		return b.errorf("a run count of 0 has no agreed meaning")
	}
	return nil
}

const wallsDropped = "the pattern has LifeHistory walls, which were dropped, so it may run differently"

// state says whether the tag at the start of text is a live cell.
func (b *rleBody) state(text string) (alive bool, err error) {
	c := text[0]
	switch {
	case c == 'b' || c == 'o':
		return c == 'o', nil
	case b.history && (c == '.' || 'A' <= c && c <= 'F'):
		if c == 'F' {
			b.warn(wallsDropped)
		}
		return c == 'A' || c == 'C' || c == 'E', nil
	case !b.history && strings.IndexByte(".ABOxy", c) >= 0:
		b.sawStateLetters = b.sawStateLetters || c == '.' || c == 'A'
		b.sawCapitalB = b.sawCapitalB || c == 'B'
		if !b.sawStateLetters || !b.sawCapitalB {
			return c != '.' && c != 'B', nil
		}
		return false, b.errorf("the cells have more than two states, but the rule has two")
	}
	return false, b.errorf("%s does not belong in the cells of an RLE pattern", firstCharacter(text))
}

const beyond64Bits = limitError("the runs add up to a position that does not fit in 64 bits")

// run hands over the word, and then a run of any length.
func (b *rleBody) run(length int64, alive bool) error {
	if b.x > math.MaxInt64-length-int64(b.filled) {
		return b.errorf("%w", beyond64Bits)
	}
	b.cells.SetBits(b.x, b.y, b.word)
	b.x += int64(b.filled)
	b.word, b.filled = 0, 0
	if alive {
		b.cells.SetRun(b.x, b.y, length)
	}
	b.x += length
	return b.poll()
}

func (b *rleBody) endRows(rows int64) error {
	if b.y > math.MaxInt64-rows {
		return b.errorf("%w", beyond64Bits)
	}
	err := b.run(0, false)
	b.x, b.y = b.left, b.y+rows
	return err
}
