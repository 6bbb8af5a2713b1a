package web

import (
	"context"

	"github.com/cellar-games/cellar/games/mines/solver"
)

// solverShare is how much memory the solver is granted at a time. The first
// share is free, since no ordinary position needs a tenth of it.
const solverShare = 4 << 20

// Solve runs a job that uses the Minesweeper solver, in a slot for short work.
// A tangled position takes its memory from the server's ceiling as it goes.
func (r *Request) Solve(job func(context.Context) error) error {
	return r.Site.Work.Short.Do(r.Context(), func(ctx context.Context) error {
		var shares []func()
		defer func() {
			for _, release := range shares {
				release()
			}
		}()
		return job(solver.WithMemoryCheck(ctx, func(bytes int64) error {
			for int64(len(shares)) < bytes/solverShare {
				release, err := r.Site.Work.Memory.Reserve(solverShare)
				if err != nil {
					return err
				}
				shares = append(shares, release)
			}
			return nil
		}))
	})
}
