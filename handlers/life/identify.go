package life

import (
	"cmp"
	"context"
	"errors"
	"math/big"
	"time"

	"github.com/cellar-games/cellar/games/life"
	"github.com/cellar-games/cellar/games/life/identify"
	"github.com/cellar-games/cellar/games/life/quad"
	"github.com/cellar-games/cellar/games/life/workbench"
	"github.com/cellar-games/cellar/handlers/web"
)

const (
	// A search holds several universes and lists of cells at once. The few that
	// need more than this start again with all that one visitor may have.
	searchMemory, searchFactor = 24 << 20, 16
	// maxCensus lines name all but the rarest objects of a large soup.
	maxCensus = 100
)

func startIdentifying(t *turn) error { return t.startSearch(workbench.Identifying) }
func startSettling(t *turn) error    { return t.startSearch(workbench.Settling) }

func (t *turn) startSearch(task workbench.Task) error {
	t.Halt()
	t.Dismiss()
	t.Job = &workbench.Job{Task: task, From: t.Now().Generation, Beat: t.h.site.Now().Unix()}
	return nil
}

func dismiss(t *turn) error {
	t.Dismiss()
	return nil
}

// investigate does a job of identifying or settling, and stores the finding.
// Its selection, or else the whole pattern, is the subject.
func (h *Handler) investigate(ctx context.Context, token string, b *bench) error {
	cells, err := b.Subject(ctx)
	if err != nil {
		return err
	}
	memory := min(searchMemory+searchFactor*cells.Bytes(), b.lease.Ceiling())
	if err := b.lease.Reserve(memory); err != nil {
		return err
	}
	// change is made only while the session still wants this search.
	report := func(change func(*bench) error) error {
		return h.update(context.WithoutCancel(ctx), token, b.lease, func(stored *bench) error {
			if stored.Job == nil || stored.Job.Task != b.Job.Task || !stored.SameSubject(b.Bench) {
				return errSuperseded
			}
			stored.Job.Beat = h.site.Now().Unix()
			return change(stored)
		})
	}

	searching, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	yield, done := b.lease.TakeTurns(searching)
	defer done()
	reported := time.Now()
	options := identify.Options{
		Threads: h.site.Work.Threads, Memory: memory,
		Progress: func(generation *big.Int) {
			if yield(); time.Since(reported) < sliceTime {
				return
			}
			if err := report(func(stored *bench) error { stored.Job.Searched = generation; return nil }); err != nil {
				stop(err)
			}
			reported = time.Now()
		},
	}
	finding, settled, err := search(searching, b, cells, options)
	if more := b.lease.Ceiling() - memory; errors.Is(err, life.ErrMemory) && more > 0 {
		if err := b.lease.Reserve(more); err != nil {
			return err
		}
		options.Memory += more
		finding, settled, err = search(searching, b, cells, options)
	}
	done()
	switch {
	case errors.Is(err, identify.ErrTooLarge):
		return web.Invalid(err)
	case err != nil && ctx.Err() == nil && !errors.Is(err, life.ErrMemory):
		return ignoreSuperseded(cmp.Or(context.Cause(searching), err))
	case err != nil:
		return err
	}
	return ignoreSuperseded(report(func(stored *bench) error {
		if stored.Job.Task, stored.Job.Target = workbench.Running, settled; settled == nil || b.Selection != nil {
			stored.Job = nil
		}
		return stored.Report(finding)
	}))
}

// errSuperseded means that the session has another job by now, or none.
var errSuperseded = errors.New("the search is no longer wanted")

func ignoreSuperseded(err error) error {
	if errors.Is(err, errSuperseded) {
		return nil
	}
	return err
}

// search returns what was found and, if the cells settle, the generation to go to.
func search(ctx context.Context, b *bench, cells quad.Tree, options identify.Options) (workbench.Finding, *big.Int, error) {
	now := b.Now()
	if b.Job.Task == workbench.Identifying {
		result, err := identify.Identify(ctx, cells, now.Rule, now.Generation, options)
		return workbench.Finding{Sentence: result.String(), Apgcode: result.Apgcode, Unknown: result.Kind == identify.Unknown}, nil, err
	}
	settlement, err := identify.Settle(ctx, cells, now.Rule, now.Generation, options)
	if err != nil {
		return workbench.Finding{}, nil, err
	}
	finding := workbench.Finding{Sentence: settlement.String()}
	for i, object := range settlement.Census {
		if i < maxCensus {
			finding.Census = append(finding.Census, workbench.Tally{Name: object.Label(), Apgcode: object.Apgcode, Count: object.Count})
		} else {
			finding.Others += object.Count
		}
	}
	if !settlement.Settled || settlement.Generation.Cmp(workbench.LastGeneration) > 0 {
		return finding, nil, nil
	}
	return finding, settlement.Generation, nil
}
