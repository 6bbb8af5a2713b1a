package races

import (
	"math"
	"time"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/games/mines/race"
	"github.com/cellar-games/cellar/handlers/internal/racetable"
	"github.com/cellar-games/cellar/handlers/web"
	"github.com/cellar-games/cellar/internal/playerdata"
	"github.com/cellar-games/cellar/templates"
)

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
