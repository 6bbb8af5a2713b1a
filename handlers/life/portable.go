package life

import (
	"context"
	"errors"
	"fmt"

	"github.com/cellar-games/cellar/games/life/anyrule"
	"github.com/cellar-games/cellar/games/life/pattern"
	"github.com/cellar-games/cellar/games/life/states"
	"github.com/cellar-games/cellar/games/life/workbench"
	"github.com/cellar-games/cellar/internal/playerdata"
	"github.com/cellar-games/cellar/internal/store"
)

// maxListedCells is where macrocell takes over from RLE, which is easier to read
// but cannot make use of a pattern's repeats.
const maxListedCells = 100_000

// PackPattern gives one of My patterns as a player's download holds it.
func (h *Handler) PackPattern(ctx context.Context, stored store.LifePattern) (playerdata.Pattern, error) {
	packed := playerdata.Pattern{Name: stored.Name, Shared: stored.Shared, Created: stored.Created.UTC(), AllStates: workbench.NeedsAnyRule(stored.Record)}
	err := h.site.Work.Short.Do(ctx, func(ctx context.Context) error {
		lease := h.runner.Open("")
		defer lease.Close()
		bench, err := workbench.LoadAny(stored.Record, lease)
		if err != nil {
			return err
		}
		p, err := bench.AnyPattern(ctx)
		if err != nil {
			return err
		}
		packed.Trails = bench.Now().HasTrails()
		format := pattern.Macrocell
		if p.Cells.Occupied().Count() <= maxListedCells {
			format = pattern.RLE
		} else if err := lease.Reserve(min(2*maxUpload, lease.Ceiling()/2)); err != nil {
			return err
		}
		text, err := pattern.MarshalAny(ctx, p, format, fileLimits)
		if errors.Is(err, pattern.ErrLimit) || len(text) > maxUpload {
			packed.Cells, err = p.Cells.MarshalBinary()
			if err != nil {
				return err
			}
			p.Cells = states.Cells{}
			text, err = pattern.MarshalAny(ctx, p, pattern.RLE, fileLimits)
		}
		packed.Text = string(text)
		return err
	})
	return packed, err
}

// UnpackPattern reads a pattern of a download as strictly as any upload. It
// returns the write that adds it to My patterns, and how many bytes that holds.
func (h *Handler) UnpackPattern(ctx context.Context, player string, packed playerdata.Pattern) (write store.Write, size int, err error) {
	err = h.site.Work.Short.Do(ctx, func(ctx context.Context) error {
		lease := h.runner.Open("")
		defer lease.Close()
		if err := lease.Reserve(min(readingFactor*int64(len(packed.Cells)), lease.Ceiling()/4)); err != nil {
			return err
		}
		options := (&ruleFinder{lease: lease}).readingOptions()
		options.AllStates = packed.AllStates
		p, err := readFile(ctx, lease, []byte(packed.Text), lease.Ceiling()/2, options)
		if err == nil && len(packed.Cells) > 0 {
			p.Cells, err = decodeCells(ctx, packed.Cells, p.Rule)
		}
		if err != nil {
			return err
		}
		bench := workbench.NewAny(lease)
		if base, isHistory := p.Rule.WithoutHistory(); isHistory && packed.Trails {
			if err := startWithTrails(ctx, bench, base); err != nil {
				return err
			}
		}
		if err := bench.OpenAny(ctx, p, ""); err != nil {
			return err
		}
		stored := store.LifePattern{Player: player, Name: packed.Name, Shared: packed.Shared, Created: packed.Created}
		blobs, bytes, err := h.extract(ctx, bench, bench.View, &stored)
		write, size = store.KeepLifePattern(stored, blobs), bytes
		return err
	})
	return write, size, err
}

// startWithTrails switches trails on under a rule. They then stay on for a pattern of its History rule.
func startWithTrails(ctx context.Context, bench *workbench.Bench, r anyrule.Rule) error {
	if err := bench.ClearAny(ctx, r); err != nil {
		return err
	}
	return bench.SetTrails(ctx, true)
}

// decodeCells reads cells in their binary form, and refuses a state that the rule lacks.
func decodeCells(ctx context.Context, data []byte, r anyrule.Rule) (states.Cells, error) {
	cells, err := states.Decode(ctx, data)
	if err != nil || cells.Depth() <= 1 {
		return cells, err
	}
	byState, err := cells.Split(ctx)
	for state := range byState {
		if int(state) >= r.States() {
			return states.Cells{}, fmt.Errorf("it has cells in a state that its rule, of %d states, lacks", r.States())
		}
	}
	return cells, err
}
