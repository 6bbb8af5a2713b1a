package play

import (
	"time"

	"github.com/cellar-games/cellar/games/mines"
)

// Resume returns a practice game that stands where another stood after some of its
// moves, flags and all, with its clock starting now. It stops short of a move that
// ended the game. Before the first open cell, it is simply the same board again.
func Resume(id string, original *mines.Game, made int, now time.Time) (*Game, error) {
	made = min(max(made, 0), len(original.Moves()))
	position := original.Rewound(made)
	if position.State().Over() {
		position = original.Rewound(made - 1)
	}
	game := &Game{Game: original.Again(id), FairPractice: original.Mode == mines.Fair}
	if position.State() == mines.Ready {
		return game, nil
	}
	game.Origin = mines.Resumed
	for _, move := range position.Moves() {
		opens := move.Kind == mines.Open || move.Kind == mines.Chord
		if opens && len(game.Targets(move.Kind, move.At)) == 0 {
			continue // it changed nothing
		}
		if err := game.Game.Play(move.Kind, move.At, now); err != nil {
			return nil, err
		}
	}
	game.Given = len(game.Moves())
	return game, nil
}

// JustResumed reports whether the game stands where [Resume] left it.
func (g *Game) JustResumed() bool { return g.Origin == mines.Resumed && len(g.Moves()) == g.Given }
