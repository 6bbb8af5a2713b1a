package pattern

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/big"
	"slices"
	"strings"
	"unicode"

	"github.com/dustin/go-humanize"

	"github.com/cellar-games/cellar/games/internal/textfile"
	"github.com/cellar-games/cellar/games/life/quad"
	"github.com/cellar-games/cellar/games/life/rule"
)

// Read reads a pattern in any format. An error is a sentence for the user, and
// names the line where there is one.
func Read(ctx context.Context, file io.Reader, limits Limits) (Pattern, error) {
	return read(ctx, file, limits, nil)
}

// ReadAs is [Read] as if the file named the given rule instead of its own.
func ReadAs(ctx context.Context, file io.Reader, limits Limits, as rule.Rule) (Pattern, error) {
	return read(ctx, file, limits, &as)
}

func read(ctx context.Context, file io.Reader, limits Limits, as *rule.Rule) (Pattern, error) {
	limits = limits.orDefaults()
	if rest := largeFile(file, limits); rest != nil {
		if r := newReader(ctx, limits, as); r.readInPieces(rest, pieceSize) {
			return r.pattern, nil
		}
	}
	data, err := readUpTo(file, limits.Bytes)
	if err != nil {
		return Pattern{}, err
	}
	if int64(len(data)) > limits.Bytes {
		return Pattern{}, overLimit("the file is larger than the limit of %s", humanize.IBytes(uint64(limits.Bytes)))
	}
	limits = limits.forFileOf(int64(len(data)))
	if data, err = contentOf(data, limits); err != nil {
		return Pattern{}, err
	}
	text, err := textfile.Decode(data)
	if err != nil {
		return Pattern{}, errors.New("the file is an image or other binary data, not a pattern")
	}
	r := newReader(ctx, limits, as)
	r.rest = text
	if err := r.read(); err != nil {
		return Pattern{}, limits.explain(err)
	}
	return r.pattern, nil
}

func newReader(ctx context.Context, limits Limits, as *rule.Rule) *reader {
	r := &reader{
		ctx:     ctx,
		limits:  limits,
		pattern: Pattern{Rule: rule.Life, Generation: new(big.Int)},
		cells:   quad.Builder{Limit: limits.Nodes},
	}
	if as != nil {
		r.pattern.Rule, r.ruleFixed = *as, true
	}
	return r
}

// A reader holds what all formats share while one file is read.
type reader struct {
	lines
	pieces *pieces // what follows lines, if the file is not held whole
	ctx    context.Context
	limits Limits

	pattern    Pattern
	cells      quad.Builder
	firstCells int  // in a format with no header, the line where the title ends
	ruleFixed  bool // the caller's rule overrides the file's
	history    bool // the file's rule annotates cells with further states
	noteBytes  int
	settings   int
	polls      int
}

func (r *reader) read() error {
	r.keepCodeBlock()
	readFormat, err := r.detect()
	if err != nil {
		return err
	}
	if err := readFormat(); err != nil {
		return err
	}
	return r.dropCellsOutsideGrid()
}

// poll returns the error that should stop a long read, if there is one.
func (r *reader) poll() error {
	const pollEvery = 256
	if r.polls++; r.polls%pollEvery == 1 {
		if err := r.ctx.Err(); err != nil {
			return err
		}
	}
	if err := r.cells.Err(); err != nil {
		return r.errorf("%w", r.limits.explain(err))
	}
	return nil
}

func (r *reader) warn(format string, args ...any) {
	if warning := fmt.Sprintf(format, args...); !slices.Contains(r.pattern.Warnings, warning) {
		r.pattern.Warnings = append(r.pattern.Warnings, warning)
	}
}

// note keeps a comment.
func (r *reader) note(text string) {
	if text, ok := r.keep(text); ok {
		r.pattern.Comments = append(r.pattern.Comments, text)
	}
}

// label sets the name or the author, or keeps a comment if it is already set.
func (r *reader) label(field *string, text string) {
	if text = strings.TrimSpace(text); *field == "" {
		*field, _ = r.keep(text)
	} else {
		r.note(text)
	}
}

// keep copies words out of the file, so that they do not hold all of it in memory.
func (r *reader) keep(text string) (string, bool) {
	const overhead = 16 // of a string, so that empty comments count too
	if r.noteBytes > maxNotes {
		return "", false
	}
	if r.noteBytes += len(text) + overhead; r.noteBytes > maxNotes {
		r.warn("the comments pass the limit of %s, and the rest were left out", humanize.IBytes(maxNotes))
		return "", false
	}
	return strings.Clone(oneLine(text)), true
}

// oneLine replaces the characters that could end a comment or steer a terminal.
func oneLine(text string) string {
	return strings.TrimRight(strings.Map(func(c rune) rune {
		if c != '\t' && unicode.IsControl(c) || c == '\u2028' || c == '\u2029' {
			return ' '
		}
		return c
	}, text), " \t")
}

// noteLabelled keeps a comment, which may be "Name: …" or "Author: …".
func (r *reader) noteLabelled(text string) {
	if name, ok := cutPrefixFold(text, "Name:"); ok && r.pattern.Name == "" {
		r.label(&r.pattern.Name, name)
	} else if author, ok := cutPrefixFold(text, "Author:"); ok && r.pattern.Author == "" {
		r.label(&r.pattern.Author, author)
	} else {
		r.note(text)
	}
}

func (r *reader) countSetting() error {
	if r.settings++; r.settings > maxSettings {
		return r.errorf("%w", overLimit("the file gives its rule or its position more than %d times", maxSettings))
	}
	return nil
}

func (r *reader) setRule(text string) error {
	if err := r.countSetting(); err != nil {
		return err
	}
	r.history = rule.HasHistory(text)
	if r.ruleFixed {
		return nil
	}
	parsed, err := rule.Parse(text)
	if err != nil {
		return r.errorf("%w", err)
	}
	r.pattern.Rule = parsed
	return nil
}

func (r *reader) setGeneration(text string) error {
	generation, ok := parseInteger(strings.ReplaceAll(text, ",", ""))
	if !ok || generation.Sign() < 0 {
		return r.errorf("the generation must be a whole number from 0 up, of at most %d digits", maxDigits)
	}
	r.pattern.Generation = generation
	return nil
}

func parseInteger(text string) (*big.Int, bool) {
	if text = strings.TrimSpace(text); len(text) > maxDigits {
		return nil, false
	}
	return new(big.Int).SetString(text, 10)
}

// parsePoint reads two integers with a comma or spaces between them.
func parsePoint(text string) (quad.Point, bool) {
	text = strings.TrimSpace(text)
	between := strings.IndexByte(text, ',')
	if between < 0 {
		between = strings.IndexAny(text, " \t")
	}
	if between < 0 {
		return quad.Point{}, false
	}
	x, okX := parseInteger(text[:between])
	y, okY := parseInteger(text[between+1:])
	return quad.Point{X: x, Y: y}, okX && okY
}

// finish takes the cells gathered and moves them by the offset. A nil offset
// means that the file gives no position: on a bounded grid they go in the middle.
func (r *reader) finish(offset *quad.Point) error {
	cells, err := r.cells.Tree()
	if err != nil {
		return err
	}
	if offset == nil && r.pattern.Rule.Grid().Bounded() {
		size := cells.Bounds().Max
		corner := r.centred(size.X.Int64(), size.Y.Int64())
		offset = &corner
	}
	if offset != nil {
		cells, err = cells.Translate(r.ctx, *offset)
	}
	r.pattern.Cells = cells
	return err
}

// centred returns the corner at which Golly puts a box of this size on a bounded grid.
func (r *reader) centred(width, height int64) quad.Point {
	gridWidth, gridHeight := r.pattern.Rule.Grid().Size()
	fits := func(size, gridSize int64) bool { return size > 0 && (size <= gridSize || gridSize == 0) }
	if !fits(width, gridWidth) || !fits(height, gridHeight) {
		width, height = gridWidth, gridHeight
	}
	return quad.Pt(-(width / 2), -(height / 2))
}

func (r *reader) dropCellsOutsideGrid() error {
	grid, cells := r.pattern.Rule.Grid(), r.pattern.Cells
	if !grid.Bounded() {
		return nil
	}
	clipped, err := grid.Clip(r.ctx, cells)
	if err != nil {
		return err
	}
	if dropped := new(big.Int).Sub(cells.Population(), clipped.Population()); dropped.Sign() != 0 {
		r.warn("cells outside the grid were dropped: %v of %v", dropped, cells.Population())
	}
	r.pattern.Cells = clipped
	return nil
}
