package train

import (
	"context"
	"fmt"
	"strings"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/games/mines/lesson"
	"github.com/cellar-games/cellar/games/mines/notation"
	"github.com/cellar-games/cellar/games/mines/puzzle"
	"github.com/cellar-games/cellar/handlers/internal/minestable"
	"github.com/cellar-games/cellar/handlers/internal/progress"
	"github.com/cellar-games/cellar/handlers/web"
	"github.com/cellar-games/cellar/templates"
)

// A lessonAttempt is a lesson under way. A session keeps the last one that was played in.
type lessonAttempt struct {
	Slug     string
	Position string         // as .mine text
	Refused  *puzzle.Answer // the last move, if it was wrong
	Hinting  bool

	course course
	lesson lesson.Lesson
	place  int
	view   mines.View
	spoken string // what this request did, for a screen reader
}

// withLesson loads the lesson that the address names for a handler.
func (c course) withLesson(handle func(*web.Request, *table, *lessonAttempt) error) web.Handler {
	return func(r *web.Request) error {
		l, place, found := lesson.Find(r.Param("lesson"))
		if !found {
			return web.ErrNotFound
		}
		s := &lessonAttempt{course: c, lesson: l, place: place}
		t := &table{path: "/learn/" + l.Slug, record: "learn", Exercise: s}
		if !t.load(r) || !s.resume() {
			s.restart()
			t.Last = nil
		}
		return handle(r, t, s)
	}
}

// resume takes up the stored position, unless it is another lesson's or this one has been rewritten.
func (s *lessonAttempt) resume() bool {
	view, err := notation.ReadPosition(strings.NewReader(s.Position))
	s.view = view
	return s.Slug == s.lesson.Slug && err == nil && s.lesson.Fits(view)
}

func (s *lessonAttempt) restart() {
	s.view = s.lesson.Start()
	s.Slug, s.Position = s.lesson.Slug, notation.FormatPosition(s.view)
	s.Refused, s.Hinting = nil, false
}

func startAgain(r *web.Request, t *table, s *lessonAttempt) error {
	return t.change(r, func() error {
		s.restart()
		return nil
	})
}

func toggleHint(r *web.Request, t *table, s *lessonAttempt) error {
	return t.change(r, func() error {
		s.Refused, s.Hinting = nil, !s.Hinting
		return nil
	})
}

func (s *lessonAttempt) label() string { return s.Slug }

func (s *lessonAttempt) position() mines.View { return s.view }

func (s *lessonAttempt) play(r *web.Request, answer puzzle.Answer) error {
	var right bool
	err := r.Solve(func(ctx context.Context) (err error) {
		right, err = s.lesson.Play(ctx, s.view, answer)
		return err
	})
	if err != nil {
		return err
	}
	s.Refused, s.Hinting = nil, false
	if !right {
		s.Refused, s.spoken = &answer, ""
		return nil
	}
	s.Position = notation.FormatPosition(s.view)
	s.spoken = describeMove(s.view, answer)
	if !lesson.Cleared(s.view) {
		return nil
	}
	skills, err := progress.Load(r)
	if err != nil {
		return err
	}
	name := progressName(s.lesson)
	return progress.Save(r, name, skills[name].After(true))
}

// describeMove tells a screen reader what a right answer did.
func describeMove(view mines.View, answer puzzle.Answer) string {
	switch answer.Kind {
	case mines.Flag:
		return answer.At.Name() + " is flagged."
	case mines.Chord:
		return answer.At.Name() + " opened its neighbours."
	}
	return fmt.Sprintf("%s is %d.", answer.At.Name(), view.At(answer.At))
}

func (s *lessonAttempt) describe(r *web.Request, view *templates.MinesTable) error {
	view.Page.Title, view.Page.ShortTitle = s.lesson.Title, "Learn"
	view.Exercise = &templates.Exercise{State: playing, Lesson: &templates.LessonPlace{Lesson: s.lesson, Place: s.place}}
	view.Status.Spoken, view.Hinting = s.spoken, s.Hinting
	if !lesson.Cleared(s.view) {
		minestable.SolveOrReport(r, &view.Status, func(ctx context.Context) error { return s.guide(ctx, view) })
		return nil
	}
	view.Head.State, view.Exercise.State = mines.Won, solved
	view.Status.Headline = "Cleared."
	view.Status.Say(s.lesson.Closing)
	if s.place == lesson.Basics-1 {
		addText(&view.Status, " You now know enough to win a real game.")
	}
	view.Exercise.Lesson.Game = s.course.firstGame(r)
	return nil
}

// guide shows the step to take next, or why the last move was wrong.
func (s *lessonAttempt) guide(ctx context.Context, view *templates.MinesTable) error {
	if s.Refused == nil {
		return s.showStep(ctx, view)
	}
	result, err := puzzle.Grade(ctx, s.view, *s.Refused)
	if err != nil {
		return err
	}
	// The simplest proof on the board may not be the one that the lesson is about.
	if result.Finding == puzzle.Unproven || len(s.lesson.Step(s.view).Outlined) > 0 {
		err = s.showStep(ctx, view)
	} else {
		showProof(view, result.Proof)
	}
	showWrongAnswer(view, *s.Refused, result)
	return err
}

func (s *lessonAttempt) showStep(ctx context.Context, view *templates.MinesTable) error {
	step := s.lesson.Step(s.view)
	if s.Hinting && len(step.Open)+len(step.Flag) == 0 {
		proof, err := puzzle.Solution(ctx, s.view)
		showProof(view, proof)
		return err
	}
	if step.Odds {
		if err := minestable.ShowOdds(ctx, s.view, view.Picture, &view.Status); err != nil {
			return err
		}
	}
	view.Picture.ShowStep(step, s.Hinting)
	view.Status.SayStep(step, s.Hinting)
	return nil
}
