package daily

import (
	"context"
	crypto "crypto/rand"
	"errors"
	"math/rand/v2"
	"time"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/games/mines/generate"
	"github.com/cellar-games/cellar/handlers/web"
	"github.com/cellar-games/cellar/internal/store"
)

var size = mines.Intermediate

// covered is a day's game before its mines are laid. The start is no secret, and
// comes from the date so that it can be shown before anything is stored.
func covered(date time.Time) *mines.Game {
	const margin = 2
	random := rand.New(rand.NewPCG(uint64(date.Year()), uint64(date.YearDay())))
	start := mines.Point{X: margin + random.IntN(size.Width-2*margin), Y: margin + random.IntN(size.Height-2*margin)}
	description := mines.Description{Size: size, Mode: mines.NoGuess, Origin: mines.Daily, Day: dayName(date), Start: &start}
	game, _ := mines.NewGame(description, nil) // the size and the start are valid
	return game
}

// board returns a day's game with no move made, or [store.ErrNotFound].
func board(r *web.Request, day string) (*mines.Game, error) {
	record, err := r.Site.Store.DailyBoard(r.Context(), day)
	if err != nil {
		return nil, err
	}
	return mines.Decode(record)
}

// todaysBoard is [board], but makes the board if nobody has yet.
func todaysBoard(r *web.Request) (*mines.Game, error) {
	game := covered(today(r))
	if stored, err := board(r, game.Day); !errors.Is(err, store.ErrNotFound) {
		return stored, err
	}
	var seed [32]byte
	_, _ = crypto.Read(seed[:]) // it never fails
	err := r.Site.Work.Short.Do(r.Context(), func(ctx context.Context) error {
		layout, _, err := generate.NoGuess(ctx, size, *game.Start, generate.Any, rand.New(rand.NewChaCha8(seed)))
		if err != nil {
			return err
		}
		return game.Lay(layout)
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
