package minestable

import (
	"cmp"
	"net/http"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/games/mines/play"
	"github.com/cellar-games/cellar/handlers/internal/revision"
	"github.com/cellar-games/cellar/handlers/web"
	"github.com/cellar-games/cellar/templates"
)

// answer shows the game after a post: as fragments, or by a redirect to its page.
func (s *State) answer(r *web.Request) error {
	if r.FromScript() {
		return s.renderFragments(r)
	}
	sameGame := r.Has("shape") && r.Has("game") && !s.showsOtherGame(r)
	if sameGame || r.Preferences().KeepFlag && r.Word("action") == "flag" {
		return r.Redirect(PathWithSwitch(r, s.table.Path))
	}
	return r.Redirect(s.table.Path)
}

// refuseBehind changes nothing, and brings the page up to date.
func (s *State) refuseBehind(r *web.Request) error {
	shown := "an earlier position"
	if s.showsOtherGame(r) {
		shown = "an older game"
	}
	if !r.FromScript() && !s.table.Coached {
		return web.Refuse(http.StatusConflict, "that page was showing %s, so the click was not played", shown)
	}
	return revision.Refuse(r, "This tab was showing "+shown+", so that click was not played. Here is the current one.", func() error {
		return s.renderCurrent(r)
	})
}

// renderCurrent shows the game beside a refusal, which cannot redirect.
func (s *State) renderCurrent(r *web.Request) error {
	if r.FromScript() {
		return s.renderFragments(r)
	}
	return s.RenderPage(r)
}

// renderFragments answers with as little as will do: the picture and the status
// for a plain move, the controls if the page has older ones, and everything if
// its buttons are for a board of another shape.
func (s *State) renderFragments(r *web.Request) (err error) {
	view := s.board(r)
	coached := s.table.Coached
	otherGame := r.Repeat || s.Label() != cmp.Or(r.Field("game"), s.oldLabel)
	otherControls := view.ControlsKey != cmp.Or(r.Field("controls"), s.oldControlsKey)

	names := []string{"mines-game", "mines-status"}
	// A click that arrives after the end must not wipe out "A personal best".
	if otherGame || otherControls || s.Game.State().Over() {
		view.Standing, err = s.table.Keeper.Standing(r, s.Game.Game)
		if err != nil {
			return err
		}
		names = append(names, "mines-tools")
		if coached && otherGame {
			names = append(names, "mines-bar")
		} else if coached {
			names = append(names, "mines-facts", "mines-abandons")
		}
	}
	if coached && !otherGame {
		names = append(names, "mines-saves") // its links name the revision
	}
	if coached && r.Has("shape") && r.Field("shape") != view.Picture.Shape() {
		view.Page, view.Buttons = r.Page("", ""), s.buttons(view.Picture)
		names = []string{"mines-whole"}
	}

	r.SetHeader("Cellar-Revision", view.Revision) // the page drops an answer older than the one on show
	for _, name := range names {
		if err := r.Render(name, view); err != nil {
			return err
		}
	}
	return nil
}

// RenderPage answers with the ordinary game's page.
func (s *State) RenderPage(r *web.Request) error {
	view, err := s.View(r, "Minesweeper", "mines")
	if err != nil {
		return err
	}
	return r.Render("mines-page", view)
}

// View returns the game as a whole page shows it.
func (s *State) View(r *web.Request, title, section string) (view *templates.MinesTable, err error) {
	view = s.board(r)
	view.Page = s.table.Page(r, title, section)
	view.Buttons = s.buttons(view.Picture)
	if action, found := SwitchOf(r); found {
		view.Action, view.Buttons.Focus = action, view.Buttons.Last
	}
	view.Standing, err = s.table.Keeper.Standing(r, s.Game.Game)
	return view, err
}

// Card returns the game as the front page shows it.
func (s *State) Card(r *web.Request) templates.MinesCard {
	game := s.Game.Game
	return templates.MinesCard{
		Size: game.Size, Head: templates.HeadOfGame(game, r.Site.Now()), Picture: s.picture(),
		Label: s.Label(), Revision: s.Revision(),
	}
}

// board returns the part of the view that every answer has.
func (s *State) board(r *web.Request) *templates.MinesTable {
	game := s.Game
	view := &templates.MinesTable{
		Path: s.table.Path, Label: s.Label(), Revision: s.Revision(), ControlsKey: s.controlsKey(r),
		Game: game.Description, Action: "open", UnderWay: game.State() == mines.Playing,
		Head: templates.HeadOfGame(game.Game, r.Site.Now()), Picture: s.picture(),
		Coached: s.table.Coached, Odds: game.Odds,
		Hinting: game.Hint == play.WhereToLook || game.Hint == play.Conclusion, AskedIfSafe: game.Hint == play.AnythingSafe,
	}
	view.Page.Preferences = r.Preferences()
	view.Game.Mode = game.ChosenMode()
	if game.IsPaused() { // the coach, and the words for a late move, would tell of the board
		view.Status.Headline = "Paused."
		view.Status.Say("The clock is held. This game can no longer set a best time.")
		return view
	}
	view.Status.Spoken = s.Spoken
	if s.Message != "" {
		view.Status.Say(s.Message)
	}
	if game.State().Over() {
		figures := game.Figures()
		view.Status.Stats, view.Status.Figures = &figures.Stats, &figures
	}
	advise(r, game, view.Picture, &view.Status)
	return view
}

func (s *State) buttons(picture *templates.MinesPicture) *templates.MinesButtons {
	last := s.Game.Start
	if moves := s.Game.Moves(); len(moves) > 0 {
		last = &moves[len(moves)-1].At
	}
	return &templates.MinesButtons{MinesPicture: picture, Last: last}
}
