package review_test

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/games/mines/coach"
	"github.com/cellar-games/cellar/games/mines/review"
	"github.com/cellar-games/cellar/games/mines/solver"
)

// play makes moves such as "open 0,0" on a drawn board, the nth after a pause of n seconds.
func play(t *testing.T, mode mines.Mode, drawing string, moves ...string) *mines.Game {
	t.Helper()
	layout, err := mines.ParseRows(strings.Fields(drawing))
	if err != nil {
		t.Fatal(err)
	}
	game, _ := mines.NewGame(mines.Description{Mode: mode}, layout)
	now := time.UnixMilli(1)
	for i, move := range moves {
		action, cell, _ := strings.Cut(move, " ")
		kind, _ := mines.ParseKind(action)
		at, _ := mines.ParsePoint(cell)
		now = now.Add(time.Duration(i) * time.Second)
		if err := game.Play(kind, at, now); err != nil {
			t.Fatal(err)
		}
	}
	return game
}

func mustReview(t testing.TB, game *mines.Game, budget int) review.Review {
	t.Helper()
	steps, err := review.Of(t.Context(), game, budget)
	if err != nil {
		t.Fatal(err)
	}
	return steps
}

// After a click at the left, the third column shows two 1s: one of the fourth
// column is a mine, and since there is only one, the fifth is safe. It cannot
// tell which, so that pair is sealed.
const tossUp = `
	...*.
	.....`

// With A1 and D1 open, C1 or E1 is a mine. The count makes F1 safe, and it would tell which.
const decidable = ".*..*.."

func TestClassOfTheLastMove(t *testing.T) {
	tests := map[string]struct {
		mode  mines.Mode
		board string
		moves []string
		class review.Class
		odds  float64
	}{
		"flags by a number":    {0, "..*.*.* ....... .......", []string{"open 3,0", "flag-around 3,0"}, review.ProvenFlag, 1},
		"undecided number":     {0, "..*.*.* ....... .......", []string{"flag-around 3,1"}, review.Wasted, 0},
		"first click":          {0, tossUp, nil, review.FirstClick, 0},
		"proved by the count":  {0, tossUp, []string{"open 4,0"}, review.Certain, 0},
		"lucky needless":       {0, decidable, []string{"open 3,0", "open 2,0"}, review.NeedlessGuess, 0.5},
		"sealed":               {0, tossUp, []string{"open 3,0"}, review.ForcedGuess, 0.5},
		"chord on a safe flag": {0, "...*... ....... ....... *..*...", []string{"flag 3,2", "chord 2,1"}, review.Mistake, 1},
		"fatal needless":       {0, decidable, []string{"open 3,0", "open 4,0"}, review.NeedlessGuess, 0.5},
		"forced":               {0, tossUp, []string{"open 4,0", "open 4,1", "open 3,1"}, review.ForcedGuess, 0.5},
		"chord on a hunch":     {0, decidable, []string{"open 3,0", "flag 4,0", "chord 3,0"}, review.NeedlessGuess, 0.5},
		"lucky flag":           {0, tossUp, []string{"flag 3,0"}, review.UnprovenFlag, 0.5},
		"unlucky flag":         {0, tossUp, []string{"flag 3,1"}, review.WrongFlag, 0.5},
		"open flag when fair":  {mines.Fair, tossUp, []string{"flag 3,1"}, review.UnprovenFlag, 0.5},
		"safe flag when fair":  {mines.Fair, tossUp, []string{"flag 4,1"}, review.WrongFlag, 0},
		"flag taken back":      {0, tossUp, []string{"flag 3,0", "flag 3,0"}, review.Unflag, 0},
		"chord without flags":  {0, tossUp, []string{"chord 2,0"}, review.Wasted, 0},
		"flag on a number":     {0, tossUp, []string{"flag 2,0"}, review.Wasted, 0},
		"proven flag":          {0, "..*.", []string{"flag 2,0"}, review.ProvenFlag, 1},
		"provable mine":        {0, "..*.", []string{"open 2,0"}, review.Mistake, 1},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			game := play(t, test.mode, test.board, append([]string{"open 0,0"}, test.moves...)...)
			steps := mustReview(t, game, review.DefaultBudget)
			if last := steps[len(steps)-1]; last.Class != test.class || math.Abs(last.Odds-test.odds) > 1e-9 {
				t.Errorf("class %d at odds %v, want %d at %v", last.Class, last.Odds, test.class, test.odds)
			}
		})
	}
}

func TestWhatAnImportedBoardCameWithIsNotJudged(t *testing.T) {
	layout, err := mines.ParseRows([]string{"*.*.*.*"})
	if err != nil {
		t.Fatal(err)
	}
	for origin, want := range map[mines.Origin][]review.Class{
		mines.Imported: {review.Given, review.FirstClick, review.Given, review.ForcedGuess},
		mines.Repeated: {review.UnprovenFlag, review.FirstClick, review.ForcedGuess, review.ForcedGuess},
	} {
		game, _ := mines.NewGame(mines.Description{Origin: origin}, layout)
		opened := time.UnixMilli(1)
		if err := errors.Join(
			game.Play(mines.Flag, mines.Point{X: 0}, opened),
			game.Play(mines.Open, mines.Point{X: 1}, opened),
			game.Play(mines.Open, mines.Point{X: 3}, opened),
			game.Play(mines.Open, mines.Point{X: 5}, opened.Add(time.Second)),
		); err != nil {
			t.Fatal(err)
		}
		for i, step := range mustReview(t, game, review.DefaultBudget) {
			alone, err := review.Judge(t.Context(), game.Rewound(i), step.Move)
			if err != nil || step.Class != want[i] || alone.Class != want[i] {
				t.Errorf("%v, move %d: class %d, and %d alone, want %d (%v)", origin, i, step.Class, alone.Class, want[i], err)
			}
		}
	}
}

func TestASealedGuessThatFairModeOnceKilledStaysALoss(t *testing.T) {
	stored, err := mines.Decode(play(t, mines.Fair, tossUp, "open 0,0", "open 3,0").Encode())
	if err != nil {
		t.Fatal(err)
	}
	last := mustReview(t, stored, review.DefaultBudget)[1]
	if stored.State() != mines.Lost || last.Class != review.ForcedGuess || last.Odds != 1 {
		t.Errorf("the game is %v, and its last move %+v", stored.State(), last)
	}
	verdict, err := coach.JudgeMove(t.Context(), stored.Rewound(1), last.Move)
	if err != nil || !strings.Contains(verdict.Sentence.String(), "older rule") {
		t.Errorf("the verdict is %q (%v)", verdict.Sentence, err)
	}
}

func TestWhereTheTimeWent(t *testing.T) {
	game := play(t, 0, tossUp, "open 0,0", "open 4,0", "chord 2,0", "open 4,1", "open 3,1")
	steps := mustReview(t, game, review.DefaultBudget)
	if got := steps.Time(review.Certain); got != 4*time.Second || steps.Count(review.Certain) != 2 {
		t.Errorf("%d certain moves took %v", steps.Count(review.Certain), got)
	}
	if got := steps.Slowest(2); !slices.Equal(got, []int{4, 3}) {
		t.Errorf("the slowest moves are %v", got)
	}
}

func TestOnlyPausesThatStandOutAreLong(t *testing.T) {
	for _, test := range []struct{ milliseconds, want []int }{
		{[]int{0, 600, 600, 600, 600, 600}, nil},
		{[]int{0, 100, 100, 100, 900}, nil},
		{[]int{0, 5000, 6000, 7000}, nil},
		{[]int{0, 300, 1200, 300, 9000, 300}, []int{4, 2}},
		{[]int{0}, nil},
	} {
		var steps review.Review
		for _, pause := range test.milliseconds {
			steps = append(steps, review.Step{Pause: time.Duration(pause) * time.Millisecond})
		}
		if got := steps.LongPauses(5); !slices.Equal(got, test.want) {
			t.Errorf("%v: got %v, want %v", test.milliseconds, got, test.want)
		}
	}
}

// wander plays safe cells and flags in random order, which needs an analysis for almost every move.
func wander(size mines.Size, seed uint64) *mines.Game {
	random := rand.New(rand.NewPCG(seed, 0))
	layout := mines.RandomLayout(size, mines.Point{}, true, random)
	game, _ := mines.NewGame(mines.Description{}, layout)
	_ = game.Play(mines.Open, mines.Point{}, time.UnixMilli(1))
	for i, cell := range random.Perm(size.Area()) {
		at, kind := size.Point(cell), mines.Open
		if layout.IsMine(at) {
			kind = mines.Flag
		} else if game.View().At(at).IsOpen() {
			kind = mines.Chord
		}
		_ = game.Play(kind, at, time.UnixMilli(int64(100*i+1)))
	}
	return game
}

func TestReviewMatchesAFreshLookAtEachMove(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		game := wander(mines.Beginner, rapid.Uint64().Draw(r, "seed"))
		for i, got := range mustReview(t, game, review.DefaultBudget) {
			want, err := review.Judge(t.Context(), game.Rewound(i), got.Move)
			if solved := game.Rewound(i + 1).Stats().Solved; err != nil || got.Class != want.Class || got.Odds != want.Odds || got.Solved != solved {
				r.Fatalf("move %d: got %+v, want %+v with %d solved (%v)", i, got, want, solved, err)
			}
		}
	})
}

func TestLargestBoardIsJudgedWhole(t *testing.T) {
	size := mines.Size{Width: 100, Height: 100, Mines: 1500}
	layout := mines.RandomLayout(size, mines.Point{}, true, rand.New(rand.NewPCG(1, 0)))
	game, _ := mines.NewGame(mines.Description{}, layout)
	for next := []mines.Point{{}}; len(next) > 0 && !game.State().Over(); {
		for _, at := range next {
			_ = game.Play(mines.Open, at, time.UnixMilli(1))
		}
		analysis, err := solver.Analyse(t.Context(), game.View(), solver.DefaultBudget)
		if err != nil {
			t.Fatal(err)
		}
		next = analysis.Safe()
	}
	steps := mustReview(t, game, review.DefaultBudget)
	if certain := steps.Count(review.Certain); certain < 1000 || certain+steps.Count(review.Wasted) != len(steps)-1 {
		t.Errorf("of %d moves, %d are certain and %d unjudged", len(steps), certain, steps.Count(review.Unjudged))
	}
}

func TestBudgetLeavesMovesUnjudgedNeverMisjudged(t *testing.T) {
	game := wander(mines.Beginner, 1)
	whole, short := mustReview(t, game, review.DefaultBudget), mustReview(t, game, 30_000)
	if whole.Count(review.Unjudged) > 0 || short.Count(review.Unjudged) == 0 {
		t.Fatalf("%d and %d moves are unjudged", whole.Count(review.Unjudged), short.Count(review.Unjudged))
	}
	for i, step := range short {
		if step.Class != review.Unjudged && step != whole[i] {
			t.Errorf("move %d is %+v, not %+v", i, step, whole[i])
		}
	}
}

func TestReviewStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := review.Of(ctx, wander(mines.Beginner, 1), review.DefaultBudget); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

// A wrong flag holds a part of an opening back, so many of these moves flag safe cells.
func TestSolvedMatchesTheGamesStatsAfterEachMove(t *testing.T) {
	size := mines.Size{Width: 6, Height: 5, Mines: 3}
	kinds := []mines.Kind{mines.Open, mines.Flag, mines.Flag, mines.Chord, mines.Mark}
	rapid.Check(t, func(r *rapid.T) {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(r, "seed"), 0))
		game, _ := mines.NewGame(mines.Description{}, mines.RandomLayout(size, mines.Point{}, false, random))
		for range 40 {
			_ = game.Play(kinds[random.IntN(len(kinds))], size.Point(random.IntN(size.Area())), time.UnixMilli(1))
		}
		for i, step := range mustReview(t, game, 0) {
			position := game.Rewound(i + 1)
			if want := position.Stats().Solved; step.Solved != want {
				r.Fatalf("after move %d, %d is solved, want %d:\n%v", i, step.Solved, want, position.View())
			}
		}
	})
}
