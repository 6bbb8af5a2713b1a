// Package replayload adds the games of uploaded replay files, and of zips of them,
// to a player's records.
//
// Files are read in batches. A batch takes a turn of about 10 ms on the processor,
// in the queue that Life's runs wait in, and is then stored in one short transaction.
// So a large upload delays no click. If it is cut short, what was stored stays, and
// loading it again adds the rest.
package replayload

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/cellar-games/cellar/games/mines/replayfile"
	"github.com/cellar-games/cellar/handlers/internal/results"
	"github.com/cellar-games/cellar/handlers/web"
	"github.com/cellar-games/cellar/internal/playerdata"
	"github.com/cellar-games/cellar/internal/store"
	"github.com/cellar-games/cellar/templates"
)

const (
	// A batch ends with the file that takes it past batchTime.
	batchTime  = 10 * time.Millisecond
	batchFiles = 25
	// A larger file can take up to a second, so it is read without a turn, as a player's data is.
	maxBatchedBytes = 256 << 10

	// Reading a file takes up to readGrowth times its size, and never over maxReadBytes.
	readGrowth   = 20
	maxReadBytes = 48 << 20
)

// Takes reports whether data looks like a replay file or a zip, whole or not.
func Takes(data []byte) bool { return isZip(data) || replayfile.Is(data) }

// Load stores the games of some files, and answers the request.
func Load(r *web.Request, files []web.File) error {
	if err := r.Update(func(r *web.Request) error { r.Session.EnsurePlayer(); return nil }); err != nil {
		return err
	}
	l := &loader{r: r, player: r.Session.Player(), report: NewView(r)}
	err := r.Site.Work.Loads.Do(r.Context(), func(ctx context.Context) error { return l.loadAll(ctx, files) })
	if l.report.Added > 0 {
		// The stored games need this even if the visitor has left.
		err = errors.Join(err, results.FinishLoading(context.WithoutCancel(r.Context()), r.Site, l.player, l.report.Added))
	}
	return l.answer(err)
}

type loader struct {
	r      *web.Request
	player string
	room   int // for games, under the limit

	report *templates.ReplayFiles

	stream http.ResponseWriter // nil until the page with the progress bar has begun
	shown  int                 // the percentage that it shows
}

func (l *loader) loadAll(ctx context.Context, files []web.File) error {
	list := lister{memory: l.r.Site.Work.Memory}
	defer list.release()
	for _, file := range files {
		if err := list.add(file); err != nil {
			return err
		}
	}
	tallies, err := l.r.Site.Store.Tallies(ctx, l.player)
	if err != nil {
		return err
	}
	l.room = playerdata.MaxGames
	for _, tally := range tallies {
		l.room -= tally.Games
	}
	l.report.Total = len(list.entries)
	for entries := list.entries; len(entries) > 0; {
		batch, err := l.readBatch(ctx, entries)
		if err != nil {
			return err
		}
		if err := l.storeBatch(ctx, batch); err != nil {
			return err
		}
		if err := l.showProgress(); err != nil {
			return err
		}
		entries = entries[len(batch):]
	}
	return nil
}

// A reading is what came of one entry: a game, or a refusal.
type reading struct {
	name    string
	row     store.Game
	mouse   []byte
	refusal error
}

// readBatch reads at least one of the entries, from the front.
func (l *loader) readBatch(ctx context.Context, entries []entry) ([]reading, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if entries[0].size > maxBatchedBytes {
		read, err := l.read(entries[0])
		return []reading{read}, err
	}
	done, err := l.r.Site.Work.Turns.Wait(ctx)
	if err != nil {
		return nil, err
	}
	defer done()
	var batch []reading
	began := time.Now()
	for _, e := range entries[:min(len(entries), batchFiles)] {
		if e.size > maxBatchedBytes {
			break
		}
		read, err := l.read(e)
		if err != nil {
			return nil, err
		}
		batch = append(batch, read)
		if time.Since(began) > batchTime {
			break
		}
	}
	return batch, nil
}

// read fails only for want of memory. What is wrong with the file is in the reading.
func (l *loader) read(e entry) (reading, error) {
	release, err := l.r.Site.Work.Memory.Reserve(min(readGrowth*e.size, maxReadBytes))
	if err != nil {
		return reading{}, err
	}
	defer release()
	replay, refusal := e.replay(l.r.Arrived.In(l.r.Site.Zone))
	if refusal != nil {
		return reading{name: e.name, refusal: refusal}, nil
	}
	return reading{name: e.name, row: results.Row(l.player, replay.Game), mouse: replay.Mouse.Encode()}, nil
}

func (l *loader) storeBatch(ctx context.Context, batch []reading) error {
	db := l.r.Site.Store
	var rows []store.Game
	var paths []store.Write
	bytes, fresh := 0, map[string]bool{}
	for i := range batch {
		row := &batch[i].row
		if batch[i].refusal != nil || fresh[row.ID] {
			continue
		}
		stored, err := db.ReplayFromFile(ctx, l.player, row.ID)
		if err == nil {
			row.Replay = stored // a game that came with a merge keeps the link it had
			continue
		}
		if !errors.Is(err, store.ErrNotFound) {
			return err
		}
		fresh[row.ID] = true
		rows = append(rows, *row)
		paths = append(paths, store.KeepMousePath(row.Replay, batch[i].mouse))
		bytes += row.Bytes() + len(batch[i].mouse)
	}
	if err := l.keep(ctx, rows, paths, bytes); err != nil {
		return err
	}
	l.report.Added += len(rows)
	for _, read := range batch {
		if read.refusal != nil {
			l.report.AddRefusal(read.name, read.refusal)
		} else {
			l.report.AddGame(read.name, results.View(l.r, read.row))
		}
	}
	return nil
}

func (l *loader) keep(ctx context.Context, rows []store.Game, paths []store.Write, bytes int) error {
	const maxAttempts = 5
	db := l.r.Site.Store
	if len(rows) == 0 {
		return nil
	}
	if l.report.Added+len(rows) > l.room {
		return results.ErrTooMany
	}
	if err := db.Claim(ctx, bytes); err != nil {
		return err
	}
	writes := append([]store.Write{store.KeepGames(rows...)}, paths...)
	for attempt := 1; ; attempt++ {
		// Another upload of the same player may have changed a tally meanwhile.
		err := db.Apply(ctx, writes...)
		if !errors.Is(err, store.ErrConflict) || attempt == maxAttempts {
			return err
		}
	}
}
