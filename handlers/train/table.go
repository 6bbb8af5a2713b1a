package train

import (
	"encoding/json"
	"errors"
	"io"
	"net/http"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/games/mines/notation"
	"github.com/cellar-games/cellar/games/mines/puzzle"
	"github.com/cellar-games/cellar/handlers/internal/minestable"
	"github.com/cellar-games/cellar/handlers/internal/revision"
	"github.com/cellar-games/cellar/handlers/web"
	"github.com/cellar-games/cellar/templates"
)

// An exercise is a lesson or a puzzle, as far as the player has come.
type exercise interface {
	// label names it to the page. A page that shows another is drawn afresh.
	label() string
	position() mines.View
	// play grades an answer that opens or flags at least one cell.
	play(*web.Request, puzzle.Answer) error
	// describe fills in the page's title, the Exercise, the marks and the status.
	describe(*web.Request, *templates.MinesTable) error
}

const recordVersion = 1

// A table is an exercise in a session record, which holds the exported fields as JSON.
type table struct {
	Version  int
	Log      minestable.Log
	Last     *mines.Point // the cell to bring into sight
	Exercise exercise

	path, record string
}

// load decodes the table's record, and reports whether there was a whole one.
func (t *table) load(r *web.Request) bool {
	record := r.Session.Get(t.record)
	if record == nil {
		return false
	}
	if err := json.Unmarshal(record, t); err != nil || t.Version != recordVersion {
		r.Notify("Your last exercise could not be read, so here is a new one.")
		return false
	}
	return true
}

func (t *table) save(r *web.Request) error {
	t.Version = recordVersion
	record, err := json.Marshal(t)
	if err != nil {
		return err
	}
	r.Session.Put(t.record, record)
	return nil
}

func (t *table) saveAndAnswer(r *web.Request) error {
	if err := t.save(r); err != nil {
		return err
	}
	return t.answer(r)
}

func (t *table) showsOther(r *web.Request) bool {
	return r.Field("game") != "" && r.Field("game") != t.Exercise.label()
}

func (t *table) behind(r *web.Request) bool {
	return t.showsOther(r) || revision.Behind(r, t.Log.Revision())
}

// move plays the moves of a post, which has the same fields as one to /mines/move.
func (t *table) move(r *web.Request) error {
	if r.Has("page") && r.Field("moves") == "" { // the page has come back into view
		if t.behind(r) {
			return t.answer(r)
		}
		r.SetStatus(http.StatusNoContent)
		return nil
	}
	if t.showsOther(r) {
		return t.refuseBehind(r)
	}
	shown := t.Log.Revision()
	moves, behind, err := t.Log.Take(r, t.Exercise.position())
	switch {
	case err != nil:
		return err
	case behind:
		return t.refuseBehind(r)
	case t.Log.Revision() == shown: // every move was played before
		return t.answer(r)
	}
	for _, move := range moves {
		t.Last = &move.At
		answer := puzzle.Answer{Kind: move.Kind, At: move.At}
		if len(answer.Cells(t.Exercise.position())) == 0 {
			continue
		}
		if err := t.Exercise.play(r, answer); err != nil {
			return err
		}
	}
	return t.saveAndAnswer(r)
}

// change answers a post other than a move. It calls apply and stores the table,
// unless the post is a repeat or its page is behind.
func (t *table) change(r *web.Request, apply func() error) error {
	if r.Repeat {
		return t.answer(r)
	}
	if t.behind(r) {
		return t.refuseBehind(r)
	}
	if err := apply(); err != nil {
		return err
	}
	t.Log.Advance()
	return t.saveAndAnswer(r)
}

// export writes what the player sees.
func (t *table) export(r *web.Request) error {
	if format := r.Word("format"); format != "" && format != "mine" {
		return web.Invalid(errors.New("a puzzle has no hidden layout, so its only format is mine"))
	}
	if t.behind(r) {
		return t.refuseBehind(r)
	}
	_, err := io.WriteString(r.Download("position.mine", "text/plain; charset=utf-8"), notation.FormatPosition(t.Exercise.position()))
	return err
}

func (t *table) refuseBehind(r *web.Request) error {
	return revision.Refuse(r, "This tab was showing an earlier position, so that click was not played. Here is the current one.", func() error {
		if r.FromScript() {
			return t.answer(r)
		}
		return t.renderPage(r)
	})
}

// answer shows the exercise after a post: as fragments, or by a redirect to its page.
func (t *table) answer(r *web.Request) error {
	same := r.Field("game") == t.Exercise.label()
	if !r.FromScript() {
		if same && r.Has("action") {
			return r.Redirect(minestable.PathWithSwitch(r, t.path))
		}
		return r.Redirect(t.path)
	}
	view, err := t.view(r)
	if err != nil {
		return err
	}
	r.SetHeader("Cellar-Revision", view.Revision) // the page drops an answer older than the one on show
	if !same {
		return r.Render("exercise-whole", view)
	}
	r.Notify(view.Page.Notice) // the parts have no notice line
	view.Buttons = nil
	return r.Render("exercise-parts", view)
}

func (t *table) renderPage(r *web.Request) error {
	view, err := t.view(r)
	if err != nil {
		return err
	}
	if action, found := minestable.SwitchOf(r); found {
		view.Action, view.Buttons.Focus = action, t.Last
	}
	if view.Picture.Fits() != "beginner" { // without script, only the focus scrolls a large board
		view.Buttons.Focus = t.Last
	}
	minestable.AddAssets(&view.Page, minestable.PlayScripts...)
	view.Page.Styles = append(view.Page.Styles, "train/exercise.css")
	return r.Render("exercise-page", view)
}

func (t *table) view(r *web.Request) (*templates.MinesTable, error) {
	position := t.Exercise.position()
	picture := templates.PictureOfView(position)
	view := &templates.MinesTable{
		Page: r.Page("", "mines"), Path: t.path, Label: t.Exercise.label(), Revision: t.Log.Revision(),
		Head: templates.HeadOfView(position), Picture: picture, Action: "open",
		Buttons: &templates.MinesButtons{MinesPicture: picture, Last: t.Last},
	}
	// A flag here is an answer, so it never becomes a question mark, and lessons teach the click that chords.
	view.Page.Preferences.QuestionMarks, view.Page.Preferences.NumberClick = false, ""
	return view, t.Exercise.describe(r, view)
}
