package pattern

import (
	"errors"
	"fmt"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/cellar-games/cellar/games/life/anyrule"
	"github.com/cellar-games/cellar/games/life/rule"
)

// A pattern carries its rule file in one of three ways: as it is after the cells, as a
// member of the same zip archive, or, since Golly allows nothing else in macrocell,
// in comments that start with these marks.
const (
	ruleLineMark      = "#@ " // starts a line of the rule file
	ruleContinuedMark = "#@+" // goes on with a line that was too long for Golly
)

// A ruleFile came with the pattern. It is compiled only if the pattern names it.
type ruleFile struct {
	name string
	text func() (string, error)
	line int // where it starts in the text; 0 in a zip archive
}

// sectionOf returns the first word of a line such as "@RULE Moss" in capitals, and the second.
func sectionOf(line string) (section, argument string) {
	if line[0] != '@' {
		return "", ""
	}
	section, rest := cutField(line)
	argument, _ = cutField(rest)
	return strings.ToUpper(section), argument
}

// startsWithRuleFile reports whether the first line of a text is a @RULE line.
func startsWithRuleFile(text string) bool {
	l := lines{rest: text}
	if !l.next() {
		return false
	}
	section, _ := sectionOf(l.line)
	return section == "@RULE"
}

// A ruleLayout says where the rule files lie in a text. Each place is the state of
// the lines just before it.
type ruleLayout struct {
	starts  []lines
	pattern *lines // of an RLE pattern that follows the rule files
	bare    bool   // there is a table or a tree with no @RULE line
}

func findRuleFiles(l lines) (layout ruleLayout) {
	if !strings.Contains(l.rest, "@") {
		return layout
	}
	hasTransitions := false
	for before, afterCode := l, l; l.next(); before = l {
		switch section, _ := sectionOf(l.line); {
		case section == "@RULE" && (layout.starts == nil || hasTransitions) && len(layout.starts) <= maxSettings:
			layout.starts = append(layout.starts, before)
			hasTransitions, layout.pattern = false, nil
		case section == "@TABLE" || section == "@TREE":
			layout.bare = layout.bare || layout.starts == nil
			hasTransitions = true
			layout.pattern = nil // that was an example in the rule's description
		case hasTransitions && layout.pattern == nil && isRLEHeader(l.line):
			layout.pattern = new(afterCode) // with the comments above the header
		}
		if l.line[0] != '#' {
			afterCode = l
		}
	}
	return layout
}

// cutRuleFiles moves the rule files out of the text, and leaves the pattern.
func (r *reader) cutRuleFiles() error {
	if r.twoStateOnly {
		return nil
	}
	layout := findRuleFiles(r.lines)
	if len(layout.starts) > maxSettings {
		return overLimit("the text has more than %d rule files", maxSettings)
	}
	if layout.starts == nil {
		if layout.bare {
			return r.takeNamelessRuleFile()
		}
		return nil
	}
	r.fromForum = hasForumLabel(r.lines)
	above := r.upTo(layout.starts[0])
	r.lines = above
	var end lines
	if !r.holdsPattern() {
		if err := refuseScript(above, math.MaxInt); err != nil {
			return err
		}
		if layout.pattern != nil {
			end, r.lines = *layout.pattern, *layout.pattern
		}
	}
	for i, start := range layout.starts {
		next := end
		if i+1 < len(layout.starts) {
			next = layout.starts[i+1]
		}
		r.addRuleFile(start.upTo(next))
	}
	return nil
}

// holdsPattern reports whether the text is in one of the formats.
func (r *reader) holdsPattern() bool {
	probe := reader{lines: r.lines}
	_, err := probe.detect()
	return err == nil
}

// addRuleFile notes a text that starts with a @RULE line.
func (r *reader) addRuleFile(l lines) {
	text := strings.TrimLeft(l.rest, "\n")
	l.next()
	_, name := sectionOf(l.line)
	start := strings.IndexByte(text, '@')
	margin := text[start-l.indent : start] // indentation, or the marks of a quoted e-mail
	r.ruleFiles = append(r.ruleFiles, ruleFile{name: name, line: l.number, text: func() (string, error) {
		return withoutMargin(text[start:], margin), nil
	}})
}

func withoutMargin(text, margin string) string {
	if margin == "" {
		return text
	}
	var out strings.Builder
	for line := range strings.Lines(text) {
		if strings.TrimSpace(line) == strings.TrimSpace(margin) {
			line = "\n"
		}
		out.WriteString(strings.TrimPrefix(line, margin))
	}
	return out.String()
}

// takeNamelessRuleFile takes the whole text for a rule file, unless it has a pattern.
func (r *reader) takeNamelessRuleFile() error {
	if r.holdsPattern() {
		return nil
	}
	if err := refuseScript(r.lines, math.MaxInt); err != nil {
		return err
	}
	name, isRuleFile := ruleNameOf(r.options.Name)
	if !isRuleFile {
		return errors.New("the rule file has no name: start it with a line such as @RULE Moss")
	}
	text := r.rest
	r.ruleFiles = append(r.ruleFiles, ruleFile{name: name, line: r.number + 1, text: func() (string, error) { return text, nil }})
	r.rest = ""
	return nil
}

// ruleNameOf returns the NAME of a path that ends in NAME.rule.
func ruleNameOf(file string) (name string, ok bool) {
	name = path.Base(strings.ReplaceAll(file, `\`, "/"))
	ending := path.Ext(name)
	return strings.TrimSuffix(name, ending), strings.EqualFold(ending, ".rule") && name[0] != '.'
}

// takeRuleComments notes the rule file in the comments of a macrocell file, if there is one.
func (r *reader) takeRuleComments() {
	var text strings.Builder
	first := 0
	for l := r.lines; l.next() && l.line[0] == '#'; {
		if !isRuleComment(l.line) {
			continue
		}
		if first == 0 {
			first = l.number
		} else if !strings.HasPrefix(l.line, ruleContinuedMark) {
			text.WriteByte('\n')
		}
		text.WriteString(l.untrimmed[min(len(ruleLineMark), len(l.untrimmed)):])
	}
	if startsWithRuleFile(text.String()) {
		r.addRuleFile(lines{rest: text.String() + "\n", number: first - 1})
	}
}

func isRuleComment(line string) bool {
	return strings.HasPrefix(line+" ", ruleLineMark) || strings.HasPrefix(line, ruleContinuedMark)
}

// ruleFileNamed returns nil if the pattern carries no such rule.
func (r *reader) ruleFileNamed(name string) *ruleFile {
	i := slices.IndexFunc(r.ruleFiles, func(f ruleFile) bool { return f.name == name })
	if i < 0 {
		i = slices.IndexFunc(r.ruleFiles, func(f ruleFile) bool { return strings.EqualFold(f.name, name) })
	}
	if i < 0 || name == "" {
		return nil
	}
	return &r.ruleFiles[i]
}

// compileOnce returns the file's rule. Compiling is slow, so a pattern gets one rule file.
func (r *reader) compileOnce(file *ruleFile) (_ anyrule.Rule, err error) {
	switch r.usedFile {
	case nil:
		r.usedFile = file
		r.usedRule, err = r.compile(file)
	case file:
	default:
		err = r.errorf("the pattern names two rule files")
	}
	return r.usedRule, err
}

// compile returns the file's rule. An error names the line as the user sees it.
func (r *reader) compile(file *ruleFile) (anyrule.Rule, error) {
	text, err := file.text()
	if err != nil {
		return anyrule.Rule{}, err
	}
	parse := r.options.Compile
	if parse == nil {
		parse = anyrule.ParseFile
	}
	compiled, warnings, err := parse(r.ctx, file.name, text)
	if fault, inLine := errors.AsType[*anyrule.LineError](err); inLine && r.fromForum {
		if above, isProse := cutAtProse(text, fault.Line); isProse {
			r.warn("the rule file was taken to end above line %d, where the post's words go on", file.line+fault.Line-1)
			compiled, warnings, err = parse(r.ctx, file.name, above)
		}
	}
	fault, inLine := errors.AsType[*anyrule.LineError](err)
	switch {
	case inLine && file.line > 0:
		return compiled, fmt.Errorf("line %d: %w", file.line+fault.Line-1, fault.Err)
	case err != nil && file.line == 0:
		return compiled, fmt.Errorf("in %s: %w", quote(file.name+".rule"), err)
	case err != nil:
		return compiled, err
	}
	for _, warning := range warnings {
		r.warn("in the rule %s: %s", quote(file.name), warning)
	}
	return compiled, nil
}

// compileOnGrid is [reader.compileOnce] for a rule that is named with a suffix such as ":T30,20".
func (r *reader) compileOnGrid(file *ruleFile, suffix string) (anyrule.Rule, error) {
	compiled, err := r.compileOnce(file)
	if err != nil || suffix == "" {
		return compiled, err
	}
	grid, err := rule.ParseGrid(suffix)
	if err == nil {
		compiled, err = compiled.WithGrid(grid)
	}
	if err != nil {
		return compiled, r.errorf("%w", err)
	}
	return compiled, nil
}

// readRuleAlone reads a file that has rule files and no pattern.
func (r *reader) readRuleAlone() error {
	for r.next() {
		if r.line[0] != '#' && strings.Contains(r.line, "$") {
			return r.errorf("the cells need a header such as x = 3, y = 3, rule = Moss")
		}
	}
	compiled, err := r.compile(&r.ruleFiles[0])
	if err != nil {
		return err
	}
	if len(r.ruleFiles) > 1 {
		r.warn("the file has %d rules, and only the first was opened", len(r.ruleFiles))
	}
	r.pattern.Rule, r.pattern.RuleOnly = compiled, true
	return nil
}

// keepUnusedRuleFiles keeps as comments the rule files in the text, if the pattern named none of them.
func (r *reader) keepUnusedRuleFiles() {
	if r.options.Rule != nil || r.history || r.usedFile != nil {
		return
	}
	for _, file := range r.ruleFiles {
		if file.line == 0 {
			continue
		}
		r.warn("the rule file %s was not used, because the pattern's rule is %v", quote(file.name), r.pattern.Rule)
		text, _ := file.text() // only unpacking can fail
		for l := (lines{rest: text}); l.next(); {
			r.addComment(l.line)
		}
	}
}

// writeRuleComments writes the rule file in the comments of a macrocell file.
func (w *writer) writeRuleComments() {
	for line := range strings.Lines(w.Rule.File()) {
		w.writeLongLine(ruleLineMark, ruleContinuedMark, strings.TrimSuffix(line, "\n"))
	}
}
