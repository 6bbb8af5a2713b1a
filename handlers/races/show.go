package races

import (
	"fmt"
	"math"
	"net/http"
	"slices"
	"strconv"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/games/mines/race"
	"github.com/cellar-games/cellar/handlers/internal/racetable"
	"github.com/cellar-games/cellar/handlers/web"
	"github.com/cellar-games/cellar/internal/store"
	"github.com/cellar-games/cellar/templates"
)

const (
	title       = "Race"
	stylesheet  = "races/races.css"
	racesInList = 20
)

// showRaces is the page on which a race is made, with the visitor's earlier ones.
func showRaces(r *web.Request) (err error) {
	racetable.Settle(r)
	before := int64(math.MaxInt64)
	if r.Has("before") {
		before, err = strconv.ParseInt(r.Field("before"), 10, 64)
		if err != nil {
			return web.Refuse(http.StatusUnprocessableEntity, `the field "before" must be a time in milliseconds`)
		}
	}
	view := templates.Races{Page: r.Page("Race your friends", "mines"), Size: mines.Beginner}
	view.Page.Styles = []string{"races/list.css"}
	if size, known := mines.LevelSize(r.Word("level")); known {
		view.Size = size
	}
	view.List, err = racetable.List(r, before, racesInList)
	if err != nil {
		return err
	}
	return r.Render("races-page", view)
}

func show(r *web.Request) error {
	racetable.Settle(r)
	standings, err := load(r)
	if err != nil {
		return err
	}
	noteMaker(r, standings)
	return render(r, standings, "race-page")
}

// watch shows the standings alone, large enough for a room.
func watch(r *web.Request) error {
	standings, err := load(r)
	if err != nil {
		return err
	}
	noteMaker(r, standings)
	view, err := fullView(r, standings, true)
	if err != nil {
		return err
	}
	view.Page = r.Page("Race standings", "mines")
	view.Page.Styles = []string{stylesheet}
	describe(view)
	return r.Render("race-watch-page", view)
}

// showsTable reports whether the visitor's page has their own game on it, rather than the covered board.
func showsTable(s *racetable.Standings) bool { return s.Playing() || s.Finished() && !s.Own.Challenger }

// render answers with the race's page, or with all that is in it.
func render(r *web.Request, s *racetable.Standings, name string) (err error) {
	if s.Phase == race.Over && r.FromScript() {
		// The race has ended while the page was open, so an unfinished game goes on record now.
		racetable.Settle(r)
		s, err = load(r)
		if err != nil {
			return err
		}
	}
	view, err := fullView(r, s, false)
	if err != nil {
		return err
	}
	if showsTable(s) {
		err = addTable(r, s, view)
	} else {
		// The table is swapped in later, so its styles and scripts come now.
		view.Page = racetable.Table(store.Racer{}).Page(r, title, "mines")
		view.FocusCard = r.FromScript() && (view.Joined || s.IsMaker)
	}
	if err != nil {
		return err
	}
	view.Nickname, err = nickname(r, s)
	if err != nil {
		return err
	}
	view.Page.Styles = slices.Concat(view.Page.Styles, []string{stylesheet})
	describe(view)
	return r.Render(name, view)
}

// nickname is the visitor's in this race or, before they join, the one that they last used.
func nickname(r *web.Request, s *racetable.Standings) (string, error) {
	if s.Own != nil {
		return s.Own.Nickname, nil
	}
	return r.Site.Store.RaceNickname(r.Context(), r.Session.Player())
}

func addTable(r *web.Request, s *racetable.Standings, view *templates.Race) error {
	state, err := racetable.Load(r, s.Race, *s.Own)
	if err != nil {
		return err
	}
	view.Table, err = state.View(r, title, "mines")
	if err != nil {
		return err
	}
	view.Page = view.Table.Page
	if r.FromScript() && s.Playing() {
		view.Table.Buttons.Focus = view.Table.Buttons.Last
	}
	return nil
}

// describe gives the page what a chat program shows of its link. That says nothing of any game.
func describe(view *templates.Race) {
	view.Page.Description = fmt.Sprintf("A Minesweeper race on %s: one board, one try each, and no sign-up.", templates.SizeText(view.Board.Size))
	view.Page.Preview = view.Path + "/preview.png"
}
