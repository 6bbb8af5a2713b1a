package store

import (
	"context"
	"errors"
	"fmt"
)

// RaceDays is how long a race is kept after it was made: as long as an unused session.
const RaceDays = 400

// A Race is a board that several players clear once each. Its times are Unix milliseconds.
type Race struct {
	ID        string
	Maker     string // a player, or "" if they have gone
	MakerSeen int64

	Together             bool
	Made, Starts, Closes int64

	RematchOf, Rematch string // other races, or ""; Rematch is never written

	Mines   string // a hash of the layout
	ToClear int
	Board   []byte
}

const selectRaces = `SELECT r.id, COALESCE(r.maker, ''), r.maker_seen, r.together, r.made, r.starts, r.closes,
	COALESCE(r.rematch_of, ''), COALESCE((SELECT id FROM races WHERE rematch_of = r.id), ''), r.mines, r.to_clear, r.board FROM races r `

func (r *Race) columns() []any {
	return []any{&r.ID, &r.Maker, &r.MakerSeen, &r.Together, &r.Made, &r.Starts, &r.Closes,
		&r.RematchOf, &r.Rematch, &r.Mines, &r.ToClear, &r.Board}
}

// Bytes is about what the race takes to store, with its index entries.
func (r *Race) Bytes() int { return len(r.Board) + 300 }

// AddRace stores a new race. If it is a rematch of a race that has one already,
// it fails with ErrConflict.
func AddRace(r Race) Write {
	return execOr(ErrConflict, `INSERT INTO races (id, maker, maker_seen, made, together, starts, closes, rematch_of, mines, to_clear, board)
		VALUES ($1, $2, $3, $3, $4, 0, $5, NULLIF($6, ''), $7, $8, $9) ON CONFLICT DO NOTHING`,
		r.ID, r.Maker, r.Made, r.Together, r.Closes, r.RematchOf, r.Mines, r.ToClear, r.Board)
}

// Race returns a race, or ErrNotFound.
func (s *Store) Race(ctx context.Context, id string) (r Race, err error) {
	err = s.queryRow(ctx, selectRaces+`WHERE r.id = $1`, id).Scan(r.columns()...)
	return r, err
}

// RacesOf lists the races that a player has made or joined, from before a time, newest first.
func (s *Store) RacesOf(ctx context.Context, player string, before int64, limit int) ([]Race, error) {
	return collect(ctx, s, (*Race).columns, selectRaces+
		`WHERE r.id IN (SELECT id FROM races WHERE maker = $1 UNION SELECT race FROM racers WHERE player = $1)
		AND r.made < $2 ORDER BY r.made DESC, r.id LIMIT $3`, player, before, limit)
}

// OpenRacesMadeBy lists a player's own races that have not closed by a time, newest first.
func (s *Store) OpenRacesMadeBy(ctx context.Context, player string, now int64) ([]Race, error) {
	return collect(ctx, s, (*Race).columns, selectRaces+`WHERE r.maker = $1 AND r.closes > $2 ORDER BY r.made DESC`, player, now)
}

// OpenRacesOnMines lists the races on a layout that a player has joined, and that have not closed by a time.
func (s *Store) OpenRacesOnMines(ctx context.Context, player, mines string, now int64) ([]Race, error) {
	return collect(ctx, s, (*Race).columns, selectRaces+
		`JOIN racers ON race = r.id WHERE player = $1 AND r.mines = $2 AND r.closes > $3`, player, mines, now)
}

// NewestRaces lists everybody's races, for the host.
func (s *Store) NewestRaces(ctx context.Context, limit int) ([]Race, error) {
	return collect(ctx, s, (*Race).columns, selectRaces+`ORDER BY r.made DESC LIMIT $1`, limit)
}

// StartRace sets the common start, unless the race has one or has closed.
func StartRace(id string, now, starts, closes int64) Write {
	return exec(`UPDATE races SET starts = $3, closes = $4 WHERE id = $1 AND starts = 0 AND closes > $2`, id, now, starts, closes)
}

// CloseRace ends a race now, unless it has closed already.
func CloseRace(id string, now int64) Write {
	return exec(`UPDATE races SET closes = $2 WHERE id = $1 AND closes > $2`, id, now)
}

// NoteMaker records that a race's maker has its lobby open.
func NoteMaker(id string, now int64) Write {
	return exec(`UPDATE races SET maker_seen = $2 WHERE id = $1`, id, now)
}

// RemoveRace deletes a race and its standings, or returns ErrNotFound. Its players keep their games.
func (s *Store) RemoveRace(ctx context.Context, id string) error {
	return s.Apply(ctx, execOr(ErrNotFound, `DELETE FROM races WHERE id = $1`, id))
}

// lockRace makes other transactions that lock the race wait for this one.
func lockRace(id string) Write {
	return execOr(ErrNoRace, `UPDATE races SET made = made WHERE id = $1`, id)
}

// ErrNoRace is the cause when a race has been deleted before a change to it could be stored.
var ErrNoRace = errors.New("there is no such race")

func moveRaces(from, into string) Write {
	return exec(`UPDATE races SET maker = $2 WHERE maker = $1`, from, into)
}

// sweepRaces deletes the races that are old, or that nobody is left in.
var sweepRaces = sweep{"races", "id", fmt.Sprintf(`made / 1000 + %d * 86400 <= $1
	OR maker IS NULL AND NOT EXISTS (SELECT 1 FROM racers WHERE race = races.id)`, RaceDays)}
