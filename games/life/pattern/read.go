package pattern

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/big"
	"slices"

	"github.com/dustin/go-humanize"

	"github.com/cellar-games/cellar/games/internal/textfile"
	"github.com/cellar-games/cellar/games/life/anyrule"
	"github.com/cellar-games/cellar/games/life/rule"
	"github.com/cellar-games/cellar/games/life/states"
)

// Options say how [ReadAny] reads. The zero value is ready.
type Options struct {
	Limits Limits
	// Rule, if it is not nil, replaces the rule that the file names.
	Rule *anyrule.Rule
	// AllStates keeps every state of a LifeHistory file. Without it, such a file
	// opens under its two-state rule with the live cells only, as in [Read].
	AllStates bool

	// Find, if it is not nil, gives the rule files that the file does not carry.
	Find anyrule.Finder
	// Compile, if it is not nil, replaces anyrule.ParseFile for those that it does.
	Compile func(ctx context.Context, name, text string) (r anyrule.Rule, warnings []string, err error)
	// Name is the file's own name. It only names a rule file that has no @RULE line.
	Name string
}

// ReadAny reads a pattern in any format and under any rule, or a rule file alone.
// An error is a sentence for the user, and names the line where there is one.
func ReadAny(ctx context.Context, file io.Reader, options Options) (Any, error) {
	r := reader{ctx: ctx, options: options}
	return r.readFile(file)
}

// Read is [ReadAny] for the rules of package rule. It refuses other rules, MCell
// files, and a zip archive of several patterns.
func Read(ctx context.Context, file io.Reader, limits Limits) (Pattern, error) {
	return readTwoState(ctx, file, Options{Limits: limits})
}

// ReadAs is [Read] as if the file named the given rule instead of its own.
func ReadAs(ctx context.Context, file io.Reader, limits Limits, as rule.Rule) (Pattern, error) {
	return readTwoState(ctx, file, Options{Limits: limits, Rule: new(anyrule.FromTwoState(as))})
}

func readTwoState(ctx context.Context, file io.Reader, options Options) (Pattern, error) {
	r := reader{ctx: ctx, options: options, twoStateOnly: true}
	p, err := r.readFile(file)
	if err != nil {
		return Pattern{}, err
	}
	twoState, _ := p.TwoState() // the reader took no other rule
	return twoState, nil
}

// A reader holds what all formats share while one file is read.
type reader struct {
	lines
	ctx          context.Context
	options      Options
	twoStateOnly bool // the caller is Read or ReadAs
	limits       Limits

	pattern       Any
	cells         states.Builder
	ruleFiles     []ruleFile // those that the file carries
	usedFile      *ruleFile
	usedRule      anyrule.Rule // compiled from usedFile
	firstCellLine int          // in a format with no header, the line where the title ends
	history       bool         // the cells have LifeHistory's states, and only the live ones are wanted
	fromForum     bool         // the text has rule files, and was copied from a forum's page
	commentBytes  int
	settings      int
	polls         int
}

func (r *reader) readFile(file io.Reader) (Any, error) {
	r.limits = r.options.Limits.orDefaults()
	data, err := readUpTo(file, r.limits.Bytes)
	if err != nil {
		return Any{}, err
	}
	if int64(len(data)) > r.limits.Bytes {
		return Any{}, overLimit("the file is larger than the limit of %s", humanize.IBytes(uint64(r.limits.Bytes)))
	}
	size := int64(len(data))
	r.limits = r.limits.forFileOf(size)
	data, err = r.unpackIfPacked(data)
	if err != nil {
		return Any{}, err
	}
	r.limits = r.limits.forTextOf(int64(len(data)), size)
	r.rest, err = textfile.Decode(data)
	if err != nil {
		return Any{}, errors.New("the file is an image or other binary data, not a pattern")
	}
	r.pattern.Generation = new(big.Int)
	r.useRule(anyrule.FromTwoState(rule.Life))
	if err := r.readText(); err != nil {
		return Any{}, r.limits.translateError(err)
	}
	return r.pattern, nil
}

func (r *reader) readText() error {
	r.keepCodeBlock()
	if err := r.cutRuleFiles(); err != nil {
		return err
	}
	readFormat, err := r.detect()
	if len(r.ruleFiles) > 0 && (errors.Is(err, errEmpty) || errors.Is(err, errNoPattern)) {
		return r.readRuleAlone()
	}
	if err != nil {
		return err
	}
	if err := readFormat(); err != nil {
		return err
	}
	r.keepUnusedRuleFiles()
	return r.dropCellsOutsideGrid()
}

// poll returns the error that should stop a long read, if there is one.
func (r *reader) poll() error {
	const pollEvery = 256
	r.polls++
	if r.polls%pollEvery == 1 {
		if err := r.ctx.Err(); err != nil {
			return err
		}
		return r.checkCells()
	}
	return nil
}

func (r *reader) checkCells() error {
	if err := r.cells.Err(); err != nil {
		return r.errorf("%w", r.limits.translateError(err))
	}
	return nil
}

func (r *reader) warn(format string, args ...any) {
	if warning := fmt.Sprintf(format, args...); !slices.Contains(r.pattern.Warnings, warning) {
		r.pattern.Warnings = append(r.pattern.Warnings, warning)
	}
}
