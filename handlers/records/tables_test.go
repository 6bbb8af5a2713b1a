package records_test

import (
	"bytes"
	"database/sql"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/cellar-games/cellar/internal/store"
	"github.com/cellar-games/cellar/internal/store/storetest"
)

// countRows counts the rows of every table, by way of a backup.
func countRows(t *testing.T, config store.Config) map[string]int {
	t.Helper()
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	file := filepath.Join(t.TempDir(), "backup")
	check(store.Backup(t.Context(), config, file))
	backup, err := sql.Open("sqlite", file)
	check(err)
	defer backup.Close()
	var names string
	check(backup.QueryRow(`SELECT group_concat(name) FROM sqlite_schema
		WHERE type = 'table' AND name NOT LIKE 'sqlite%' AND name NOT LIKE '%_db_version'`).Scan(&names))
	counts := map[string]int{}
	for name := range strings.SplitSeq(names, ",") {
		var count int
		check(backup.QueryRow(`SELECT COUNT(*) FROM ` + name).Scan(&count))
		counts[name] = count
	}
	return counts
}

// fillEveryTable returns the only player on a site, with a row in each of store.PlayerTables.
func fillEveryTable(t *testing.T, config store.Config, newPlayer func() player) player {
	t.Helper()
	p, twin := newPlayer(), newPlayer()
	p.Must("/daily/new")
	p.Lose("/daily")
	p.Must(p.Must("/races").Header.Get("HX-Redirect") + "/start")
	p.Must("/life/soup", "width", "300", "height", "300")
	p.Must("/life/save", "name", "Soup")
	p.Submit("/life/share", "name", "Shared soup")
	p.Upload("/records/import", trainedFile(`{"name":"1-2","points":1,"solved":1}`, `{"id":"abc","streak":1,"answered":"2030-01-01T00:00:00Z"}`))
	p.Upload("/records/replays", replayFile(0))
	// Merging a copy of the player leaves aliases.
	twin.Upload("/records/import", p.download())
	twin.joinDevice(t, p)
	p.studied("/records") // so that no mistake is added between two counts

	counts := countRows(t, config)
	for _, table := range store.PlayerTables {
		if counts[table.Name] == 0 {
			t.Fatalf("%s is empty: make fillEveryTable store a row there", table.Name)
		}
	}
	return p
}

func TestEveryTableIsRegistered(t *testing.T) {
	t.Parallel()
	config := store.Config{DataDir: t.TempDir()}
	storetest.OpenConfig(t, config)
	for name := range countRows(t, config) {
		isPlayers := slices.ContainsFunc(store.PlayerTables, func(table store.PlayerTable) bool { return table.Name == name })
		if isPlayers == slices.Contains(store.SharedTables, name) {
			t.Errorf("%s must be in either store.PlayerTables or store.SharedTables", name)
		}
	}
}

func TestDeletingAndSweepingForgetNoTable(t *testing.T) {
	t.Parallel()
	storetest.EachConfig(t, func(t *testing.T, config store.Config) {
		db := storetest.OpenConfig(t, config)
		newPlayer := newSite(t, db)
		wantEmpty := func(after string) {
			counts := countRows(t, config)
			for _, table := range store.PlayerTables {
				if counts[table.Name] != 0 {
					t.Fatalf("%s left %d rows in %s", after, counts[table.Name], table.Name)
				}
			}
		}
		fillEveryTable(t, config, newPlayer).Submit("/records/delete", "confirm", "yes")
		wantEmpty("Delete everything")

		fillEveryTable(t, config, newPlayer)
		if _, err := db.Sweep(t.Context(), time.Now().AddDate(0, 0, 401)); err != nil {
			t.Fatal(err)
		}
		wantEmpty("a sweep")
	})
}

func TestMergingAndDownloadingForgetNoTable(t *testing.T) {
	t.Parallel()
	storetest.EachConfig(t, func(t *testing.T, config store.Config) {
		db := storetest.OpenConfig(t, config)
		newPlayer := newSite(t, db)
		p, other := fillEveryTable(t, config, newPlayer), newPlayer()
		sweepAndCount := func() map[string]int {
			if _, err := db.Sweep(t.Context(), time.Now()); err != nil {
				t.Fatal(err)
			}
			return countRows(t, config)
		}
		alone := sweepAndCount()

		elsewhere := store.Config{DataDir: t.TempDir()}
		abroad := newSite(t, storetest.OpenConfig(t, elsewhere))()
		abroad.Upload("/records/import", p.download())
		abroad.studied("/records")
		loaded := countRows(t, elsewhere)

		other.Must("/settings", "theme", "dark")
		link := other.makeLink()
		apart := sweepAndCount()
		p.Submit(link)
		merged := sweepAndCount()

		for _, table := range store.PlayerTables {
			name := table.Name
			if table.Downloaded && loaded[name] != alone[name] {
				t.Errorf("a download carried %d of the %d rows of %s", loaded[name], alone[name], name)
			}
			if lost := merged[name] < apart[name]; lost != table.LostInMerge {
				t.Errorf("a merge turned %d rows of %s into %d", apart[name], name, merged[name])
			}
		}
	})
}

func TestDeletedPlayersCannotBeReadInTheSQLiteFiles(t *testing.T) {
	t.Parallel()
	config := store.Config{DataDir: t.TempDir()}
	newPlayer := newSite(t, storetest.OpenConfig(t, config))
	random := rand.New(rand.NewPCG(1, 1))
	players := make([]player, 6)
	mark := func(i int) string { return fmt.Sprintf("Zq%02dx", i) }
	for i := range players {
		players[i] = newPlayer().using(mark(i))
	}
	for round := range 4 {
		for i, p := range players {
			name := mark(i) + strings.Repeat("n", random.IntN(14))
			p.savePattern(name, fmt.Sprintf("#N %s\n%do!", name, 3+round))
			p.Must("/life/soup", "width", fmt.Sprint(8+random.IntN(60)), "height", "40")
			p.Must("/daily/nickname", "nickname", name)
		}
	}
	isReadable := func(i int) bool {
		return slices.ContainsFunc([]string{store.FileName, store.FileName + "-wal"}, func(file string) bool {
			content, err := os.ReadFile(filepath.Join(config.DataDir, file))
			if err != nil {
				t.Fatal(err)
			}
			return bytes.Contains(content, []byte(mark(i)))
		})
	}
	for _, i := range random.Perm(len(players)) {
		if !isReadable(i) {
			t.Fatalf("player %d is not in the files to begin with", i)
		}
		players[i].Submit("/records/delete", "confirm", "yes")
		if isReadable(i) {
			t.Errorf("player %d can still be read", i)
		}
	}
}
