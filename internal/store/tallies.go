package store

import (
	"context"
	"errors"
	"slices"
)

// A Tally sums up a player's games in one category.
type Tally struct {
	Category
	Games    int
	Restarts int // the quick ones
	Counted  int // the other games with no handicap, which alone make up the figures below

	Won, Streak, BestStreak int

	Latest int64 // when the last game finished, in Unix milliseconds
}

func (t *Tally) columns() []any {
	return []any{&t.Level, &t.Mode, &t.Games, &t.Counted, &t.Won, &t.Streak, &t.BestStreak, &t.Latest, &t.Restarts}
}

func (t *Tally) add(g Game) {
	t.Games++
	t.Latest = max(t.Latest, g.Finished)
	if g.QuickRestart {
		t.Restarts++
		return
	}
	if g.Handicap != "" {
		return
	}
	t.Counted++
	if g.Outcome != Won {
		t.Streak = 0
		return
	}
	t.Won++
	t.Streak++
	t.BestStreak = max(t.BestStreak, t.Streak)
}

const tallyColumns = `level, mode, games, counted, won, streak, best_streak, latest, restarts`

// replace stores the tally if the stored one still has this many games. Every
// change adds a game, so that count serves as a version.
func (t Tally) replace(player string, games int) Write {
	return execOr(ErrConflict, `INSERT INTO tallies (player, `+tallyColumns+`, of_size) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11)
		ON CONFLICT (player, level, mode) DO UPDATE SET games = excluded.games, counted = excluded.counted, won = excluded.won,
			streak = excluded.streak, best_streak = excluded.best_streak, latest = excluded.latest, restarts = excluded.restarts
		WHERE tallies.games = $12`,
		player, t.Level, t.Mode, t.Games, t.Counted, t.Won, t.Streak, t.BestStreak, t.Latest, t.Restarts, t.IsSize(), games)
}

const selectTallies = `SELECT ` + tallyColumns + ` FROM tallies WHERE player = $1 `

const selectTally = selectTallies + `AND level = $2 AND mode = $3`

// addToTally takes games of one player.
func addToTally(ctx context.Context, tx *Tx, category Category, games []Game) error {
	player, tally := games[0].Player, Tally{Category: category}
	err := tx.QueryRow(ctx, selectTally, player, tally.Level, tally.Mode).Scan(tally.columns()...)
	if err != nil && !errors.Is(err, ErrNotFound) {
		return err
	}
	before := tally.Games
	for _, g := range games {
		tally.add(g)
	}
	return tally.replace(player, before)(ctx, tx)
}

// Tallies lists a player's categories, the one last played first. Each game is in
// one of them, so the custom sizes are left out.
func (s *Store) Tallies(ctx context.Context, player string) ([]Tally, error) {
	return collect(ctx, s, (*Tally).columns, selectTallies+`AND of_size = FALSE ORDER BY latest DESC`, player)
}

// SizeTallies lists the custom sizes with at least so many games that count, the one last played first.
func (s *Store) SizeTallies(ctx context.Context, player string, counted, limit int) ([]Tally, error) {
	return collect(ctx, s, (*Tally).columns, selectTallies+`AND of_size = TRUE AND counted >= $2 ORDER BY latest DESC LIMIT $3`,
		player, counted, limit)
}

// Tally returns one category's, which is empty if it has no games.
func (s *Store) Tally(ctx context.Context, player string, c Category) (Tally, error) {
	tally := Tally{Category: c}
	err := s.queryRow(ctx, selectTally, player, c.Level, c.Mode).Scan(tally.columns()...)
	if errors.Is(err, ErrNotFound) {
		return tally, nil
	}
	return tally, err
}

// talliesAtOnce keeps a transaction short for a player with very many custom sizes.
const talliesAtOnce = 500

// maxRecounts is how often Recount starts over for a game that ended meanwhile.
const maxRecounts = 5

// Recount works a player's tallies out afresh. Streaks need it after games have
// been added out of order.
func (s *Store) Recount(ctx context.Context, player string) error {
	for attempt := 1; ; attempt++ {
		err := s.recount(ctx, player)
		if !errors.Is(err, ErrConflict) || attempt == maxRecounts {
			return err
		}
	}
}

// recount reads outside the transaction, which would otherwise hold up every click.
func (s *Store) recount(ctx context.Context, player string) error {
	all, err := collect(ctx, s, (*Tally).columns, selectTallies, player)
	if err != nil {
		return err
	}
	stored := map[Category]Tally{}
	for _, tally := range all {
		stored[tally.Category] = tally
	}
	tallies, err := tallyGames(ctx, s.db.reader(), `player = $1`, player)
	if err != nil {
		return err
	}
	var writes []Write
	for category, tally := range tallies {
		if tally != stored[category] {
			writes = append(writes, tally.replace(player, stored[category].Games))
		}
	}
	for batch := range slices.Chunk(writes, talliesAtOnce) {
		if err := s.Apply(ctx, batch...); err != nil {
			return err
		}
	}
	return nil
}

// recountDaily works out the tally of daily games afresh, after a change to which of them count.
func recountDaily(ctx context.Context, tx *Tx, player string) error {
	tallies, err := tallyGames(ctx, tx, `player = $1 AND level = 'daily'`, player)
	if err != nil {
		return err
	}
	for _, t := range tallies {
		_, err := tx.Exec(ctx, `UPDATE tallies SET counted = $4, won = $5, streak = $6, best_streak = $7
			WHERE player = $1 AND level = $2 AND mode = $3`, player, t.Level, t.Mode, t.Counted, t.Won, t.Streak, t.BestStreak)
		if err != nil {
			return err
		}
	}
	return nil
}

// tallyGames sums up the games that meet a condition, in which $1 is the player.
func tallyGames(ctx context.Context, tx *Tx, condition, player string) (map[Category]Tally, error) {
	rows, err := tx.query(ctx, `SELECT level, mode, outcome, handicap, finished, size, quick_restart FROM games
		WHERE `+condition+` ORDER BY finished, id`, player)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	tallies := map[Category]Tally{}
	for rows.Next() {
		var g Game
		if err := rows.Scan(&g.Level, &g.Mode, &g.Outcome, &g.Handicap, &g.Finished, &g.Size, &g.QuickRestart); err != nil {
			return nil, classify(err)
		}
		for _, category := range g.categories() {
			tally := tallies[category]
			tally.Category = category
			tally.add(g)
			tallies[category] = tally
		}
	}
	return tallies, classify(rows.Err())
}
