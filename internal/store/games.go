package store

import "context"

// The outcomes of a game.
const (
	Won       = "won"
	Lost      = "lost"
	Abandoned = "abandoned"
)

// A Game is a game of Minesweeper that is over. All but its Replay, its Player and
// an [ExtraAttempt] derive from its Record, and are stored to be searched and listed.
type Game struct {
	Replay, Player string
	Place
	Category
	Day      string
	Outcome  string
	Handicap string // why the game cannot set a record, such as "assisted"; or ""

	Milliseconds            int64
	ThreeBV, Solved, Clicks int

	Traits

	Record []byte // left out of lists, except by [Store.WholeGames]
}

// Traits are what a game's records and history tell it apart by.
type Traits struct {
	Size         string // as "8x8x10", at a level that mixes sizes; or ""
	NoFlags      bool
	QuickRestart bool // it was abandoned so soon that it is no loss
}

// IsRanked reports whether [Store.BestWins] considers the game.
func (g *Game) IsRanked() bool { return g.Outcome == Won && g.Handicap == "" && g.Clicks != 1 }

// A Place puts a player's games in order. The zero value comes before them all.
type Place struct {
	Finished int64 // Unix milliseconds
	ID       string
}

const (
	gameColumns = `replay, player, finished, id, level, mode, day, outcome, handicap, milliseconds, three_bv, solved, clicks,
		size, no_flags, quick_restart`
	// resolvedReplay is the link $1 or, if a merge made that an alias, the link it leads to.
	resolvedReplay = `COALESCE((SELECT replay FROM replay_aliases WHERE alias = $1), $1)`
)

func (g *Game) columns() []any {
	return []any{&g.Replay, &g.Player, &g.Finished, &g.ID, &g.Level, &g.Mode, &g.Day,
		&g.Outcome, &g.Handicap, &g.Milliseconds, &g.ThreeBV, &g.Solved, &g.Clicks, &g.Size, &g.NoFlags, &g.QuickRestart}
}

func (g *Game) columnsAndRecord() []any { return append(g.columns(), &g.Record) }

// Bytes is about what the game takes to store, with its index entries.
func (g *Game) Bytes() int { return len(g.Record) + 550 }

// KeepGames stores games of one player, and adds them to their tallies. One that
// the player has already is left out. A daily game on a day that has a result
// already is stored as an [ExtraAttempt].
func KeepGames(games ...Game) Write {
	return func(ctx context.Context, tx *Tx) error {
		fresh := map[Category][]Game{}
		for _, g := range games {
			if g.Level == DailyLevel && g.Handicap == "" {
				var err error
				g.Handicap, err = dailyHandicap(ctx, tx, g)
				if err != nil {
					return err
				}
			}
			added, err := tx.Exec(ctx, `INSERT INTO games (`+gameColumns+`, record)
				VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17) ON CONFLICT DO NOTHING`,
				g.Replay, g.Player, g.Finished, g.ID, g.Level, g.Mode, g.Day,
				g.Outcome, g.Handicap, g.Milliseconds, g.ThreeBV, g.Solved, g.Clicks, g.Size, g.NoFlags, g.QuickRestart, g.Record)
			if err != nil {
				return err
			}
			if added == 0 {
				continue
			}
			for _, category := range g.categories() {
				fresh[category] = append(fresh[category], g)
			}
		}
		for category, alike := range fresh {
			if err := addToTally(ctx, tx, category, alike); err != nil {
				return err
			}
		}
		return nil
	}
}

// Game returns the game behind a replay link, or ErrNotFound.
func (s *Store) Game(ctx context.Context, replay string) (g Game, err error) {
	err = s.queryRow(ctx, `SELECT `+gameColumns+`, record FROM games WHERE replay = `+resolvedReplay, replay).Scan(g.columnsAndRecord()...)
	return g, err
}

// HasGame reports whether [KeepGames] would leave a game out.
func (s *Store) HasGame(ctx context.Context, g Game) (has bool, err error) {
	err = s.queryRow(ctx, `SELECT EXISTS (SELECT 1 FROM games WHERE replay = $1)
		OR EXISTS (SELECT 1 FROM games WHERE player = $2 AND finished = $3 AND id = $4)`,
		g.Replay, g.Player, g.Finished, g.ID).Scan(&has)
	return has, err
}

// StoredReplay returns the replay id under which a game is stored, or ErrNotFound.
func (s *Store) StoredReplay(ctx context.Context, g Game) (replay string, err error) {
	err = s.queryRow(ctx, `SELECT replay FROM games WHERE player = $1 AND finished = $2 AND id = $3`,
		g.Player, g.Finished, g.ID).Scan(&replay)
	return replay, err
}

// AfterLoading is called when some games have been stored at once. Until PostgreSQL next
// analyses the table it expects a player to have few, and would read them all to find one.
func (s *Store) AfterLoading(ctx context.Context, games int) error {
	const many = 1000
	if games < many {
		return nil
	}
	return s.db.analyseGames(ctx)
}

// WholeGames lists a player's games from after a place, oldest first, with their records.
func (s *Store) WholeGames(ctx context.Context, player string, after Place, limit int) ([]Game, error) {
	return collect(ctx, s, (*Game).columnsAndRecord, `SELECT `+gameColumns+`, record FROM games
		WHERE player = $1 AND (finished, id) > ($2, $3) ORDER BY finished, id LIMIT $4`,
		player, after.Finished, after.ID, limit)
}
