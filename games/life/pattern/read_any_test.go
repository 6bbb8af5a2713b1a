package pattern_test

import (
	"context"
	"errors"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/cellar-games/cellar/games/life/anyrule"
	"github.com/cellar-games/cellar/games/life/pattern"
	"github.com/cellar-games/cellar/games/life/quad"
	"github.com/cellar-games/cellar/games/life/states"
)

const (
	mossTable = "@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:rotate4\n0,1,0,0,0,2\n"
	mossRule  = "@RULE Moss\n\nAn example:\nx = 1, y = 1, rule = Moss\nB!\n" + mossTable
	mossCells = "x = 3, y = 2, rule = Moss\nA.B$2B!\n"

	forumLabel = "CODE: SELECT ALL\n"
)

func readAny(t *testing.T, text string, options pattern.Options) pattern.Any {
	t.Helper()
	p, err := pattern.ReadAny(t.Context(), strings.NewReader(text), options)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func statesAt(t *testing.T, x, y int64, drawing string) states.Cells {
	t.Helper()
	cells, err := states.Sketch(drawing).Translate(t.Context(), quad.Pt(x, y))
	if err != nil {
		t.Fatal(err)
	}
	return cells
}

func checkWarning(t *testing.T, got []string, want string) {
	t.Helper()
	if warnings := strings.Join(got, ";"); !strings.Contains(warnings, want) || want == "" && warnings != "" {
		t.Errorf("got warnings %q, want %q", warnings, want)
	}
}

// threeStates holds the same cells in every format, and with every way to carry a rule.
var threeStates = map[string]string{
	"RLE":                 "x = 3, y = 2, rule = /2/3\nA.B$\n2B!\n",
	"MCell":               "#MCell 4.20\n#GAME Generations\n#RULE /2/3\n#D Small.\n#L A.B$2\n#L B\n",
	"macrocell":           "[M2]\n#R /2/3\n1 0 0 1 0\n1 0 0 2 0\n1 2 2 0 0\n2 0 0 1 2\n2 3 0 0 0\n3 0 4 0 5\n",
	"rule after":          mossCells + "\n" + mossRule,
	"rule before":         mossRule + "\n#C Small.\n" + mossCells,
	"rule among others":   mossCells + "@RULE Fern\n@TABLE\nbad\n" + mossRule + "@RULE Oak\n",
	"rule in a macrocell": "[M2]\n#R Moss\n#@ " + strings.ReplaceAll(mossRule, "\n", "\n#@ ") + "\n1 0 0 1 0\n1 0 0 2 0\n1 2 2 0 0\n2 0 0 1 2\n2 3 0 0 0\n3 0 4 0 5\n",
}

func TestManyStatesHoweverTheyWereSaved(t *testing.T) {
	t.Parallel()
	for format, text := range threeStates {
		for name, change := range savedForms() {
			if name == "small letters" || name == "capitals" {
				continue // the case of a state's letter matters
			}
			t.Run(format+"/"+name, func(t *testing.T) {
				p := readAny(t, change(text), pattern.Options{})
				if !p.Cells.Equal(states.Sketch("1.2 22")) || p.Rule.States() != 3 || p.RuleOnly || p.Warnings != nil {
					t.Errorf("got %v under %v, with warnings %q", p.Cells, p.Rule, p.Warnings)
				}
			})
		}
	}
}

func TestReadingManyStates(t *testing.T) {
	t.Parallel()
	all := pattern.Options{AllStates: true}
	as := func(spelling string) pattern.Options {
		return pattern.Options{Rule: new(anyrule.MustParse(spelling)), AllStates: true}
	}
	folder := pattern.Options{Find: anyrule.Folder(fstest.MapFS{"Moss.rule": {Data: []byte(mossRule)}})}
	for name, c := range map[string]struct {
		text, drawing string
		x, y          int64
		options       pattern.Options
		rule, warning string
	}{
		"prefixes":              {text: "x=0,y=0,rule=/2/40\nX2pApKbo!", drawing: "oppz.1", rule: "/2/40"},
		"break after a prefix":  {text: "x=0,y=0,rule=/2/40\n2p\nA!", drawing: "pp", rule: "/2/40"},
		"marked cells":          {text: "x=0,y=0,rule=/2/3\n2x\nB2yz.x!", drawing: "112111.1", rule: "/2/3"},
		"lone prefix":           {text: "x=0,y=0,rule=/2/3\n2p.B!", drawing: "11.2", rule: "/2/3", warning: `"p" with no capital`},
		"no closing mark":       {text: "x=0,y=0,rule=/2/3\nB$x", drawing: "2 1", rule: "/2/3", warning: "cut short"},
		"history, live only":    {text: "x=0,y=0,rule=LifeHistory\nABCDE!", drawing: "1.1.1", rule: "B3/S23"},
		"history, all states":   {text: "x=0,y=0,rule=LifeHistory\nABCDEF!", options: all, drawing: "123456", rule: "LifeHistory"},
		"history as Life":       {text: "x=0,y=0,rule=LifeHistory\nABC!", options: as("Life"), drawing: "1.1", rule: "B3/S23"},
		"history as Super":      {text: "x=0,y=0,rule=LifeHistory\nABC!", options: as("LifeSuper"), drawing: "123", rule: "LifeSuper"},
		"history macrocell":     {text: "[M2]\n#R LifeHistory\n1 1 2 3 6\n2 0 0 0 1", options: all, drawing: "12 36", y: 1, rule: "LifeHistory"},
		"Super keeps its own":   {text: "x=0,y=0,rule=LifeSuper\nABpA!", drawing: "12p", rule: "LifeSuper"},
		"Life as Generations":   {text: "3o!", options: as("/2/3"), drawing: "111", rule: "/2/3"},
		"squares of both kinds": {text: "[M2]\n#R /2/3\n*$\n1 2 0 0 0\n2 2 0 0 0\n3 3 0 0 0\n4 1 4 0 0", drawing: "1.......2", x: -8, y: -7, rule: "/2/3"},
		"outside the grid":      {text: "x=4,y=1,rule=/2/3:P3,3\nBA2B!", drawing: "212", x: -1, y: -1, rule: "/2/3:P3,3", warning: "1 of 4"},
		"from a folder":         {text: mossCells, options: folder, drawing: "1.2 22", rule: "Moss"},
		"attached, on a grid":   {text: "x=1,y=1,rule=moss:T5,5\nB!\n" + mossRule, drawing: "2", rule: "Moss:T5,5"},
		"attached beats a name": {text: "x=1,y=1,rule=Seeds\nB!\n@RULE Seeds\n" + mossTable, drawing: "2", rule: "Seeds"},
		"attached and unused":   {text: "x=1,y=1\no!\n" + mossRule, drawing: "1", rule: "B3/S23", warning: "was not used"},
		"code in a description": {text: mossCells + "@RULE Moss\n[code]o![/code]\n" + mossTable, drawing: "1.2 22", rule: "Moss"},
		"two blocks of a post":  {text: "Rule:\n[code]" + mossRule + "[/code] and [code]" + mossCells + "[/code]", drawing: "1.2 22", rule: "Moss"},
		"a forum's page":        {text: forumLabel + mossRule + "\nA ship, period 4:\n" + forumLabel + mossCells, drawing: "1.2 22", rule: "Moss", warning: "above line 13"},
		"a forum's last words":  {text: forumLabel + mossCells + forumLabel + mossRule + "Top\n", drawing: "1.2 22", rule: "Moss", warning: "above line 15"},
		"zip":                   {text: zipped("a/b.rle", mossCells, "Fern.rule", "bad", "Moss.rule", mossTable), drawing: "1.2 22", rule: "Moss"},
		"zip of several":        {text: zipped("b.rle", "2o!", "a.rle", "o!"), drawing: "11", rule: "B3/S23", warning: `only the first, "b.rle"`},
		"MCell with no rule":    {text: "#MCell 4\n#L A.C", drawing: "1.1", rule: "B3/S23"},
		"MCell on a torus":      {text: "#MCell 4\n#rule /2/40\n#board 5x4\n#wrap 1\n#L 2a\n#L A", drawing: "pp", rule: "/2/40:T5,4"},
		"MCell history":         {text: "#MCell 4\n#GOLLY LifeHistory\n#L ABC", drawing: "1.1", rule: "B3/S23"},
		"MCell under our rule":  {text: "#MCell 4\n#GAME Cyclic CA\n#RULE R1/T3/C3/NM\n#L AB", options: as("/2/3"), drawing: "12", rule: "/2/3"},
	} {
		t.Run(name, func(t *testing.T) {
			p := readAny(t, c.text, c.options)
			if want := statesAt(t, c.x, c.y, c.drawing); !p.Cells.Equal(want) || p.Rule.String() != c.rule {
				t.Errorf("got %v under %v, want %v", p.Cells, p.Rule, want)
			}
			checkWarning(t, p.Warnings, c.warning)
		})
	}
}

func TestRuleFileAlone(t *testing.T) {
	t.Parallel()
	for name, text := range map[string]string{
		"as it is":      mossRule,
		"under a title": "# Found in 2020\nMy first rule\n\n" + mossRule,
		"in a post":     "Try it:\n[code]" + mossRule + "[/code]",
		"no @RULE line": mossTable,
		"in a zip":      zipped("readme.txt", "o!", "Moss.rule", mossTable),
	} {
		p := readAny(t, text, pattern.Options{Name: `C:\Rules\Moss.rule`})
		if !p.RuleOnly || !p.Cells.Empty() || p.Rule.String() != "Moss" || p.Rule.States() != 3 || p.Generation == nil {
			t.Errorf("%s: got %+v", name, p)
		}
	}
}

func TestCompileSeesOnlyTheRuleInUse(t *testing.T) {
	t.Parallel()
	var names []string
	compile := func(_ context.Context, name, _ string) (anyrule.Rule, []string, error) {
		names = append(names, name)
		return anyrule.Rule{}, nil, anyrule.ErrLimit
	}
	_, err := pattern.ReadAny(t.Context(), strings.NewReader(threeStates["rule among others"]), pattern.Options{Compile: compile})
	if !errors.Is(err, pattern.ErrLimit) || strings.Join(names, " ") != "Moss" {
		t.Errorf("got %v after compiling %q", err, names)
	}
}

var manyStateRefusals = map[string]string{
	"x=1,y=1,rule=/2/3\nA$\nC!":                  "line 3: a cell has state 3, which the rule does not have",
	"x=1,y=1,rule=/2/256\nyP!":                   "line 2: a cell has state 256",
	"x=1,y=1,rule=/2/3\nAa!":                     `line 2: "a"`,
	"x=1,y=1,rule=/2/3\n0A!":                     "line 2: a run count of 0",
	"x=1,y=1,rule=/2/3\n9223372036854775807.2A!": "line 2: the runs add up",
	"x=1,y=1,rule=/2/3\n4000000000000000000B!":   "too large",
	"x=1,y=1\nxA!":                               "line 2: a cell has state 217",
	"[M2]\n1 0 3 0 0\n#R /2/3":                   "line 2: a cell has state 3",
	"[M2]\n#R /2/256\n1 0 256 0 0":               "line 3: a cell has state 256",
	"#MCell\n#GAME Cyclic CA\n#RULE R1/T3\n#L A": `line 2: the MCell game "Cyclic CA" is not supported`,
	".2A$2A$.A!":                                 "line 1: the cells need a header that names their rule",
	"A.B$2B!\n" + mossRule:                       "line 1: the cells need a header",
	"!Rule: Moss\n!Rule: Oak\nO\n@RULE Oak\n" + mossTable + "@RULE Moss\n" + mossTable: "line 2: the pattern names two rule files",
	"#MCell\n#BOARD 5\n#L A":                           "line 2: the board",
	"#MCell\n#L A\nAA":                                 "line 3: every line",
	"#MCell\n#L 2b$A":                                  `line 2: "b" needs a capital`,
	"#MCell\n\n#RULE Marmalade\n#L A":                  "line 3: the rule",
	"x=1,y=1,rule=Fern\nA!\n" + mossRule:               `came with the pattern is "Moss"`,
	"x=1,y=1,rule=Moss:Q\nA!\n" + mossRule:             "line 1: ",
	mossCells + "\n" + mossRule + "0,1,0,0,0,7\n":      "line 14: ",
	zipped("a.rle", mossCells, "Moss.rule", "\x00"):    `in "Moss.rule"`,
	forumLabel + mossCells + mossRule + "0,1,0,a\nTop": "line 14: ",
	mossTable: "start it with a line such as @RULE",
	"import golly\ns = '''\n" + mossRule + "'''": "line 1: the file is a script",
}

func TestManyStateRefusalsNameTheLineAndTheCause(t *testing.T) {
	t.Parallel()
	for text, want := range manyStateRefusals {
		if _, err := pattern.ReadAny(t.Context(), strings.NewReader(text), pattern.Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}
