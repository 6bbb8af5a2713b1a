package race

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/games/mines/generate"
)

// ErrTooEasy refuses a board on which nothing is left to play after the start.
var ErrTooEasy = errors.New("one click clears this board, so there is nothing to race for")

// maxDeals bounds the search for a board that its start does not clear. Only
// boards with very few mines need a second deal.
const maxDeals = 20

// Deal returns a board for a race: a game with no move made, which needs no guess
// from its marked start. It fails with [ErrTooEasy] or [generate.ErrNotFound].
func Deal(ctx context.Context, size mines.Size, random *rand.Rand) (*mines.Game, error) {
	for range maxDeals {
		start := mines.Point{X: awayFromEdges(size.Width, random), Y: awayFromEdges(size.Height, random)}
		layout, _, err := generate.NoGuess(ctx, size, start, generate.Any, random)
		if err != nil {
			return nil, err
		}
		board, err := newBoard(layout, mines.NoGuess, start)
		if !errors.Is(err, ErrTooEasy) {
			return board, err
		}
	}
	return nil, ErrTooEasy
}

// awayFromEdges picks a column or a row, since an opening at the edge tends to be small.
func awayFromEdges(length int, random *rand.Rand) int {
	margin := min(2, (length-1)/2)
	return margin + random.IntN(length-2*margin)
}

// BoardOf returns a finished game's board for a race, to be started where that game was.
func BoardOf(game *mines.Game) (*mines.Game, error) {
	if !game.State().Over() {
		return nil, errors.New("only a game that was won or lost can be a challenge")
	}
	if game.Origin.IsFile() {
		return nil, errors.New("a game from a replay file cannot be a challenge, since it was not played here")
	}
	again := game.Again("")
	if again.Start == nil {
		return nil, errors.New("this game's first click was on a mine, so its board has no safe start")
	}
	return newBoard(again.Layout(), again.Mode, *again.Start)
}

func newBoard(layout *mines.Layout, mode mines.Mode, start mines.Point) (*mines.Game, error) {
	board, err := mines.NewGame(mines.Description{Mode: mode, Origin: mines.Raced, Start: &start}, layout)
	if err != nil {
		return nil, err
	}
	if ToClear(board) == 0 {
		return nil, ErrTooEasy
	}
	return board, nil
}

// Begin returns a player's game on a race's board, with the marked cell opened at a given time.
func Begin(board *mines.Game, id string, at time.Time) *mines.Game {
	game := board.Rewound(0)
	game.ID = id
	_ = game.Play(mines.Open, *board.Start, at) // the start is on the board, and the mines are laid
	return game
}

// ToClear is how many safe cells of a race's board are still covered after its start.
func ToClear(board *mines.Game) int { return stillCovered(Begin(board, "", time.Time{})) }

func stillCovered(game *mines.Game) int { return game.Size.Area() - game.Size.Mines - game.Opened() }

// ResultOf measures a game on a board that has toClear cells to clear; see [ToClear].
func ResultOf(game *mines.Game, toClear int) Result {
	result := Result{State: game.State(), Cleared: max(toClear-stillCovered(game), 0)}
	if game.State().Over() {
		result.Time = game.Elapsed(time.Time{})
	}
	return result
}

// A Step is how far a player had got at some time.
type Step struct {
	Time    time.Duration
	Cleared int
}

// Steps lists a game's progress: its start, each move that opened something, and its last move.
func Steps(game *mines.Game, toClear int) []Step {
	steps := []Step{{}}
	var last time.Duration
	for before, move := range game.Replay() {
		if cleared := ResultOf(before, toClear).Cleared; cleared > steps[len(steps)-1].Cleared {
			steps = append(steps, Step{last, cleared})
		}
		last = move.Time
	}
	return append(steps, Step{last, ResultOf(game, toClear).Cleared})
}
