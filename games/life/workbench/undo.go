package workbench

import (
	"context"
	"slices"
)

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

// CanReset reports whether the pattern has run since it was opened.
func (b *Bench) CanReset() bool {
	last := b.Done - 1
	if b.rewound() {
		last--
	}
	return b.start(last) < last || b.History[b.origin(last)].Start != nil
}

// Reset returns to the pattern as it was before it first ran.
func (b *Bench) Reset(ctx context.Context) error {
	b.Halt()
	if !b.CanReset() {
		return nil
	}
	start := b.History[b.origin(b.Done-1)].Start
	if start == nil {
		flat, err := b.flatten(ctx, b.start(b.Done-1))
		if err != nil {
			return err
		}
		start = &flat
	}
	cells, err := b.replace(ctx, "reset", *start)
	b.Reveal(cells)
	return err
}
