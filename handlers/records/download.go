package records

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"iter"
	"net/http"
	"time"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/handlers/web"
	"github.com/cellar-games/cellar/internal/playerdata"
	"github.com/cellar-games/cellar/internal/store"
)

// A Shelf turns a player's Life patterns into what a file holds, and back.
type Shelf interface {
	PackPattern(ctx context.Context, stored store.LifePattern) (playerdata.Pattern, error)
	// UnpackPattern checks a pattern from a file. It returns the write that stores
	// it, and how many bytes that write holds.
	UnpackPattern(ctx context.Context, player string, p playerdata.Pattern) (write store.Write, bytes int, err error)
}

// files serves the downloads and takes the uploads.
type files struct{ shelf Shelf }

// gamesAtOnce are read or written together. No database connection waits for a
// slow client, and no click for a long history.
const gamesAtOnce = 100

func (f files) download(r *web.Request) error {
	format, player := cmp.Or(r.Word("format"), "json"), r.Session.Player()
	contentType := map[string]string{"json": "application/json", "csv": "text/csv; charset=utf-8"}[format]
	if contentType == "" {
		return web.Refuse(http.StatusUnprocessableEntity, "the format must be json or csv, not %.40q", format)
	}
	nickname, err := r.Site.Store.Nickname(r.Context(), player)
	if err != nil {
		return err
	}
	preferences, err := json.Marshal(r.Preferences())
	if err != nil {
		return err
	}
	// It streams for as long as a client cares to read, as Life's frames do.
	ctx, done, err := r.Site.Work.Streams.Start(r.Context())
	if err != nil {
		return err
	}
	defer done()

	r.Download("cellar-"+r.Arrived.In(r.Site.Zone).Format(time.DateOnly)+"."+format, contentType)
	out, games := r.Stream(contentType), storedGames(ctx, r.Site.Store, player)
	if format == "csv" {
		err = playerdata.WriteCSV(out, nickname, r.Site.Zone, games)
	} else {
		profile := playerdata.Profile{Nickname: nickname, Preferences: preferences}
		err = playerdata.Write(out, profile, games, f.storedPatterns(ctx, r.Site.Store, player))
	}
	if err != nil {
		if ctx.Err() == nil {
			r.Site.Logger.Error("a download failed", "error", err)
		}
		panic(http.ErrAbortHandler) // half a file must not look like a whole one
	}
	return nil
}

func storedGames(ctx context.Context, db *store.Store, player string) iter.Seq2[*mines.Game, error] {
	return func(yield func(*mines.Game, error) bool) {
		for after := (store.Place{}); ; {
			rows, err := db.WholeGames(ctx, player, after, gamesAtOnce)
			if err != nil {
				yield(nil, err)
				return
			}
			for _, row := range rows {
				if after = row.Place; !yield(mines.Decode(row.Record)) {
					return
				}
			}
			if len(rows) < gamesAtOnce {
				return
			}
		}
	}
}

func (f files) storedPatterns(ctx context.Context, db *store.Store, player string) iter.Seq2[playerdata.Pattern, error] {
	return func(yield func(playerdata.Pattern, error) bool) {
		listed, err := db.LifePatterns(ctx, player)
		if err != nil {
			yield(playerdata.Pattern{}, err)
			return
		}
		for _, p := range listed {
			stored, err := db.LifePattern(ctx, player, p.ID)
			if errors.Is(err, store.ErrNotFound) {
				continue // deleted meanwhile
			}
			if err != nil {
				yield(playerdata.Pattern{}, err)
				return
			}
			if !yield(f.shelf.PackPattern(ctx, stored)) {
				return
			}
		}
	}
}
