package replays

import (
	"context"
	"time"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/games/mines/coach"
	"github.com/cellar-games/cellar/games/mines/notation"
	"github.com/cellar-games/cellar/games/mines/replayfile"
	"github.com/cellar-games/cellar/games/mines/review"
	"github.com/cellar-games/cellar/games/mines/solver"
	"github.com/cellar-games/cellar/handlers/web"
	"github.com/cellar-games/cellar/templates"
)

// frameAt shows the game after some moves and, unless it is playing, judges the last.
func frameAt(r *web.Request, game *mines.Game, made int, clock time.Duration, mouse replayfile.Mouse) *templates.ReplayFrame {
	after := game.Rewound(made)
	frame := &templates.ReplayFrame{
		Made: made, Clock: clock,
		Head: templates.HeadOfGame(after, game.Started().Add(clock)), Picture: templates.PictureOfGame(after),
	}
	if after.State().Over() {
		goOnFrom(frame, game.Rewound(made-1))
	} else {
		goOnFrom(frame, after)
	}
	if len(mouse.Path) > 0 {
		frame.ShowMouse(mouse.Path)
	}
	if made == 0 {
		frame.Headline = "Before the first click"
		return frame
	}
	if mouse.IsOffBoard(made - 1) {
		frame.ShowOffBoard()
		return frame
	}
	move := game.Moves()[made-1]
	frame.Headline = templates.MoveName(move)
	if !r.Has("playing") {
		err := r.Solve(func(ctx context.Context) error {
			return judge(ctx, frame, game.Rewound(made-1), move, r.Has("why"))
		})
		if err != nil { // the board is still worth showing
			_, sentence := r.Site.Explain(err)
			frame.Say(sentence)
		}
	}
	if !after.State().Over() {
		frame.Picture.Mark("outline", "", move.At)
	}
	if after.State() == mines.Won {
		frame.Headline = "Cleared in " + templates.Seconds(move.Time) + " s"
	}
	return frame
}

// goOnFrom sets the position that "Play from here" and "Analyse this position" take.
func goOnFrom(frame *templates.ReplayFrame, game *mines.Game) {
	frame.From = len(game.Moves())
	frame.Position = notation.FormatPosition(game.View())
}

func judge(ctx context.Context, frame *templates.ReplayFrame, before *mines.Game, move mines.Move, why bool) error {
	step, err := review.Judge(ctx, before, move)
	if err != nil {
		return err
	}
	frame.Describe(step)
	if !step.Class.IsRisk() {
		return nil
	}
	verdict, err := coach.JudgeMove(ctx, before, move)
	if err != nil {
		return err
	}
	frame.Headline, frame.Sentence = verdict.Headline, verdict.Sentence
	// A guess is shown on the position before it, unless it ended the game.
	if frame.Head.State == mines.Playing {
		frame.Picture = templates.PictureOfView(before.View())
		goOnFrom(frame, before)
	}
	if frame.Head.State == mines.Won {
		return nil
	}
	if verdict.Why != nil && (why || verdict.Finding == coach.Mistake) {
		frame.Picture.ShowAdvice(*verdict.Why)
		frame.ShowsWhy = verdict.Finding != coach.Mistake
		if frame.ShowsWhy {
			frame.Sentence = verdict.Why.Reason
		}
		return nil
	}
	analysis, err := solver.Analyse(ctx, before.View(), solver.DefaultBudget)
	if err != nil {
		return err
	}
	frame.ShowGuess(before, analysis, verdict)
	frame.HasWhy = verdict.Why != nil
	return nil
}
