package insight

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/games/mines/coach"
	"github.com/cellar-games/cellar/games/mines/puzzle"
	"github.com/cellar-games/cellar/games/mines/review"
	"github.com/cellar-games/cellar/games/mines/solver"
)

// A Mistake is a move that a review calls a mistake or a needless guess.
type Mistake struct {
	ID   string // see [PositionID]
	Move int    // how many moves came before it
}

// maxMistakes is how many of one game's mistakes are kept, counting from its end.
// Each has a chance to end the game, so only clicking from memory leaves more.
const maxMistakes = 20

// Study goes through a game. Moves that are too tangled to judge within
// [review.DefaultBudget] are passed over, and so are those that came with the board.
func Study(ctx context.Context, game *mines.Game) (Findings, []Mistake, error) {
	steps, err := review.Of(ctx, game, review.DefaultBudget)
	if err != nil {
		return Findings{}, nil, err
	}
	var findings Findings
	if game.State() == mines.Lost {
		findings, err = explainLoss(ctx, game)
		if err != nil {
			return Findings{}, nil, err
		}
	}
	// With help, on a board seen before, or with the clock held, a pause says nothing about the pattern.
	if handicap := game.Handicap(); handicap != "assisted" && handicap != "practice" && !game.WasPaused {
		findings.pauses, err = timePatterns(ctx, game, steps)
	}
	return findings, findMistakes(game, steps), err
}

func findMistakes(game *mines.Game, steps review.Review) []Mistake {
	var mistakes []Mistake
	move := 0
	for before := range game.Replay() {
		class := steps[move].Class
		// Before the first cell opens there are no numbers, and so no puzzle.
		if (class == review.Mistake || class == review.NeedlessGuess) && before.State() != mines.Ready {
			mistakes = append(mistakes, Mistake{PositionID(before.View()), move})
		}
		move++
	}
	return mistakes[max(len(mistakes)-maxMistakes, 0):]
}

// PositionID names a position by its size and its numbers, whatever its flags. So a
// position that recurs, as after an undo, is one puzzle. The ids are stored and
// downloaded, so they never change.
func PositionID(view mines.View) string {
	text := fmt.Appendf(nil, "%dx%dx%d ", view.Width, view.Height, view.Mines)
	for _, cell := range view.Cells {
		text = append(text, byte(min(cell, mines.Covered)))
	}
	sum := sha256.Sum256(text)
	return fmt.Sprintf("%x", sum[:8])
}

// explainLoss gives the verdict that the player was shown under the lost board.
func explainLoss(ctx context.Context, game *mines.Game) (Findings, error) {
	last := len(game.Moves()) - 1
	verdict, err := coach.JudgeMove(ctx, game.Rewound(last), game.Moves()[last])
	switch {
	case errors.Is(err, solver.ErrBudget):
		return Findings{loss: unjudgedLoss}, nil
	case err != nil:
		return Findings{}, err
	case verdict.Finding == coach.Mistake:
		return Findings{loss: byMistake, missed: puzzle.TopicOf(*verdict.Why)}, nil
	case verdict.Finding == coach.NeedlessGuess:
		return Findings{loss: byNeedlessGuess}, nil
	}
	return Findings{loss: byBadLuck}, nil
}
