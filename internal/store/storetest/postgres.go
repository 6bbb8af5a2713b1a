package storetest

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/cellar-games/cellar/internal/testenv"
)

// shared is the server of this test process, started on first use.
var shared struct {
	once   sync.Once
	server *Postgres
	err    error
}

// PostgresURL returns the URL of a new, empty database: on the server that
// CELLAR_TEST_POSTGRES names, or else on a throwaway one. Under -short it skips the test.
func PostgresURL(t testing.TB) string {
	t.Helper()
	testenv.SkipIfShort(t)
	server := os.Getenv("CELLAR_TEST_POSTGRES")
	if server == "" {
		shared.once.Do(func() { shared.server, shared.err = StartPostgres("fsync=off") })
		if errors.Is(shared.err, exec.ErrNotFound) {
			testenv.Missing(t, "PostgreSQL")
		}
		if shared.err != nil {
			t.Fatal(shared.err)
		}
		server = shared.server.URL
	}
	name := "cellar_test_" + strings.ToLower(rand.Text())
	database, err := CreateDatabase(server, name)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := execute(server, "DROP DATABASE "+name+" WITH (FORCE)"); err != nil {
			t.Error(err)
		}
	})
	return database
}

// CreateDatabase adds a database to the server at a URL, and returns its own.
func CreateDatabase(server, name string) (string, error) {
	address, err := url.Parse(server)
	if err != nil {
		return "", err
	}
	address.Path = name
	return address.String(), execute(server, "CREATE DATABASE "+name)
}

func execute(url, statement string) error {
	ctx := context.Background()
	conn, err := pgx.Connect(ctx, url)
	if err != nil {
		return err
	}
	_, err = conn.Exec(ctx, statement)
	return errors.Join(err, conn.Close(ctx))
}

// A Postgres is a throwaway server on loopback.
type Postgres struct {
	URL      string
	watchdog *exec.Cmd
	stdin    io.Closer
}

// watchdog runs a server until its standard input closes, which also happens
// when the process that started it dies, and then removes every trace.
const watchdog = `
bin=$1; port=$2; password=$3; shift 3
dir=$(mktemp -d /tmp/cellar-postgres.XXXXXX) || exit
trap 'rm -rf "$dir"' EXIT
trap : INT TERM
echo "$password" >"$dir/password"
"$bin/initdb" -D "$dir/data" -U cellar -A password --pwfile "$dir/password" -E UTF8 --no-locale --no-sync >/dev/null || exit
"$bin/postgres" -D "$dir/data" -h 127.0.0.1 -p "$port" -k "$dir" "$@" >/dev/null 2>&1 &
read -r _
kill -QUIT $!
wait
`

// StartPostgres starts a server with settings such as "fsync=off". It returns
// exec.ErrNotFound if PostgreSQL is not installed.
func StartPostgres(settings ...string) (*Postgres, error) {
	bin, err := postgresPrograms()
	if err != nil {
		return nil, err
	}
	port, err := testenv.FindPort()
	if err != nil {
		return nil, err
	}
	password := rand.Text()
	args := []string{"sh", "-c", watchdog, "sh", bin, port, password}
	for _, setting := range settings {
		args = append(args, "-c", setting)
	}
	if os.Geteuid() == 0 { // PostgreSQL refuses to run as root
		args = append([]string{"setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"}, args...)
	}
	p := &Postgres{
		URL:      "postgres://cellar:" + password + "@127.0.0.1:" + port + "/postgres?sslmode=disable",
		watchdog: exec.Command(args[0], args[1:]...),
	}
	p.watchdog.Dir = "/"
	p.stdin, err = p.watchdog.StdinPipe()
	if err != nil {
		return nil, err
	}
	if err := p.watchdog.Start(); err != nil {
		return nil, err
	}
	for deadline := time.Now().Add(2 * time.Minute); time.Now().Before(deadline); time.Sleep(50 * time.Millisecond) {
		if err = execute(p.URL, "SELECT 1"); err == nil {
			return p, nil
		}
	}
	return nil, errors.Join(fmt.Errorf("PostgreSQL from %s did not start: %w", bin, err), p.Close())
}

// Close stops the server and deletes its data.
func (p *Postgres) Close() error { return errors.Join(p.stdin.Close(), p.watchdog.Wait()) }

// postgresPrograms finds the server's folder, which Debian keeps off the PATH.
func postgresPrograms() (string, error) {
	if found, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb"); len(found) > 0 {
		return filepath.Dir(found[len(found)-1]), nil
	}
	path, err := exec.LookPath("initdb")
	return filepath.Dir(path), err
}
