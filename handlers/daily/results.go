package daily

import (
	"time"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/handlers/records"
	"github.com/cellar-games/cellar/handlers/web"
	"github.com/cellar-games/cellar/internal/store"
	"github.com/cellar-games/cellar/templates"
)

// rememberedDays bounds a streak, at over ten years.
const rememberedDays = 4000

// results are a player's daily games by their days. They come from the player's
// history, so a streak goes along to another server.
type results struct {
	byDay map[string]templates.DayResult
	first string // the earliest of those days, or today
}

func resultsOf(r *web.Request) (results, error) {
	category := store.Category{Level: store.DailyLevel, Mode: mines.NoGuess.String()}
	games, err := r.Site.Store.History(r.Context(), r.Session.Player(), category, store.Latest, rememberedDays)
	if err != nil {
		return results{}, err
	}
	day := dayName(today(r))
	entered, err := entry(r, day)
	if err != nil {
		return results{}, err
	}
	rs := results{map[string]templates.DayResult{}, day}
	for _, game := range games { // newest first, so the first attempt stays
		// Another server's board of today leaves this one's still to play.
		if game.Day != day || entered != nil && entered.Replay == game.Replay {
			rs.byDay[game.Day], rs.first = resultOf(game), min(rs.first, game.Day)
		}
	}
	if own := table.Game(r); own != nil && !own.State().Over() {
		state := mines.Playing
		if attempt(r) == nil {
			state = mines.Lost // it has run out, and joins the history when the next one starts
		}
		rs.byDay[own.Day], rs.first = templates.DayResult{State: state}, min(rs.first, own.Day)
	}
	return rs, nil
}

func resultOf(game store.Game) templates.DayResult {
	result := templates.DayResult{
		State: mines.Lost, Replay: records.ReplayPath(game.Replay), Time: time.Duration(game.Milliseconds) * time.Millisecond,
	}
	if game.Outcome == store.Won && game.Handicap == "" {
		result.State = mines.Won
	}
	return result
}

func (rs results) on(date time.Time) templates.DayResult {
	result := rs.byDay[dayName(date)]
	result.Date, result.Before = date, dayName(date) < rs.first
	return result
}

// streak counts the days won in a row. A board that can still be won does not break it.
func (rs results) streak(today time.Time) (days int) {
	date := today
	if !rs.on(date).State.Over() {
		date = date.AddDate(0, 0, -1)
	}
	if rs.on(date).State == mines.Playing {
		date = date.AddDate(0, 0, -1)
	}
	for ; rs.on(date).State == mines.Won; date = date.AddDate(0, 0, -1) {
		days++
	}
	return days
}

func week(r *web.Request) (view templates.DailyWeek, err error) {
	results, err := resultsOf(r)
	for ago := 6; ago >= 0; ago-- {
		view.Days = append(view.Days, results.on(today(r).AddDate(0, 0, -ago)))
	}
	view.Days[6].Today, view.Streak = true, results.streak(today(r))
	return view, err
}
