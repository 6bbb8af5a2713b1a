package notation

import (
	"bufio"
	"errors"
	"io"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// A lineReader splits text at any kind of line end. It never reads past the end
// of the line it returns, so a program at the other end of a pipe gets its
// answer without having to send more.
type lineReader struct {
	text    *bufio.Reader
	number  int // of the last line returned, from 1
	last    string
	held    bool // last is to be returned again
	afterCR bool
}

func newLineReader(r io.Reader) *lineReader {
	return &lineReader{text: bufio.NewReader(transform.NewReader(r, unicode.BOMOverride(transform.Nop)))}
}

func (l *lineReader) unread() { l.held = true }

func (l *lineReader) next() (string, error) {
	if l.held {
		l.held = false
		return l.last, nil
	}
	var line strings.Builder
	for line.Len() <= maxBytes {
		char, _, err := l.text.ReadRune()
		if errors.Is(err, io.EOF) && line.Len() > 0 {
			char = '\n'
		} else if err != nil {
			return "", err
		}
		afterCR := l.afterCR
		l.afterCR = char == '\r'
		switch {
		case char == '\n' && afterCR:
		case char == '\n' || char == '\r':
			l.number++
			l.last = line.String()
			return l.last, nil
		case char == '\ufeff' || char == '\u200b': // invisible, so not a cell
		default:
			line.WriteRune(char)
		}
	}
	return "", errTooLarge
}
