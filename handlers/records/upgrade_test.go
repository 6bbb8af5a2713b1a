package records_test

import (
	"database/sql"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"reflect"
	"sync"
	"testing"
	"time"

	"github.com/pressly/goose/v3"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/handlers"
	"github.com/cellar-games/cellar/handlers/internal/results"
	"github.com/cellar-games/cellar/internal/store"
	"github.com/cellar-games/cellar/internal/store/storetest"
	"github.com/cellar-games/cellar/internal/work"
)

// storeAtSchema6 writes a player's games as the release with that schema did.
func storeAtSchema6(t *testing.T, config store.Config, player string, games []store.Game) {
	t.Helper()
	driver, source, dialect := "pgx", config.URL, goose.DialectPostgres
	if config.URL == "" {
		driver, source, dialect = "sqlite", filepath.Join(config.DataDir, store.FileName)+"?_pragma=synchronous(OFF)", goose.DialectSQLite3
	}
	must := func(_ any, err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	db, err := sql.Open(driver, source)
	must(db, err)
	defer db.Close()
	provider, err := goose.NewProvider(dialect, db, os.DirFS("../../internal/store/migrations"))
	must(provider, err)
	must(provider.UpTo(t.Context(), 6))
	must(db.Exec(`INSERT INTO players (id, created, nickname) VALUES ($1, 0, '')`, player))
	for _, g := range games {
		must(db.Exec(`INSERT INTO games VALUES ($1, $2, $3, $4, $5, $6, '', $7, '', $8, $9, $10, $11, $12, NULL)`,
			g.Replay, player, g.ID, g.Finished, g.Level, g.Mode, g.Outcome, g.Milliseconds, g.ThreeBV, g.Solved, g.Clicks, g.Record))
	}
	must(db.Exec(`INSERT INTO tallies SELECT player, level, mode, COUNT(*), COUNT(*), 0, 0, 0, MAX(finished) FROM games GROUP BY player, level, mode`))
}

func TestGamesOfAnEarlierReleaseGetTheNewRecords(t *testing.T) {
	t.Parallel()
	var rows []store.Game
	for _, game := range variedGames(t, 510, mines.Beginner, smallBoard) { // more than one batch
		rows = append(rows, results.Row("ann", game))
	}
	rows[0].Record, rows[0].Traits = []byte("damaged"), store.Traits{}

	// records is all that the page could ask for.
	records := func(t *testing.T, db *store.Store) (all []any) {
		add := func(value any, err error) {
			if err != nil {
				t.Fatal(err)
			}
			all = append(all, value)
		}
		add(db.Tallies(t.Context(), "ann"))
		add(db.SizeTallies(t.Context(), "ann", 1, 10))
		add(db.OutdatedPlayers(t.Context(), 1))
		for _, level := range []string{"beginner", "8x8x10"} {
			category := store.Category{Level: level, Mode: "classic"}
			add(db.History(t.Context(), "ann", category, store.HistoryPage{Limit: len(rows)}))
			for _, best := range []store.Best{store.BestTime, store.BestNoFlagTime, store.BestSpeed, store.BestEfficiency} {
				wins, err := db.BestWins(t.Context(), "ann", category, best, 5)
				if len(wins) != 5 {
					t.Errorf("%s has %d wins by measure %d", level, len(wins), best)
				}
				add(wins, err)
			}
		}
		return all
	}
	fresh := storetest.Open(t)
	session := store.Session{Key: "ann", Expires: time.Now().Add(time.Hour)}
	if err := fresh.Commit(t.Context(), session, store.AddPlayer("ann", "ann"), store.KeepGames(rows...)); err != nil {
		t.Fatal(err)
	}
	want := records(t, fresh)

	storetest.EachConfig(t, func(t *testing.T, config store.Config) {
		storeAtSchema6(t, config, "ann", rows)
		instances := []*store.Store{storetest.OpenConfig(t, config), storetest.OpenConfig(t, config)}
		var starts sync.WaitGroup
		for _, db := range instances {
			starts.Go(func() {
				site := handlers.Config{Store: db, Work: work.New(work.DefaultLimits()), Logger: slog.New(slog.DiscardHandler)}
				if _, err := handlers.New(t.Context(), site); err != nil {
					t.Error(err)
				}
			})
		}
		starts.Wait()
		for i, got := range records(t, instances[0]) {
			if !reflect.DeepEqual(got, want[i]) {
				t.Errorf("answer %d:\n got %.600s\nwant %.600s", i, fmt.Sprint(got), fmt.Sprint(want[i]))
			}
		}
	})
}
