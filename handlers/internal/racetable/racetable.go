// Package racetable keeps a visitor's games in races, for every page that shows
// or hides one. The rules are in games/mines/race.
//
// A race is a row in the store, with a row for each racer. A racer's game follows
// from those two until their first move, and is then a record in their session, at a
// table of its own. Each move updates their row in the session's transaction, so
// the standings are right on every instance. A finished game is stored like any other.
package racetable

import (
	"errors"
	"net/http"
	"time"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/games/mines/play"
	"github.com/cellar-games/cellar/games/mines/race"
	"github.com/cellar-games/cellar/handlers/internal/minestable"
	"github.com/cellar-games/cellar/handlers/internal/results"
	"github.com/cellar-games/cellar/handlers/web"
	"github.com/cellar-games/cellar/internal/store"
)

// ErrNoRace refuses a link that leads to no race.
var ErrNoRace = web.Refuse(http.StatusNotFound, "there is no such race; check the link, or it may have been removed")

// Path is the path of a race's page.
func Path(id string) string { return "/races/" + id }

// Find returns the race behind a link, or [ErrNoRace].
func Find(r *web.Request, id string) (store.Race, error) {
	if !results.IsReplayID(id) { // the two kinds of id have one form
		return store.Race{}, ErrNoRace
	}
	row, err := r.Site.Store.Race(r.Context(), id)
	if errors.Is(err, store.ErrNotFound) {
		return row, ErrNoRace
	}
	return row, err
}

// ScheduleOf reads when a race can be played.
func ScheduleOf(row store.Race) race.Schedule {
	schedule := race.Schedule{Together: row.Together, Closes: time.UnixMilli(row.Closes)}
	if row.Starts != 0 {
		schedule.Starts = time.UnixMilli(row.Starts)
	}
	return schedule
}

// Table is where a racer plays. It has no coach, so every game is unassisted.
func Table(racer store.Racer) *minestable.Table {
	return &minestable.Table{Path: Path(racer.Race), Record: recordPrefix + racer.ID, Keeper: results.Keeper{}}
}

// recordPrefix and a racer's id name their game's record, so that two sessions can be
// merged without a clash.
const recordPrefix = "race:"

// Load returns the visitor's game in a race. Their clock must have started.
func Load(r *web.Request, row store.Race, racer store.Racer) (*minestable.State, error) {
	return minestable.LoadOr(r, Table(racer), func() (*play.Game, error) {
		if racer.Replay != "" {
			game, err := StoredGame(r, racer)
			return &play.Game{Game: game, Recorded: true}, err
		}
		board, err := mines.Decode(row.Board)
		if err != nil {
			return nil, err
		}
		started := racer.Joined
		if row.Together {
			started = row.Starts
		}
		return &play.Game{Game: race.Begin(board, racer.ID, time.UnixMilli(started))}, nil
	})
}

// StoredGame returns the game of a racer who has a replay.
func StoredGame(r *web.Request, racer store.Racer) (*mines.Game, error) {
	row, err := results.Find(r, racer.Replay)
	if err != nil {
		return nil, err
	}
	return mines.Decode(row.Record)
}

// WithGame returns a racer as their game leaves them.
func WithGame(racer store.Racer, game *mines.Game, toClear int) store.Racer {
	result := race.ResultOf(game, toClear)
	racer.Cleared, racer.Milliseconds = result.Cleared, result.Time.Milliseconds()
	if game.State().Over() {
		racer.Outcome = game.Outcome()
	}
	return racer
}
