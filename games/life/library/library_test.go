package library_test

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/cellar-games/cellar/games/life/library"
	"github.com/cellar-games/cellar/games/life/quad"
	"github.com/cellar-games/cellar/games/life/rule"
)

func TestEntriesAreComplete(t *testing.T) {
	t.Parallel()
	var catalog library.Catalog
	files, err := os.ReadDir("patterns")
	if err != nil || len(files) != len(catalog.BuiltIn()) || len(files) < 60 {
		t.Errorf("%d files for %d entries: %v", len(files), len(catalog.BuiltIn()), err)
	}
	for _, e := range catalog.BuiltIn() {
		found, _ := catalog.Find(e.Slug)
		p := e.Any()
		if found != e || !regexp.MustCompile(`^[a-z0-9-]+$`).MatchString(e.Slug) || e.About == "" || p.Name != e.Name ||
			strings.Contains(e.Caption(), p.Rule.String()) && p.Rule.Name() == "" || p.Warnings != nil || !p.Cells.Bounds().Min.Equal(quad.Pt(0, 0)) {
			t.Errorf("%s: %+v has %+v", e.Caption(), e, p)
		}
	}
}

func TestTheTwoStateFunctionsGiveOnlyWholePatterns(t *testing.T) {
	t.Parallel()
	for _, e := range (library.Catalog{}).BuiltIn() {
		_, twoState := e.Any().Rule.TwoState()
		_, found := library.Find(e.Slug)
		searched := slices.ContainsFunc(library.Search(e.Name), func(g library.Group) bool { return slices.Contains(g.Entries, e) })
		if found != twoState || searched != twoState || slices.Contains(library.All(), e) != twoState {
			t.Errorf("%s is listed wrongly", e.Slug)
		}
		if p := e.Pattern(); twoState && (p.Rule.Name() == "" || p.Name != e.Name || !p.Cells.Equal(e.Any().Cells.Occupied())) {
			t.Errorf("%s has %+v", e.Slug, p)
		}
	}
}

func TestLandmarksAreFoundFirst(t *testing.T) {
	t.Parallel()
	for query, want := range map[string]string{
		"snark": "snark", "reflector": "snark", "breeder": "gospers-breeder", "synthesis": "gun-synthesis", "traffic light": "traffic-light",
		"brian's brain": "brain-ship", "wireworld": "wireworld-clock", "langton": "langtons-ant", "bosco": "bosco", "hrot": "minibug",
		"history": "glider-trail", "wolfram": "rule-30", "map": "tooms-island", "von neumann": "construction-arm",
	} {
		if groups, _ := (library.Catalog{}).Search(query); len(groups) == 0 || groups[0].Entries[0].Slug != want {
			t.Errorf("%q finds %v", query, groups)
		}
	}
}

func TestSearch(t *testing.T) {
	t.Parallel()
	for query, want := range map[string][]string{
		"LWSS":           {"lightweight-spaceship"},
		"koks gal":       {"koks-galaxy"},
		"period 5 oscil": {"octagon-2", "fumarole"},
		"c/7":            {"loafer", "lobster", "morley-glider"},
		"1,103":          {"r-pentomino"},
		"xq4_153":        {"glider"},
		"highlife":       {"highlife-replicator", "highlife-bomber"},
		"marmalade":      nil,
	} {
		var got []string
		for _, group := range library.Search(query) {
			for _, e := range group.Entries {
				got = append(got, e.Slug)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", query, got, want)
		}
	}
	if groups := library.Search(" "); len(groups) != 8 {
		t.Errorf("an empty query gives %d groups", len(groups))
	}
}

func TestCaptions(t *testing.T) {
	t.Parallel()
	for slug, want := range map[string]string{
		"loaf":          "Still life · 7 cells",
		"glider":        "Spaceship · c/4 diagonal",
		"weekender":     "Spaceship · 2c/7",
		"sir-robin":     "Spaceship · (2,1)c/6",
		"pufferfish":    "Puffer · c/2",
		"space-rake":    "Rake · c/2",
		"acorn":         "Settles at 5,206",
		"diehard":       "Vanishes at 130",
		"seeds-moon":    "Seeds · Spaceship · c",
		"gun-synthesis": "Synthesis · 8 gliders",
		"star-wars-gun": "Star Wars · Gun · period 20",
		"tooms-island":  "MAP · Vanishes at 52",
	} {
		if e := entry(t, slug); e.Caption() != want {
			t.Errorf("%s: got %q, want %q", slug, e.Caption(), want)
		}
	}
}

func TestNameOfHeedsTheRuleButNotTheGrid(t *testing.T) {
	t.Parallel()
	if name, _ := library.NameOf(rule.MustParse("Life:T9"), "xq4_153"); name != "Glider" {
		t.Errorf("got %q", name)
	}
	if name, ok := library.NameOf(rule.MustParse("Seeds"), "xq4_153"); ok {
		t.Errorf("got %q", name)
	}
}
