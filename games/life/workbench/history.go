package workbench

import (
	"context"
	"fmt"
	"math/big"
	"slices"
	"time"

	"github.com/cellar-games/cellar/games/life/quad"
	"github.com/cellar-games/cellar/games/life/rule"
	"github.com/cellar-games/cellar/games/life/view"
)

const (
	// UndoDepth changes can always be undone, unless they pass MaxHistoryBytes.
	UndoDepth = 100
	// foldBatch further changes gather before the oldest are folded into one.
	foldBatch = 28
	// MaxHistoryBytes bounds the blobs that are kept for the sake of undo.
	MaxHistoryBytes = 32 << 20
)

// The kinds of change. Their numbers are stored.
type kind int

const (
	edited kind = iota // Flips are inverted, and the rule may change
	opened             // the cells become Base with Flips inverted
	ran                // the generation moves; Base, if SavedAt is set, is a checkpoint on the way
)

// A change is one entry of the history.
type change struct {
	Kind  kind   `json:"k,omitempty"`
	Label string `json:"l,omitempty"` // what Undo calls it

	Base       Blob       `json:"base,omitzero"`
	Flips      Blob       `json:"f,omitzero"`
	Rule       *rule.Rule `json:"rule,omitempty"`
	Generation *big.Int   `json:"g,omitempty"`

	Title Title   `json:"title,omitzero"`
	Line  string  `json:"line,omitempty"`  // on a folded change, the line that it carries on
	Start *change `json:"start,omitempty"` // on a folded change, where Reset leads

	Furthest *big.Int      `json:"furthest,omitempty"` // where a run had got to before going back
	SavedAt  *big.Int      `json:"saved,omitempty"`
	Cost     time.Duration `json:"cost,omitempty"` // of replaying a run from its checkpoint or its beginning

	// Undo and redo each exchange these with the state's own.
	OtherView      *view.Viewport `json:"view,omitempty"`
	OtherSelection *quad.Rect     `json:"selection,omitempty"`
}

// moment returns the moment after change i, which must be done.
func (b *Bench) moment(i int) Moment {
	for next := len(b.trail); next <= i; next++ {
		var m Moment
		if next > 0 {
			m = b.trail[next-1]
		}
		b.trail = append(b.trail, b.History[next].after(m))
	}
	return b.trail[i]
}

func (c change) after(m Moment) Moment {
	if c.Kind == ran {
		return m.At(c.Generation)
	}
	if c.Kind == opened {
		m = Moment{Generation: c.Generation}
	}
	var ruleName string
	if c.Rule != nil {
		m.Rule, ruleName = *c.Rule, c.Rule.String()
	}
	if c.Line != "" {
		m.Line = c.Line
		return m
	}
	m.Line = digest(fmt.Appendf(nil, "%s %v %s %s %x %s %x",
		m.Line, m.Generation, ruleName, c.Base.Hash, c.Base.Inline, c.Flips.Hash, c.Flips.Inline))
	return m
}

// cellsAfter follows the recipe up to change i, from the nearest point that the
// host remembers or that is stored whole.
func (b *Bench) cellsAfter(ctx context.Context, i int) (quad.Tree, error) {
	want, c := b.moment(i), b.History[i]
	if known, ok := b.host.Recall(want); ok && known.Equal(want) {
		return known.Cells, nil
	}
	if c.Kind == ran {
		from, err := b.nearest(ctx, i, want.Generation)
		if err != nil || from.Equal(want) {
			return from.Cells, err
		}
		reached, err := b.host.Replay(ctx, from, want.Generation)
		return reached.Cells, err
	}

	var cells quad.Tree
	var err error
	if c.Kind == opened {
		cells, err = b.getCells(ctx, c.Base)
	} else {
		cells, err = b.cellsAfter(ctx, i-1)
	}
	if err != nil {
		return quad.Tree{}, err
	}
	if cells, err = b.flip(ctx, cells, c.Flips); err != nil {
		return quad.Tree{}, err
	}
	b.host.Remember(Snapshot{want, cells})
	return cells, nil
}

func (b *Bench) flip(ctx context.Context, cells quad.Tree, flips Blob) (quad.Tree, error) {
	flipped, err := b.getCells(ctx, flips)
	if err != nil {
		return quad.Tree{}, err
	}
	return cells.Xor(ctx, flipped)
}

// nearest returns the latest snapshot of run i, up to a generation, that can be
// had without running it.
func (b *Bench) nearest(ctx context.Context, i int, generation *big.Int) (Snapshot, error) {
	run, from := b.History[i], b.moment(i-1)
	saved := run.SavedAt != nil && run.SavedAt.Cmp(generation) <= 0
	if saved {
		from.Generation = run.SavedAt
	}
	if known, ok := b.host.Recall(from.At(generation)); ok && known.Generation.Cmp(from.Generation) >= 0 {
		return known, nil
	}
	if !saved {
		cells, err := b.cellsAfter(ctx, i-1)
		return Snapshot{from, cells}, err
	}
	cells, err := b.getCells(ctx, run.Base)
	if err == nil {
		b.host.Remember(Snapshot{from, cells})
	}
	return Snapshot{from, cells}, err
}

// push adds a change, after which nothing can be redone.
func (b *Bench) push(c change) {
	if b.rewound() {
		b.Done--
	}
	b.History = append(b.History[:b.Done], c)
	b.trail = b.trail[:min(len(b.trail), b.Done)]
	b.Done++
}

// rewound reports whether the latest change is a run that is back at its beginning.
func (b *Bench) rewound() bool {
	last := b.Done - 1
	return b.History[last].Kind == ran && b.moment(last).Equal(b.moment(last-1))
}

// UndoLabel names the change that Undo would take back, or is "" if there is none.
func (b *Bench) UndoLabel() string {
	last := b.Done - 1
	if b.rewound() {
		last--
	}
	if last == 0 {
		return ""
	}
	return b.History[last].Label
}

// RedoLabel names the change that Redo would make, or is "" if there is none.
func (b *Bench) RedoLabel() string {
	if b.Done == len(b.History) {
		return ""
	}
	return b.History[b.Done].Label
}

// Undo takes back the latest change.
func (b *Bench) Undo(ctx context.Context) error {
	if b.UndoLabel() == "" {
		return Refusal("there is nothing to undo")
	}
	if b.rewound() {
		b.Done--
		b.History, b.trail = slices.Delete(b.History, b.Done, b.Done+1), nil
	}
	b.Done--
	return b.cross(ctx, &b.History[b.Done])
}

// Redo makes again the change that was last undone.
func (b *Bench) Redo(ctx context.Context) error {
	if b.RedoLabel() == "" {
		return Refusal("there is nothing to redo")
	}
	b.Done++
	return b.cross(ctx, &b.History[b.Done-1])
}

// cross brings the rest of the state along as a change is undone or redone.
func (b *Bench) cross(ctx context.Context, c *change) error {
	b.Halt()
	b.Finding = Blob{}
	if c.Kind != ran {
		b.Selection, c.OtherSelection = c.OtherSelection, b.Selection
	}
	if c.Kind == opened {
		b.Game++
		b.Plot = Plot{}
		if other := c.OtherView; other != nil {
			b.View, *other = other.Resize(b.View.Size()), b.View
		}
	}
	cells, err := b.Cells(ctx)
	if err != nil {
		return err
	}
	b.Plot.endAt(b.Now().Generation, cells)
	if c.Kind == ran {
		b.Reveal(cells)
	}
	return nil
}

// origin returns the latest change, up to i, that replaced the whole pattern.
func (b *Bench) origin(i int) int {
	for b.History[i].Kind != opened {
		i--
	}
	return i
}

// start returns the last change before the pattern at change i first ran.
func (b *Bench) start(i int) int {
	start := b.origin(i)
	for start < i && b.History[start+1].Kind != ran {
		start++
	}
	return start
}

// flatten returns one change with the effect of all those up to i. If the
// pattern has only been edited, it shares the opened pattern's blob.
func (b *Bench) flatten(ctx context.Context, i int) (change, error) {
	origin, at := b.History[b.origin(i)], b.moment(i)
	flat := change{Kind: opened, Line: at.Line, Rule: &at.Rule, Generation: at.Generation, Title: b.titleAfter(i)}
	if b.origin(i) == i {
		flat.Base, flat.Flips = origin.Base, origin.Flips
		return flat, nil
	}
	cells, err := b.cellsAfter(ctx, i)
	if err != nil {
		return change{}, err
	}
	if b.start(i) < i || origin.Base.Hash == "" {
		flat.Base, err = b.putCells(cells)
		return flat, err
	}
	flips, err := b.flip(ctx, cells, origin.Base)
	if err != nil {
		return change{}, err
	}
	flat.Base = origin.Base
	flat.Flips, err = b.putCells(flips)
	return flat, err
}

// editedBy reports whether the pattern at change i was edited since it was opened.
func (b *Bench) editedBy(i int) bool {
	return slices.ContainsFunc(b.History[b.origin(i):i+1], func(c change) bool { return c.Kind == edited })
}

// trim keeps the history within its limits by folding the oldest changes into one.
func (b *Bench) trim(ctx context.Context) error {
	if b.Done > UndoDepth+foldBatch {
		if err := b.fold(ctx, b.Done-1-UndoDepth); err != nil {
			return err
		}
	}
	for b.Done > 2 && b.blobBytes() > MaxHistoryBytes {
		if err := b.fold(ctx, (b.Done-1)/2); err != nil {
			return err
		}
	}
	return nil
}

func (b *Bench) fold(ctx context.Context, upTo int) error {
	flat, err := b.flatten(ctx, upTo)
	if err != nil {
		return err
	}
	flat.Start = b.History[b.origin(upTo)].Start
	if start := b.start(upTo); flat.Start == nil && start < upTo {
		kept, err := b.flatten(ctx, start)
		if err != nil {
			return err
		}
		flat.Start = &kept
	}
	b.History = slices.Replace(b.History, 0, upTo+1, flat)
	b.Done -= upTo
	b.trail = nil
	return nil
}

func (b *Bench) blobBytes() int {
	total := 0
	for _, size := range b.Blobs() {
		total += size
	}
	return total
}
