package minesweeper

import (
	"context"
	"errors"
	"slices"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/games/mines/coach"
	"github.com/cellar-games/cellar/games/mines/solver"
	"github.com/cellar-games/cellar/handlers/web"
	"github.com/cellar-games/cellar/templates"
)

// advise adds what the coach has to say about the game as it stands.
func advise(r *web.Request, s *seat, view *templates.MinesTable) {
	game, status := s.game, &view.Status
	switch state := game.State(); {
	case state == mines.Won:
		status.Headline = "You won."
	case state == mines.Lost:
		status.Headline = "You hit a mine."
		think(r, status, func(ctx context.Context) error { return showVerdict(ctx, game, view.Picture, status) })
	case state == mines.Ready && game.Start != nil:
		status.Say("The same board again. Start at the cross.")
	case state == mines.Ready && (s.hint != noHint || s.odds) && game.Origin == mines.Dealt:
		status.Say("Start anywhere: the first click is always safe.")
	case state == mines.Ready && s.hint != noHint:
		status.Say("This board does not say where to start, so the first click is a guess.")
	case s.hint != noHint:
		think(r, status, func(ctx context.Context) error { return showHint(ctx, game.View(), s.hint, view.Picture, status) })
	case s.odds:
		think(r, status, func(ctx context.Context) error { return showOdds(ctx, game.View(), view.Picture, status) })
	}
}

// think runs the solver within the server's budget. A failure is said in the
// status line, so it never costs the move that came with it.
func think(r *web.Request, status *templates.MinesStatus, job func(context.Context) error) {
	err := r.Solve(job)
	if errors.Is(err, solver.ErrBudget) || errors.Is(err, solver.ErrImpossible) {
		err = web.Invalid(err)
	}
	if err != nil {
		_, sentence := r.Site.Explain(err)
		status.Say(sentence)
	}
}

func showHint(ctx context.Context, view mines.View, step hintStep, picture *templates.MinesPicture, status *templates.MinesStatus) error {
	advice, err := coach.Hint(ctx, view)
	if err != nil {
		return err
	}
	if step == whereToLook {
		picture.Mark("area", "look here", advice.Area...)
		status.Sentence = append(advice.Look, coach.Part{Text: askAgain, Alone: askAgain})
		return nil
	}
	picture.ShowAdvice(advice)
	status.Sentence = advice.Reason
	return nil
}

const askAgain = " Press Hint again for the answer."

func showOdds(ctx context.Context, view mines.View, picture *templates.MinesPicture, status *templates.MinesStatus) error {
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

// showVerdict judges the fatal move by what the player could know before it.
func showVerdict(ctx context.Context, game *mines.Game, picture *templates.MinesPicture, status *templates.MinesStatus) error {
	last := game.Moves()[len(game.Moves())-1]
	before := game.Rewound(len(game.Moves()) - 1)
	verdict, err := coach.Verdict(ctx, before.View(), before.Targets(last.Kind, last.At))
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

// showClash says why a position is impossible.
func showClash(ctx context.Context, view mines.View, picture *templates.MinesPicture, status *templates.MinesStatus) error {
	clash, err := solver.FindClash(ctx, view, solver.DefaultBudget)
	switch {
	case clash == nil || err != nil:
		return solver.ErrImpossible
	case len(clash.Numbers) == 0:
		return clash
	}
	picture.Mark("clash", "clashes", clash.Numbers...)
	seen := "This position is impossible: the outlined numbers contradict each other."
	if len(clash.Numbers) == 1 {
		seen = "This position is impossible: the outlined number has too few covered neighbours."
	}
	status.Sentence = coach.Sentence{{Text: seen, Alone: templates.Sentence(clash.Error())}}
	return nil
}
