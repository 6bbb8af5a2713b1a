package racetable

import (
	"fmt"
	"time"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/games/mines/race"
	"github.com/cellar-games/cellar/handlers/internal/results"
	"github.com/cellar-games/cellar/handlers/web"
	"github.com/cellar-games/cellar/internal/store"
	"github.com/cellar-games/cellar/templates"
)

// List returns the visitor's races from before a time in Unix milliseconds, newest first.
func List(r *web.Request, before int64, limit int) (list templates.RaceList, err error) {
	rows, err := r.Site.Store.RacesOf(r.Context(), r.Session.Player(), before, limit+1)
	if err != nil {
		return list, err
	}
	if len(rows) > limit {
		rows = rows[:limit]
		list.Older = fmt.Sprintf("/races?before=%d#races", rows[limit-1].Made)
	}
	for _, row := range rows {
		listed, err := describe(r, row)
		if err != nil {
			return list, err
		}
		list.Races = append(list.Races, listed)
	}
	return list, nil
}

func describe(r *web.Request, row store.Race) (listed templates.ListedRace, err error) {
	board, err := mines.Decode(row.Board)
	if err != nil {
		return listed, err
	}
	standings, err := StandingsOf(r, row)
	if err != nil {
		return listed, err
	}
	view := standings.View()
	return templates.ListedRace{
		Path: Path(row.ID), Made: time.UnixMilli(row.Made).In(r.Site.Zone), Size: board.Size, Standings: view,
		Removed: standings.Own != nil && standings.Own.Removed, Rematch: standings.Rematch(),
	}, nil
}

// Rematch is the path of the rematch that the visitor is offered, or "".
func (s *Standings) Rematch() string {
	if s.Race.Rematch == "" || s.Own != nil && s.Own.Removed {
		return ""
	}
	return Path(s.Race.Rematch)
}

// View gives the standings as pages show them. Only a visitor who may see the
// mines gets the links to replays.
func (s *Standings) View() templates.RaceStandings {
	view := templates.RaceStandings{Phase: s.Phase}
	for i, racer := range s.Ranked {
		shown := s.RacerView(racer)
		if s.Phase == race.Running || s.Phase == race.Over {
			shown.Place = s.Places[i]
		}
		view.Racers = append(view.Racers, shown)
	}
	return view
}

// RacerView gives one racer as pages show them, without a place.
func (s *Standings) RacerView(racer store.Racer) templates.Racer {
	view := templates.Racer{
		ID: racer.ID, Number: racer.Number, Nickname: racer.Nickname, Namesake: s.namesakes[racer.ID], Handicap: racer.Handicap,
		Result: resultOf(racer), ToClear: s.Race.ToClear, Own: s.Own != nil && racer.ID == s.Own.ID,
	}
	if racer.Replay != "" && s.ShowsMines() {
		view.Replay = results.ReplayPath(racer.Replay)
	}
	return view
}
