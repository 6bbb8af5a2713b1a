package records

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"iter"
	"net/http"
	"time"

	"github.com/cellar-games/cellar/games/life/workbench"
	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/handlers/internal/dailyboard"
	"github.com/cellar-games/cellar/handlers/internal/racetable"
	"github.com/cellar-games/cellar/handlers/web"
	"github.com/cellar-games/cellar/internal/playerdata"
	"github.com/cellar-games/cellar/internal/store"
	"github.com/cellar-games/cellar/internal/work"
)

// A Shelf turns a player's Life patterns into what a file holds, and back.
type Shelf interface {
	PackPattern(ctx context.Context, stored store.LifePattern) (playerdata.Pattern, error)
	// UnpackPattern checks a pattern from a file. It returns the write that stores
	// it, and how many bytes that write holds.
	UnpackPattern(ctx context.Context, player string, p playerdata.Pattern) (write store.Write, bytes int, err error)
}

// A handler serves the requests that need a [Shelf]: downloads, uploads and merges.
type handler struct{ shelf Shelf }

const (
	// gamesAtOnce are read or written together, so that a slow client holds no
	// database connection, and a long history does not delay other players' clicks.
	gamesAtOnce = 100

	// heldBackBytes of a download are made before any is sent, so that a failure
	// until then is answered with its own status and sentence.
	heldBackBytes = 256 << 10

	// A download that has begun cannot be refused any more, so it waits for a busy server.
	busyRetries = 120
	busyPause   = 500 * time.Millisecond
)

func (h handler) download(r *web.Request) error {
	dailyboard.Settle(r)
	racetable.Settle(r)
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
	// A slow client may read for a long time, so a download takes a stream's slot.
	ctx, done, err := r.Site.Work.Streams.Start(r.Context())
	if err != nil {
		return err
	}
	defer done()

	r.Download("cellar-"+r.Arrived.In(r.Site.Zone).Format(time.DateOnly)+"."+format, contentType)
	response := &lazyResponse{r: r, contentType: contentType}
	out := bufio.NewWriterSize(response, heldBackBytes)
	games := storedGames(ctx, r.Site.Store, player, format == "json")
	if format == "csv" {
		err = playerdata.WriteCSV(out, nickname, r.Site.Zone, games)
	} else {
		profile := playerdata.Profile{Nickname: nickname, Preferences: preferences, UnderWay: gamesUnderWay(r)}
		err = h.writeEverything(ctx, out, response, profile, games)
	}
	if err == nil {
		err = out.Flush()
	}
	if err == nil || !response.begun() {
		return err
	}
	if ctx.Err() == nil {
		r.Site.Logger.Error("a download failed", "error", err)
	}
	panic(http.ErrAbortHandler) // half a file must not look like a whole one
}

// writeEverything lists the patterns before it asks for their version, so that one
// saved meanwhile cannot be newer than the file says.
func (h handler) writeEverything(ctx context.Context, out io.Writer, response *lazyResponse, profile playerdata.Profile, games iter.Seq2[playerdata.Game, error]) error {
	db, player := response.r.Site.Store, response.r.Session.Player()
	listed, err := db.LifePatterns(ctx, player)
	if err != nil {
		return err
	}
	version, err := db.LifeRecordVersion(ctx, player)
	if err != nil {
		return err
	}
	profile.AllStates = workbench.NeedsAnyRule(version)
	release, err := addTraining(ctx, response.r.Site, player, &profile)
	if err != nil {
		return err
	}
	defer release()
	return playerdata.Write(out, profile, games, h.storedPatterns(ctx, db, listed, response))
}

// A lazyResponse sends its status and headers only with its first bytes.
type lazyResponse struct {
	r           *web.Request
	contentType string
	stream      http.ResponseWriter
}

func (l *lazyResponse) begun() bool { return l.stream != nil }

func (l *lazyResponse) Write(p []byte) (int, error) {
	if !l.begun() {
		l.stream = l.r.Stream(l.contentType)
	}
	n, err := l.stream.Write(p)
	if err != nil {
		return n, err
	}
	return n, http.NewResponseController(l.stream).Flush()
}

func storedGames(ctx context.Context, db *store.Store, player string, withMouse bool) iter.Seq2[playerdata.Game, error] {
	return func(yield func(playerdata.Game, error) bool) {
		var after store.Place
		for {
			rows, err := db.WholeGames(ctx, player, after, gamesAtOnce)
			if err != nil {
				yield(playerdata.Game{}, err)
				return
			}
			for _, row := range rows {
				game, err := mines.Decode(row.Record)
				var mouse []byte
				if err == nil && withMouse {
					mouse, err = db.MousePath(ctx, row)
				}
				if !yield(playerdata.Game{Game: game, ExtraAttempt: row.Handicap == store.ExtraAttempt, Mouse: mouse}, err) {
					return
				}
				after = row.Place
			}
			if len(rows) < gamesAtOnce {
				return
			}
		}
	}
}

func (h handler) storedPatterns(ctx context.Context, db *store.Store, listed []store.LifePattern, response *lazyResponse) iter.Seq2[playerdata.Pattern, error] {
	return func(yield func(playerdata.Pattern, error) bool) {
		for _, p := range listed {
			stored, err := db.LifePattern(ctx, p.Player, p.ID)
			if errors.Is(err, store.ErrNotFound) {
				continue // deleted meanwhile
			}
			if err != nil {
				yield(playerdata.Pattern{}, err)
				return
			}
			if !yield(h.pack(ctx, stored, response.begun())) {
				return
			}
		}
	}
}

// pack writes a pattern as text. If mustWait, it tries again while the server is busy.
func (h handler) pack(ctx context.Context, stored store.LifePattern, mustWait bool) (playerdata.Pattern, error) {
	for retries := 0; ; retries++ {
		packed, err := h.shelf.PackPattern(ctx, stored)
		busy := errors.Is(err, work.ErrBusy) || errors.Is(err, work.ErrMemory)
		if !busy || !mustWait || retries == busyRetries {
			return packed, err
		}
		select {
		case <-ctx.Done():
			return packed, ctx.Err()
		case <-time.After(busyPause):
		}
	}
}
