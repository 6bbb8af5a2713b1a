package life

import (
	"testing"
	"time"

	"github.com/cellar-games/cellar/games/life/workbench"
)

func TestALateFrameTakesInTheGenerationsMissed(t *testing.T) {
	t.Parallel()
	const eightASecond = workbench.Speed(-1)
	var p pacer
	now := clockStart
	for _, frame := range []struct {
		after       time.Duration
		generations int64
	}{{0, 1}, {125 * time.Millisecond, 1}, {400 * time.Millisecond, 3}, {100 * time.Millisecond, 1}, {time.Hour, 4}} {
		now = now.Add(frame.after)
		if p.untilDue(eightASecond, now) > 0 {
			t.Fatalf("after %v no frame is due", frame.after)
		}
		if got := p.takeFrame(eightASecond, now).Int64(); got != frame.generations || p.untilDue(eightASecond, now) <= 0 {
			t.Errorf("after %v, a frame has %d generations, and the next is due in %v", frame.after, got, p.untilDue(eightASecond, now))
		}
	}
}

func TestTheFastestStepDoublesOnlyAfterAWholeFrame(t *testing.T) {
	t.Parallel()
	const fastest = workbench.Speed(13)
	var p pacer
	for i, frame := range []struct {
		generations int64
		ranWhole    bool
	}{{1, true}, {2, true}, {4, false}, {4, true}, {8, true}} {
		if got := p.takeFrame(fastest, clockStart).Int64(); got != frame.generations {
			t.Errorf("frame %d has %d generations, want %d", i, got, frame.generations)
		}
		if frame.ranWhole {
			p.reachedTarget()
		}
	}
}
