// Package library holds well-known patterns, each with a line about it.
//
// An entry's facts are fields, from which its caption is made and against which
// a test runs it. Its cells are in patterns/<slug>.rle and are read on first use.
// Cells under B3/S23 were checked against Stephen Silver's Life Lexicon where it
// has them. So are discoverers and years, by a test that names the source of the
// few that it lacks. The patterns of the other families were designed for Cellar
// or found in random soups. The words are Cellar's own.
//
// [All], [Find] and [Search] give the entries whose rules package rule can
// describe. A [Catalog] also has those of the other families, and a host's files.
package library

import (
	"context"
	"embed"
	"fmt"
	"math/big"
	"slices"
	"sync"

	"github.com/cellar-games/cellar/games/life/anyrule"
	"github.com/cellar-games/cellar/games/life/pattern"
	"github.com/cellar-games/cellar/games/life/rule"
)

//go:embed patterns/*.rle
var files embed.FS

// An Entry is one pattern of the library.
type Entry struct {
	Slug       string // its name in links, which never changes
	Name       string
	Kind       Kind
	Discoverer string // "" if unknown
	Year       int    // 0 if unknown
	About      string // a sentence or two

	// Period is the generations after which it, or its engine, repeats, having
	// moved by DX and DY cells.
	Period, DX, DY int
	// Lifespan is the generation at which a methuselah or a machine settles or vanishes.
	Lifespan int
	Vanishes bool

	apgcode string // canonical, for those that repeat exactly
	aliases string // further words to find it by
	family  string // stands in its caption for the name of its rule
	endless bool   // it grows, though its kind does not say so
	rake    bool   // it is a Puffer that leaves only spaceships
	path    string // in the host's folder, for a Hosted entry
}

// loaders parse each entry's file once.
var loaders = sync.OnceValue(func() map[string]func() pattern.Any {
	loaders := map[string]func() pattern.Any{}
	for _, e := range entriesOf(allGroups) {
		loaders[e.Slug] = sync.OnceValue(e.load)
	}
	return loaders
})

// load panics on an error, which cannot occur in a release: a test loads every entry.
func (e Entry) load() pattern.Any {
	file, err := files.Open("patterns/" + e.Slug + ".rle")
	if err != nil {
		panic(err)
	}
	defer file.Close()
	p, err := pattern.ReadAny(context.Background(), file, pattern.Options{AllStates: true})
	if err != nil {
		panic(fmt.Errorf("library: %s: %w", e.Slug, err))
	}
	p.Name = e.Name
	p.Author = e.Credit()
	p.Comments = []string{e.About}
	return p
}

// Any returns the entry's cells, with their top-left corner at the origin. A
// [Hosted] entry has none until it is read by [Catalog.Open].
func (e Entry) Any() pattern.Any {
	if e.Kind == Hosted {
		return pattern.Any{Name: e.Name, Rule: anyrule.FromTwoState(rule.Life), Generation: new(big.Int)}
	}
	p := loaders()[e.Slug]()
	p.Comments = slices.Clone(p.Comments)
	return p
}

// Pattern is [Entry.Any] for the entries of [All].
func (e Entry) Pattern() pattern.Pattern {
	p, _ := e.Any().TwoState()
	return p
}

// Grows reports whether the pattern's population has no bound.
func (e Entry) Grows() bool {
	return e.endless || slices.Contains([]Kind{Gun, Puffer, Growth, Replicator, Breeder}, e.Kind)
}

// Credit returns the discoverer and the year, as far as they are known.
func (e Entry) Credit() string {
	switch {
	case e.Year == 0:
		return e.Discoverer
	case e.Discoverer == "":
		return fmt.Sprint(e.Year)
	}
	return fmt.Sprintf("%s, %d", e.Discoverer, e.Year)
}

var (
	twoStateGroups = []Group{
		{Title: "Still lifes", Entries: stillLifes},
		{Title: "Oscillators", Entries: oscillators},
		{Title: "Spaceships", Entries: spaceships},
		{Title: "Guns", Entries: guns},
		{Title: "Puffers", Entries: puffers},
		{Title: "Methuselahs", Entries: methuselahs},
		{Title: "Showpieces", Entries: showpieces},
		{Title: "Other rules", Entries: otherRules},
	}
	allGroups = slices.Concat(twoStateGroups, []Group{
		{Title: "Many states", Entries: manyStates},
		{Title: "Other neighbourhoods", Entries: otherNeighbourhoods},
	})
)

func entriesOf(groups []Group) (entries []Entry) {
	for _, group := range groups {
		entries = append(entries, group.Entries...)
	}
	return entries
}

// All returns every entry that has a [Entry.Pattern], group by group.
func All() []Entry { return entriesOf(twoStateGroups) }

// Find returns the entry of [All] with the given slug.
func Find(slug string) (Entry, bool) { return find(twoStateGroups, slug) }

func find(groups []Group, slug string) (Entry, bool) {
	for _, group := range groups {
		for _, e := range group.Entries {
			if e.Slug == slug {
				return e, true
			}
		}
	}
	return Entry{}, false
}

// NameOf returns the name of the object with a canonical apgcode, on any grid.
func NameOf(r rule.Rule, apgcode string) (string, bool) {
	for _, e := range All() {
		if e.apgcode == apgcode && apgcode != "" && e.Pattern().Rule == r.Unbounded() {
			return e.Name, true
		}
	}
	return "", false
}
