package racetable

import (
	"slices"
	"strings"
	"time"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/games/mines/race"
	"github.com/cellar-games/cellar/handlers/web"
	"github.com/cellar-games/cellar/internal/store"
)

// Standings are a race as it stands for the visitor of one request.
type Standings struct {
	Race  store.Race
	Phase race.Phase

	Ranked  []store.Racer // the best first
	Places  []int         // of each of Ranked
	Removed []store.Racer

	Own     *store.Racer // the visitor's row, even if they were removed; or nil
	IsMaker bool

	namesakes map[string]bool // the IDs of those who have the nickname of someone who joined earlier
}

// StandingsOf reads a race's players.
func StandingsOf(r *web.Request, row store.Race) (*Standings, error) {
	racers, err := r.Site.Store.Racers(r.Context(), row.ID)
	if err != nil {
		return nil, err
	}
	player := r.Session.Player()
	s := &Standings{Race: row, IsMaker: player != "" && player == row.Maker, namesakes: namesakesAmong(racers)}
	for _, racer := range racers {
		if racer.Player == player {
			s.Own = &racer
		}
		if racer.Removed {
			s.Removed = append(s.Removed, racer)
		} else {
			s.Ranked = append(s.Ranked, racer)
		}
	}
	slices.SortStableFunc(s.Ranked, func(a, b store.Racer) int { return race.Compare(resultOf(a), resultOf(b)) })
	results := make([]race.Result, len(s.Ranked))
	for i, racer := range s.Ranked {
		results[i] = resultOf(racer)
	}
	s.Places = race.Places(results)
	s.Phase = ScheduleOf(row).Phase(r.Site.Now(), results)
	return s, nil
}

// namesakesAmong takes racers in the order of joining.
func namesakesAmong(racers []store.Racer) map[string]bool {
	namesakes, taken := map[string]bool{}, map[string]bool{}
	for _, racer := range racers {
		nickname := strings.ToLower(racer.Nickname)
		if taken[nickname] {
			namesakes[racer.ID] = true
		}
		taken[nickname] = true
	}
	return namesakes
}

func resultOf(racer store.Racer) race.Result {
	result := race.Result{State: mines.Playing, Cleared: racer.Cleared, Time: time.Duration(racer.Milliseconds) * time.Millisecond}
	switch racer.Outcome {
	case store.Won:
		result.State = mines.Won
	case store.Lost:
		result.State = mines.Lost
	}
	return result
}

// Finished reports whether the visitor has won or lost.
func (s *Standings) Finished() bool { return s.Own != nil && s.Own.Outcome != "" }

// Playing reports whether the visitor's clock is running.
func (s *Standings) Playing() bool {
	return s.Own != nil && !s.Own.Removed && !s.Finished() && s.Phase == race.Running
}

// ShowsMines reports whether the visitor may see the others' games.
func (s *Standings) ShowsMines() bool { return s.Finished() || s.Phase == race.Over }
