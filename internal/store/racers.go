package store

import (
	"context"
	"fmt"
)

const (
	// MaxRacers is three school classes.
	MaxRacers = 100
	// maxRacerRows counts those who were removed too.
	maxRacerRows = 2 * MaxRacers
)

// ErrRaceFull refuses one more player than [MaxRacers].
var ErrRaceFull = fmt.Errorf("this race is full: the limit is %d players", MaxRacers)

// A Racer is a player's place in a race.
type Racer struct {
	Race, Player string
	ID           string // names the racer in forms, and their game
	Number       int    // in the order of joining; the store sets it
	Nickname     string
	Joined       int64 // Unix milliseconds
	Removed      bool
	Challenger   bool // their result is the earlier game that the race was made from

	Outcome      string // Won, Lost or ""
	Handicap     string
	Cleared      int
	Milliseconds int64
	Replay       string // "" until the game is stored
}

// RacerBytes is about what a racer takes to store, with its index entries.
const RacerBytes = 350

const racerColumns = `race, player, id, number, nickname, joined, removed, challenger, outcome, handicap, cleared, milliseconds, replay`

func (r *Racer) columns() []any {
	return []any{&r.Race, &r.Player, &r.ID, &r.Number, &r.Nickname, &r.Joined, &r.Removed, &r.Challenger,
		&r.Outcome, &r.Handicap, &r.Cleared, &r.Milliseconds, &r.Replay}
}

// AddRacer enters a player in a race, unless they are in it. It fails with
// [ErrRaceFull] or [ErrNoRace].
func AddRacer(r Racer) Write {
	return inOrder([]Write{
		lockRace(r.Race),
		exec(`INSERT INTO racers (`+racerColumns+`)
			VALUES ($1, $2, $3, (SELECT COALESCE(MAX(number), 0) + 1 FROM racers WHERE race = $1), $4, $5, FALSE, $6, $7, $8, $9, $10, $11)
			ON CONFLICT DO NOTHING`,
			r.Race, r.Player, r.ID, r.Nickname, r.Joined, r.Challenger, r.Outcome, r.Handicap, r.Cleared, r.Milliseconds, r.Replay),
		checkRoom(r.Race),
	})
}

// checkRoom fails if a race, which must be locked, has too many players.
func checkRoom(race string) Write {
	return func(ctx context.Context, tx *Tx) error {
		var rows, present int
		err := tx.QueryRow(ctx, `SELECT COUNT(*), COUNT(*) FILTER (WHERE NOT removed) FROM racers WHERE race = $1`, race).Scan(&rows, &present)
		if err == nil && (present > MaxRacers || rows > maxRacerRows) {
			return ErrRaceFull
		}
		return err
	}
}

// UpdateRacer stores how far a racer has got: their outcome, cells, time and replay.
func UpdateRacer(r Racer) Write {
	return exec(`UPDATE racers SET outcome = $3, cleared = $4, milliseconds = $5, replay = $6 WHERE race = $1 AND player = $2`,
		r.Race, r.Player, r.Outcome, r.Cleared, r.Milliseconds, r.Replay)
}

// SetRacerReplay links the game of a racer who did not finish.
func SetRacerReplay(player, id, replay string) Write {
	return exec(`UPDATE racers SET replay = $3 WHERE player = $1 AND id = $2`, player, id, replay)
}

// RenameRacer sets what a player is called in one race.
func RenameRacer(race, player, nickname string) Write {
	return exec(`UPDATE racers SET nickname = $3 WHERE race = $1 AND player = $2`, race, player, nickname)
}

// SetRacerRemoved takes a racer out of a race, or lets them back in if there is room.
func SetRacerRemoved(race, id string, removed bool) Write {
	return inOrder([]Write{
		lockRace(race),
		exec(`UPDATE racers SET removed = $3 WHERE race = $1 AND id = $2`, race, id, removed),
		checkRoom(race),
	})
}

// Racer returns a player's place in a race, or ErrNotFound.
func (s *Store) Racer(ctx context.Context, race, player string) (r Racer, err error) {
	err = s.queryRow(ctx, `SELECT `+racerColumns+` FROM racers WHERE race = $1 AND player = $2`, race, player).Scan(r.columns()...)
	return r, err
}

// Racers lists a race's players in the order in which they joined, with those who were removed.
func (s *Store) Racers(ctx context.Context, race string) ([]Racer, error) {
	return collect(ctx, s, (*Racer).columns, `SELECT `+racerColumns+` FROM racers WHERE race = $1 ORDER BY number`, race)
}

// UnfinishedRacers lists a player's places in the races that they have yet to finish, and that have not closed by a time.
func (s *Store) UnfinishedRacers(ctx context.Context, player string, now int64) ([]Racer, error) {
	return collect(ctx, s, (*Racer).columns, `SELECT `+racerColumns+` FROM racers
		WHERE player = $1 AND outcome = '' AND (SELECT closes FROM races WHERE races.id = race) > $2`, player, now)
}

// HasRacedMines reports whether a player has finished a race on a layout.
func (s *Store) HasRacedMines(ctx context.Context, player, mines string) (has bool, err error) {
	err = s.queryRow(ctx, `SELECT EXISTS (SELECT 1 FROM racers JOIN races ON races.id = race
		WHERE player = $1 AND outcome <> '' AND mines = $2)`, player, mines).Scan(&has)
	return has, err
}

// RaceNickname is the name that a player last gave in a race, or else their name on the daily leaderboard.
func (s *Store) RaceNickname(ctx context.Context, player string) (nickname string, err error) {
	err = s.queryRow(ctx, `SELECT COALESCE(
		(SELECT nickname FROM racers WHERE player = $1 ORDER BY joined DESC LIMIT 1),
		(SELECT nickname FROM players WHERE id = $1), '')`, player).Scan(&nickname)
	return nickname, err
}

// mergeRacers moves a player's places. Of two in one race, a finished one stays, since
// its player has seen the mines. Otherwise the one taken first does.
func mergeRacers(from, into string) Write {
	return inOrder([]Write{
		exec(`DELETE FROM racers WHERE player = $2 AND EXISTS (SELECT 1 FROM racers theirs
			WHERE theirs.player = $1 AND theirs.race = racers.race
			AND (theirs.outcome = '', theirs.number) < (racers.outcome = '', racers.number))`, from, into),
		exec(`UPDATE racers SET player = $2 WHERE player = $1 AND race NOT IN (SELECT race FROM racers WHERE player = $2)`, from, into),
	})
}
