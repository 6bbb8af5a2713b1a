package race_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/games/mines/race"
	"github.com/cellar-games/cellar/games/mines/solver"
)

var noon = time.Date(2030, 6, 1, 12, 0, 0, 0, time.UTC)

func TestPhases(t *testing.T) {
	playing, lost := race.Result{State: mines.Playing}, race.Result{State: mines.Lost}
	alone, lobby, counted := race.NewSchedule(false, noon), race.NewSchedule(true, noon), race.ScheduleAfterCountdown(noon)
	for name, test := range map[string]struct {
		schedule race.Schedule
		after    time.Duration
		results  []race.Result
		want     race.Phase
	}{
		"own time, all finished": {alone, race.OpenFor - 1, []race.Result{lost}, race.Running},
		"own time, closed":       {alone, race.OpenFor, []race.Result{playing}, race.Over},
		"lobby":                  {lobby, time.Hour, []race.Result{lost}, race.Lobby},
		"lobby, never started":   {lobby, race.OpenFor, nil, race.Over},
		"countdown":              {counted, race.CountdownFor - 1, []race.Result{playing}, race.Countdown},
		"one still playing":      {counted, race.CountdownFor, []race.Result{lost, playing}, race.Running},
		"all removed":            {counted, time.Minute, nil, race.Running},
		"all finished":           {counted, time.Minute, []race.Result{lost, lost}, race.Over},
		"one walked away":        {counted, race.CountdownFor + race.TogetherFor, []race.Result{playing}, race.Over},
	} {
		if got := test.schedule.Phase(noon.Add(test.after), test.results); got != test.want {
			t.Errorf("%s: got %s, want %s", name, got, test.want)
		}
	}
}

func TestWinnersRankByTimeAndTheOthersByCells(t *testing.T) {
	want := []race.Result{
		{State: mines.Won, Cleared: 50, Time: time.Second},
		{State: mines.Won, Cleared: 50, Time: time.Hour},
		{State: mines.Lost, Cleared: 49, Time: time.Minute},
		{State: mines.Lost, Cleared: 49, Time: time.Minute},
		{State: mines.Playing, Cleared: 7},
		{State: mines.Lost, Cleared: 3, Time: time.Millisecond},
	}
	got := slices.Clone(want)
	slices.Reverse(got)
	slices.SortFunc(got, race.Compare)
	if !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
	if places := race.Places(want); !slices.Equal(places, []int{1, 2, 3, 3, 5, 6}) {
		t.Errorf("got the places %v", places)
	}
}

func TestADealtBoardNeedsNoGuessAndMoreThanItsStart(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, size := range []mines.Size{mines.Beginner, mines.Expert, {Width: 6, Height: 6, Mines: 3}, {Width: 30, Height: 4, Mines: 15}} {
		board, err := race.Deal(t.Context(), size, random)
		if err != nil {
			t.Fatalf("%v: %v", size, err)
		}
		game := race.Begin(board, "id", noon)
		if board.State() != mines.Ready || game.State() != mines.Playing || !game.Started().Equal(noon) {
			t.Fatalf("%v: the board is %v, and the game %v since %v", size, board.State(), game.State(), game.Started())
		}
		for game.State() == mines.Playing {
			analysis, err := solver.Analyse(t.Context(), game.View(), solver.DefaultBudget)
			if err != nil || len(analysis.Safe()) == 0 {
				t.Fatalf("%v: logic ran out: %v", size, err)
			}
			for _, cell := range analysis.Safe() {
				if err := game.Play(mines.Open, cell, noon); err != nil {
					t.Fatal(err)
				}
			}
		}
		if result := race.ResultOf(game, race.ToClear(board)); result.Cleared != race.ToClear(board) {
			t.Errorf("%v: a win cleared %d of %d", size, result.Cleared, race.ToClear(board))
		}
	}
	if _, err := race.Deal(t.Context(), mines.Size{Width: 3, Height: 3, Mines: 8}, random); !errors.Is(err, race.ErrTooEasy) {
		t.Errorf("a board with one safe cell gave %v", err)
	}
}

// played opens cells of a board, one each second.
func played(t *testing.T, rows []string, cells ...mines.Point) *mines.Game {
	t.Helper()
	layout, err := mines.ParseRows(rows)
	if err != nil {
		t.Fatal(err)
	}
	game, err := mines.NewGame(mines.Description{Mode: mines.Fair}, layout)
	if err != nil {
		t.Fatal(err)
	}
	for i, cell := range cells {
		if err := game.Play(mines.Open, cell, noon.Add(time.Duration(i)*time.Second)); err != nil {
			t.Fatal(err)
		}
	}
	return game
}

func TestAChallengeStartsWhereItsGameDid(t *testing.T) {
	rows := []string{"..*.*..."}
	game := played(t, rows, mines.Point{X: 0}, mines.Point{X: 3}, mines.Point{X: 3}, mines.Point{X: 4})
	board, err := race.BoardOf(game)
	if err != nil {
		t.Fatal(err)
	}
	if *board.Start != (mines.Point{}) || board.Mode != mines.Classic || board.Origin != mines.Raced || race.ToClear(board) != 4 {
		t.Errorf("got %+v with %d to clear", board.Description, race.ToClear(board))
	}
	want := []race.Step{{}, {Time: time.Second, Cleared: 1}, {Time: 3 * time.Second, Cleared: 1}}
	if got := race.Steps(game, 4); !slices.Equal(got, want) {
		t.Errorf("got the steps %v", got)
	}

	for name, game := range map[string]*mines.Game{
		"unfinished":      played(t, rows, mines.Point{}),
		"lost at once":    played(t, rows, mines.Point{X: 2}),
		"won at one blow": played(t, []string{"...*"}, mines.Point{}),
	} {
		if _, err := race.BoardOf(game); err == nil {
			t.Errorf("a game that was %s became a challenge", name)
		}
	}
}
