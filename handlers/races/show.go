package races

import (
	"context"
	"fmt"
	"math"
	"net/http"
	"slices"
	"strconv"
	"time"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/games/mines/race"
	"github.com/cellar-games/cellar/handlers/internal/racetable"
	"github.com/cellar-games/cellar/handlers/web"
	"github.com/cellar-games/cellar/internal/playerdata"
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

// liveView fills in the parts of a race's page that change with every move.
func liveView(r *web.Request, s *racetable.Standings, watching bool) *templates.Race {
	view := &templates.Race{
		Path: racetable.Path(s.Race.ID), Watching: watching, Together: s.Race.Together, Standings: s.View(),
		IsMaker: s.IsMaker, Joined: s.Own != nil, Removed: s.Own != nil && s.Own.Removed, Finished: s.Finished(),
		CanCountDown: s.Phase == race.Lobby && canCountDown(r, s),
		Rematch:      s.Rematch(), CanRematch: canRematch(s),
	}
	if s.Phase == race.Countdown {
		view.Countdown = max(int(math.Ceil(time.UnixMilli(s.Race.Starts).Sub(r.Site.Now()).Seconds())), 1)
	}
	for _, racer := range s.Removed {
		if s.IsMaker {
			view.RemovedRacers = append(view.RemovedRacers, s.RacerView(racer))
		}
	}
	view.PollEvery = pollInterval(view)
	view.Shown = keysOf(s, view)
	return view
}

// fullView is [liveView] with all else but the page and the visitor's own game.
func fullView(r *web.Request, s *racetable.Standings, watching bool) (*templates.Race, error) {
	view := liveView(r, s, watching)
	board, err := mines.Decode(s.Race.Board)
	if err != nil {
		return nil, err
	}
	view.Board = board.Description
	view.Head, view.Picture = templates.HeadOfGame(board, r.Arrived), templates.PictureOfGame(board)
	view.Address, view.MaxNickname = r.AbsoluteURL(view.Path), playerdata.MaxNickname
	view.Closes = time.UnixMilli(s.Race.Closes).In(r.Site.Zone)
	return view, addPlot(r, s, view)
}

// addPlot plots the leaders' games and the visitor's own, unless they have yet to play.
func addPlot(r *web.Request, s *racetable.Standings, view *templates.Race) error {
	if !s.ShowsMines() && !view.Watching {
		return nil
	}
	var lines []templates.RaceLine
	room := templates.MaxRaceLines - 1 // the last is kept for the visitor
	for _, racer := range s.Ranked {
		shown := s.RacerView(racer)
		if racer.Replay == "" || room == 0 && !shown.Own {
			continue
		}
		if !shown.Own {
			room--
		}
		game, err := racetable.StoredGame(r, racer)
		if err != nil {
			continue // its player is deleting their data; the rest are still worth showing
		}
		lines = append(lines, templates.RaceLine{Racer: shown, Steps: race.Steps(game, s.Race.ToClear)})
	}
	view.Plot = templates.PlotRace(lines)
	return r.Context().Err()
}

// preview is the covered board, whoever asks.
func preview(r *web.Request) error {
	row, err := racetable.Find(r, r.Param("race"))
	if err != nil {
		return err
	}
	board, err := mines.Decode(row.Board)
	if err != nil {
		return err
	}
	return r.Site.Work.Short.Do(r.Context(), func(context.Context) error {
		return templates.PictureOfGame(board).WritePreview(r.Body("image/png"))
	})
}
