package minestable

import (
	"context"
	"errors"
	"slices"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/games/mines/coach"
	"github.com/cellar-games/cellar/games/mines/play"
	"github.com/cellar-games/cellar/games/mines/solver"
	"github.com/cellar-games/cellar/handlers/web"
	"github.com/cellar-games/cellar/templates"
)

// advise adds what the coach has to say about the game as it stands.
func advise(r *web.Request, game *play.Game, picture *templates.MinesPicture, status *templates.MinesStatus) {
	hinting, fair := game.Hint != play.NoHint, game.Mode == mines.Fair
	switch state := game.State(); {
	case state == mines.Won && game.Origin == mines.Raced:
		status.Headline = "You cleared the board." // the standings say who won
	case state == mines.Won:
		status.Headline = "You won."
	case state == mines.Lost:
		status.Headline = "You hit a mine."
		SolveOrReport(r, status, func(ctx context.Context) error { return showVerdict(ctx, game.Game, picture, status) })
	case state == mines.Ready && game.FairPractice:
		status.Say("The same board again, so no mine moves to save a guess. Start at the cross.")
	case state == mines.Ready && game.Start != nil && game.Origin == mines.Imported:
		status.Say("Start at the cross.")
	case state == mines.Ready && game.Start != nil:
		status.Say("The same board again. Start at the cross.")
	case state == mines.Ready && (hinting || game.Odds) && game.Origin == mines.Dealt:
		status.Say("Start anywhere: the first click is always safe.")
	case state == mines.Ready && hinting:
		status.Say("This board does not say where to start, so the first click is a guess.")
	case game.Hint == play.AnythingSafe:
		SolveOrReport(r, status, func(ctx context.Context) (err error) {
			status.Sentence, err = coach.AnythingSafe(ctx, game.View(), game.Mode)
			return err
		})
	case hinting:
		SolveOrReport(r, status, func(ctx context.Context) error {
			return ShowHint(ctx, game.View(), game.Mode, game.Hint, picture, status)
		})
	case game.Odds && fair:
		SolveOrReport(r, status, func(ctx context.Context) error { return showFairOdds(ctx, game.View(), picture, status) })
	case game.Odds:
		SolveOrReport(r, status, func(ctx context.Context) error { return ShowOdds(ctx, game.View(), picture, status) })
	case game.JustResumed() && game.FairPractice:
		status.Say("Play on from here, as practice. No mine moves to save a guess.")
	case game.JustResumed():
		status.Say("Play on from here, as practice.")
	}
}

// SolveOrReport runs the solver within the server's budget. A failure goes in the
// status line, so that the move which came with it is still stored.
func SolveOrReport(r *web.Request, status *templates.MinesStatus, job func(context.Context) error) {
	err := r.Solve(job)
	if errors.Is(err, solver.ErrImpossible) {
		err = web.Invalid(err)
	}
	if err != nil {
		_, sentence := r.Site.Explain(err)
		status.Say(sentence)
	}
}

// ShowHint draws and words one step of a hint.
func ShowHint(ctx context.Context, view mines.View, mode mines.Mode, step play.HintStep, picture *templates.MinesPicture, status *templates.MinesStatus) error {
	advice, err := coach.Hint(ctx, view)
	if err != nil {
		return err
	}
	if step == play.WhereToLook {
		picture.Mark("area", "look here", advice.Area...)
		status.Sentence = append(advice.Look, coach.Part{Text: askAgain, Alone: askAgain})
		return nil
	}
	picture.ShowAdvice(advice)
	status.Sentence = advice.ReasonIn(mode)
	return nil
}

const askAgain = " Press Hint again for the answer."

// ShowOdds prints each cell's chance of a mine.
func ShowOdds(ctx context.Context, view mines.View, picture *templates.MinesPicture, status *templates.MinesStatus) error {
	analysis, err := solver.Analyse(ctx, view, solver.DefaultBudget)
	if err != nil {
		return err
	}
	sentence := "Each figure is the exact chance of a mine; a tick is provably safe."
	if elsewhere := picture.ShowOdds(view, analysis); elsewhere != "" {
		sentence += " Cells that touch no number: " + elsewhere + "."
	}
	status.Say(sentence)
	return nil
}

// showFairOdds marks what a click would do, which in fair mode is no matter of chance.
func showFairOdds(ctx context.Context, view mines.View, picture *templates.MinesPicture, status *templates.MinesStatus) error {
	analysis, err := solver.Analyse(ctx, view, solver.DefaultBudget)
	if err != nil {
		return err
	}
	if len(analysis.Safe()) == 0 {
		picture.ShowFairOdds(view, analysis)
		status.Say("No cell is provably safe, so in Fair a guess is safe, on any cell that is not provably a mine.")
		return nil
	}
	sealed, err := solver.Sealed(ctx, view, solver.DefaultBudget)
	if err != nil {
		return err
	}
	picture.ShowFairOdds(view, analysis)
	picture.Mark("dot", "a safe guess", sealed...)
	if len(sealed) > 0 {
		status.Say("A tick is provably safe. No other cell can ever settle the dotted ones, so in Fair a guess there is safe. Any other is fatal.")
	} else {
		status.Say("A tick is provably safe. In Fair, while there is one, a click on any other cell is fatal.")
	}
	return nil
}

// showVerdict judges the fatal move by what the player could know before it.
func showVerdict(ctx context.Context, game *mines.Game, picture *templates.MinesPicture, status *templates.MinesStatus) error {
	last := game.Moves()[len(game.Moves())-1]
	before := game.Rewound(len(game.Moves()) - 1)
	verdict, err := coach.JudgeMove(ctx, before, last)
	if err != nil {
		return err
	}
	status.Headline, status.Sentence = templates.Sentence(verdict.Headline), verdict.ByMarks
	switch verdict.Finding {
	case coach.Mistake:
		if verdict.Why != nil {
			picture.ShowAdvice(*verdict.Why)
		}
	case coach.NeedlessGuess:
		picture.Cover("safe", "was provably safe", verdict.Safe...)
	case coach.ForcedGuess:
		if slices.ContainsFunc(verdict.ByMarks, func(part coach.Part) bool { return part.Style == coach.BestCell }) {
			picture.Cover("ring", "was the best guess", verdict.Best)
		}
	}
	return nil
}
