package train

import (
	"context"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"

	"github.com/cellar-games/cellar/games/mines/puzzle"
	"github.com/cellar-games/cellar/handlers/internal/minestable"
	"github.com/cellar-games/cellar/handlers/internal/progress"
	"github.com/cellar-games/cellar/handlers/internal/random"
	"github.com/cellar-games/cellar/handlers/web"
	"github.com/cellar-games/cellar/templates"
)

// A player chooses one of [puzzle.Topics], or one of these. Each choice but the
// player's mistakes has a level of its own.
const (
	mixed       = "mixed"
	ownMistakes = "mistakes"
)

// nextPuzzle deals a puzzle on the posted topic or, with none, on the last one chosen.
// It depends on nothing that the page shows, so no page is too far behind for it.
func nextPuzzle(r *web.Request, t *table, a *attempt) error {
	if !r.Repeat {
		if err := a.replace(r); err != nil {
			return err
		}
		t.Last = new(a.Puzzle.RestingCell())
		t.Log.Advance()
		if err := t.save(r); err != nil {
			return err
		}
	}
	if shown := r.Field("game"); shown != "" && !strings.HasPrefix(shown, labelPrefix) {
		return r.Redirect(t.path) // the post came from a game or a lesson
	}
	return t.answer(r)
}

func (a *attempt) replace(r *web.Request) error {
	choice := r.Word("topic")
	if choice != "" {
		return a.deal(r, choice, random.New())
	}
	if a.Choice != ownMistakes {
		return a.deal(r, a.Choice, random.New())
	}
	due, _, err := mistakesDue(r)
	if err != nil {
		return err
	}
	if due > 0 {
		return a.deal(r, ownMistakes, random.New())
	}
	err = a.deal(r, mixed, random.New())
	a.Note = "None of your mistakes is due now, so this is a fresh puzzle."
	return err
}

// deal puts a new puzzle in the attempt's place, at the player's level.
func (a *attempt) deal(r *web.Request, choice string, random *rand.Rand) (err error) {
	shown := a.Mistake
	*a = attempt{ID: minestable.NewID(), Choice: choice, Outcome: playing}
	if choice == ownMistakes {
		return a.dealMistake(r, shown)
	}
	skills, err := progress.Load(r)
	if err != nil {
		return err
	}
	a.Skill = skills[choice]
	topic := puzzle.Topic(choice)
	if choice == mixed {
		topics := puzzle.TopicsAt(a.Skill.Level())
		topic = topics[random.IntN(len(topics))]
	}
	if !slices.Contains(puzzle.Topics, topic) {
		return unknownTopic(choice)
	}
	return r.Solve(func(ctx context.Context) (err error) {
		a.Puzzle, err = puzzle.Deal(ctx, topic, a.Skill.Level(), random)
		return err
	})
}

func unknownTopic(choice string) error {
	names := []string{mixed}
	for _, topic := range puzzle.Topics {
		names = append(names, string(topic))
	}
	return web.Refuse(http.StatusUnprocessableEntity, "the topic must be %s or %s, not %.40q", strings.Join(names, ", "), ownMistakes, choice)
}

// addChoices fills the menu of topics.
func addChoices(r *web.Request, training *templates.Training) error {
	skills, err := progress.Load(r)
	if err != nil {
		return err
	}
	due, hasAny, err := mistakesDue(r)
	if err != nil {
		return err
	}
	training.Choices = []templates.TrainingChoice{{Value: mixed, Name: "Mixed", Level: skills[mixed].Level()}}
	if hasAny || training.Choice == ownMistakes {
		training.Choices = append(training.Choices, templates.TrainingChoice{Value: ownMistakes, Name: "Your mistakes", Due: due})
	}
	for _, topic := range puzzle.Topics {
		training.Choices = append(training.Choices, templates.TrainingChoice{Value: string(topic), Name: topic.Title(), Level: skills[string(topic)].Level()})
	}
	return nil
}
