package life

import (
	"math/big"
	"testing"

	"github.com/cellar-games/cellar/games/life/quad"
	"github.com/cellar-games/cellar/games/life/workbench"
	"github.com/cellar-games/cellar/internal/universes"
	"github.com/cellar-games/cellar/internal/work"
)

// The two meet within one slice of a job, which no request can arrange.
func TestAStopHoldsWhenThePatternSettlesBeforeItIsHeard(t *testing.T) {
	lease := universes.New(t.Context(), nil, work.New(work.DefaultLimits())).Open("")
	defer lease.Close()
	b := &bench{Bench: workbench.New(lease), lease: lease}
	b.Job = &workbench.Job{Task: workbench.Settling, From: b.Now().Generation, Ending: true}
	end := workbench.Snapshot{Moment: b.Now().At(big.NewInt(1000)), Cells: quad.Sketch("## ##")}

	found := result{finding: workbench.Finding{Sentence: "It settles."}, reached: end, settled: true}
	if err := found.apply(t.Context(), b, 0); err != nil {
		t.Fatal(err)
	}
	if b.Job != nil || !b.Now().Equal(end.Moment) {
		t.Errorf("at generation %v, the job is %+v", b.Now().Generation, b.Job)
	}
	if finding, err := b.Reported(t.Context()); err != nil || finding == nil {
		t.Errorf("the finding is lost (%v)", err)
	}
}
