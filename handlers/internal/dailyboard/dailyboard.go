// Package dailyboard keeps each day's board, and each player's attempt at it, for
// every page that shows either. The rules are in games/mines/daily.
//
// An attempt under way is a game in the session, at a table of its own, which
// leaves the ordinary game alone. Once it is over it is an entry in the store,
// and the pages read a day's result only from there.
package dailyboard

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/games/mines/daily"
	"github.com/cellar-games/cellar/handlers/internal/random"
	"github.com/cellar-games/cellar/handlers/web"
	"github.com/cellar-games/cellar/internal/store"
)

// Now is the time of the request in the host's zone, where days begin and end.
func Now(r *web.Request) time.Time { return r.Arrived.In(r.Site.Zone) }

// Today names the present day.
func Today(r *web.Request) string { return Now(r).Format(time.DateOnly) }

// Board returns a day's game with no move made, or [store.ErrNotFound].
func Board(r *web.Request, day string) (*mines.Game, error) {
	record, err := r.Site.Store.DailyBoard(r.Context(), day)
	if err != nil {
		return nil, err
	}
	return mines.Decode(record)
}

// TodaysBoard is [Board], but deals the board if nobody has yet.
func TodaysBoard(r *web.Request) (*mines.Game, error) {
	game, err := Board(r, Today(r))
	if !errors.Is(err, store.ErrNotFound) {
		return game, err
	}
	err = r.Site.Work.Short.Do(r.Context(), func(ctx context.Context) (err error) {
		game, err = daily.Deal(ctx, Now(r), random.New())
		return err
	})
	if err != nil {
		return nil, err
	}
	record, err := r.Site.Store.OfferDailyBoard(r.Context(), game.Day, game.Encode())
	if err != nil {
		return nil, err
	}
	return mines.Decode(record)
}

// Entry returns a player's finished attempt of a day, or nil.
func Entry(r *web.Request, day, player string) (*store.Entry, error) {
	entry, err := r.Site.Store.Entry(r.Context(), day, player)
	if errors.Is(err, store.ErrNotFound) {
		return nil, nil
	}
	return &entry, err
}

// ErrSecret refuses a look at a daily board that the visitor has yet to finish.
var ErrSecret = web.Refuse(http.StatusForbidden, "this is the daily board, so it stays hidden until you have finished your own attempt, or the day is over")

// CheckOpen returns [ErrSecret] unless the visitor may see where a game's mines are.
func CheckOpen(r *web.Request, game *mines.Game) error {
	var unfinished []*mines.Game
	entry, err := Entry(r, Today(r), r.Session.Player())
	if err != nil {
		return err
	}
	if entry == nil {
		board, err := Board(r, Today(r))
		if err == nil {
			unfinished = append(unfinished, board)
		} else if !errors.Is(err, store.ErrNotFound) {
			return err
		}
	}
	if attempt := Load(r).Current(); attempt != nil && !attempt.State().Over() {
		unfinished = append(unfinished, attempt)
	}
	if daily.Hidden(game, unfinished...) {
		return ErrSecret
	}
	return nil
}

// IsRecentBoard reports whether a game has the mines of a daily board that anybody may
// still be playing: today's, or yesterday's.
func IsRecentBoard(r *web.Request, game *mines.Game) (bool, error) {
	for _, date := range []time.Time{Now(r), Now(r).AddDate(0, 0, -1)} {
		board, err := Board(r, date.Format(time.DateOnly))
		if errors.Is(err, store.ErrNotFound) {
			continue
		}
		if err != nil || daily.Hidden(game, board) {
			return err == nil, err
		}
	}
	return false, nil
}
