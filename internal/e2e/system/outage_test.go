//go:build linux

package system_test

import (
	"database/sql"
	"errors"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
	"golang.org/x/sys/unix"

	"github.com/cellar-games/cellar/internal/e2e/rig"
	"github.com/cellar-games/cellar/internal/store"
	"github.com/cellar-games/cellar/internal/store/storetest"
)

func healthy(t *testing.T, server *rig.Server) bool {
	return exec.Command(rig.Binary(t), "healthcheck", "--listen", strings.TrimPrefix(server.URL, "http://")).Run() == nil
}

// checkOutage plays both games through a fault and its repair.
func checkOutage(t *testing.T, server *rig.Server, spoil, repair func() error) {
	players := []tally{newTally(t, server.URL, false), newTally(t, server.URL, true)}
	if !healthy(t, server) {
		t.Fatal("the health check fails before the fault")
	}
	if err := spoil(); err != nil {
		t.Fatal(err)
	}
	shown := make([]int, len(players))
	for i, player := range players {
		for shown[i] < tallyMoves && player.move(shown[i]) == http.StatusOK { // a file may have room left
			shown[i]++
		}
	}
	reply := players[0].Post("/mines/move", "cell", "0,95", "action", "flag")
	if reply.Status != http.StatusServiceUnavailable || !strings.Contains(reply.Text, "storage") || reply.Header.Get("Retry-After") == "" {
		t.Errorf("a move got %d: %.200s", reply.Status, reply.Text)
	}
	if healthy(t, server) {
		t.Error("the health check passes during the fault")
	}
	if err := repair(); err != nil {
		t.Fatal(err)
	}
	eventually(t, "the health check passes again", func() bool { return healthy(t, server) })
	for i, player := range players {
		player.expect(t, shown[i])
		player.mustMove(t, shown[i])
	}
	server.Restart()
	for i, player := range players {
		player.expect(t, shown[i]+1)
	}
}

func TestFullDisk(t *testing.T) {
	t.Parallel()
	disk := t.TempDir()
	if err := unix.Mount("cellar-test", disk, "tmpfs", 0, "size=4m"); err != nil {
		t.Skipf("this user cannot mount a small disk: %v", err)
	}
	t.Cleanup(func() { _ = unix.Unmount(disk, unix.MNT_DETACH) }) // removing the folder reports a failure
	filler := filepath.Join(disk, "filler")
	var stopReading func() error
	checkOutage(t, rig.Start(t, "--data", disk), func() error {
		// A checkpoint would let SQLite use its WAL's space again, and end the outage by itself.
		stopReading = holdCheckpoints(t, disk)
		if err := os.WriteFile(filler, make([]byte, 4<<20), 0o600); !errors.Is(err, unix.ENOSPC) {
			return errors.Join(errors.New("the disk did not fill"), err)
		}
		return nil
	}, func() error { return errors.Join(stopReading(), os.Remove(filler)) })
}

// holdCheckpoints keeps a read of the database open, as a backup does.
func holdCheckpoints(t *testing.T, data string) (release func() error) {
	db, err := sql.Open("sqlite", filepath.Join(data, store.FileName))
	if err != nil {
		t.Fatal(err)
	}
	tx, err := db.Begin()
	if err == nil {
		err = tx.QueryRow(`SELECT COUNT(*) FROM sessions`).Scan(new(int))
	}
	if err != nil {
		t.Fatal(err)
	}
	return func() error { return errors.Join(tx.Rollback(), db.Close()) }
}

// A limit on file size fails writes as a full disk does, and needs no privilege.
func TestFailingWrites(t *testing.T) {
	t.Parallel()
	server := rig.Start(t)
	var usual unix.Rlimit
	if err := unix.Getrlimit(unix.RLIMIT_FSIZE, &usual); err != nil {
		t.Fatal(err)
	}
	limit := func(bytes uint64) func() error {
		return func() error {
			return unix.Prlimit(server.Command.Process.Pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: bytes, Max: usual.Max}, nil)
		}
	}
	checkOutage(t, server, limit(1), limit(usual.Cur))
}

func TestDatabaseOutage(t *testing.T) {
	t.Parallel()
	database := storetest.PostgresURL(t)
	address, err := url.Parse(database)
	if err != nil {
		t.Fatal(err)
	}
	name := strings.TrimPrefix(address.Path, "/")
	address.Path = "postgres"
	admin, err := pgx.Connect(t.Context(), address.String())
	if err != nil {
		t.Fatal(err)
	}
	defer admin.Close(t.Context())
	run := func(statement string, args ...any) error {
		_, err := admin.Exec(t.Context(), statement, args...)
		return err
	}
	checkOutage(t, rig.Start(t, "--database", database), func() error {
		return errors.Join(run("ALTER DATABASE "+name+" ALLOW_CONNECTIONS false"),
			run("SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity WHERE datname = $1", name))
	}, func() error { return run("ALTER DATABASE " + name + " ALLOW_CONNECTIONS true") })
}
