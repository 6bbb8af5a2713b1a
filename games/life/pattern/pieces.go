package pattern

import (
	"bufio"
	"bytes"
	"io"
	"io/fs"
	"unicode/utf8"

	"github.com/cellar-games/cellar/games/internal/textfile"
)

// pieceSize is how much of a large file is held at once.
const pieceSize = 256 << 10

// pieces is a file cut at line ends. Each piece overwrites the last, so what
// outlives one must be copied, as [reader.keep] does.
type pieces struct {
	*bufio.Scanner
	needsWhole bool // a piece might mean something else alone than in the file
}

// largeFile returns a second way through what is left of a file on disk, or nil
// if it is not worth reading in pieces.
func largeFile(file io.Reader, limits Limits) io.Reader {
	disk, ok := file.(interface {
		fs.File
		io.Seeker
		io.ReaderAt
	})
	size := sizeOf(file)
	if !ok || size <= 16*pieceSize || size > limits.Bytes {
		return nil
	}
	start, err := disk.Seek(0, io.SeekCurrent)
	if err != nil {
		return nil
	}
	return io.NewSectionReader(disk, start, max(size-start, 0))
}

// readInPieces reads an RLE file some lines at a time, because a soup's text is
// larger than its tree. It is only a short cut. It reports false, and leaves
// the file to the ordinary reader, if there is another encoding, a block of
// code, no header near the top, or any error or warning.
func (r *reader) readInPieces(file io.Reader, size int) bool {
	r.pieces = &pieces{Scanner: bufio.NewScanner(file)}
	r.pieces.Buffer(make([]byte, size), size)
	r.pieces.Split(wholeLines)
	if !r.nextPiece() {
		return false
	}
	for probe := r.lines; !isRLEHeader(probe.line); {
		if !probe.next() || r.bySignature(probe.line) != nil {
			return false
		}
	}
	return r.readRLE() == nil && r.pieces.Err() == nil && !r.pieces.needsWhole &&
		r.dropCellsOutsideGrid() == nil && len(r.pattern.Warnings) == 0
}

func wholeLines(data []byte, atEOF bool) (advance int, piece []byte, err error) {
	if !atEOF {
		data = data[:bytes.LastIndexByte(data, '\n')+1]
	}
	if len(data) == 0 {
		return 0, nil, nil
	}
	return len(data), data, nil
}

// nextPiece moves on to the next piece, if the file is read in pieces and has one.
func (r *reader) nextPiece() bool {
	p := r.pieces
	if p == nil || p.needsWhole || !p.Scan() {
		return false
	}
	data := p.Bytes()
	text, err := textfile.Decode(data)
	const wideText, zipArchive, endOfDOSFile = 0, 3, 0x1a
	has := func(c byte) bool { return bytes.IndexByte(data, c) >= 0 }
	p.needsWhole = err != nil || !utf8.Valid(data) || has(wideText) || has(zipArchive) || has(endOfDOSFile)
	for _, marks := range codeMarks {
		p.needsWhole = p.needsWhole || findMark(text, marks[0], false) >= 0
	}
	r.rest = text
	return true
}

// nextInFile is next for a reader that never looks back, and so can cross into another piece.
func (r *reader) nextInFile() bool {
	for !r.next() {
		if !r.nextPiece() {
			return false
		}
	}
	return true
}
