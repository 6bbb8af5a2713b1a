//go:build linux

package storetest

import (
	"crypto/rand"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"github.com/cellar-games/cellar/internal/testenv"
)

// A Pair is a PostgreSQL primary and its streaming standby, on loopback.
type Pair struct {
	// URL names both servers, the one that starts as the standby first.
	URL string

	t                testing.TB
	bin, password    string
	primary, standby *pairedServer
}

type pairedServer struct {
	port string
	stop func()
}

// StartPair runs a pair until the test ends.
func StartPair(t testing.TB) *Pair {
	t.Helper()
	testenv.SkipIfShort(t)
	bin, err := postgresPrograms()
	if err != nil {
		testenv.Missing(t, "PostgreSQL")
	}
	p := &Pair{t: t, bin: bin, password: rand.Text()}
	p.primary, p.standby = &pairedServer{port: testenv.FreePort(t)}, &pairedServer{port: testenv.FreePort(t)}
	p.URL = fmt.Sprintf("postgres://cellar:%s@127.0.0.1:%s,127.0.0.1:%s/postgres?sslmode=disable", p.password, p.standby.port, p.primary.port)

	dir := serverFolder(t, map[string]string{"password": p.password})
	p.run(dir, "initdb", "-D", "data", "-U", "cellar", "-A", "password", "--pwfile", "password", "-E", "UTF8", "--no-locale", "--no-sync")
	p.start(p.primary, dir)
	p.follow(p.standby, p.primary)
	return p
}

// StandbyURL names the standby alone.
func (p *Pair) StandbyURL() string { return p.url(p.standby) }

// Demote stops the primary, and starts a standby at its address. Both servers
// are then read-only.
func (p *Pair) Demote() {
	p.primary.stop()
	p.follow(p.primary, p.standby)
}

// Promote makes the standby the primary, after Demote.
func (p *Pair) Promote() error {
	p.primary, p.standby = p.standby, p.primary
	return execute(p.url(p.primary), "SELECT pg_promote()")
}

func (p *Pair) url(s *pairedServer) string {
	return "postgres://cellar:" + p.password + "@127.0.0.1:" + s.port + "/postgres?sslmode=disable"
}

func (p *Pair) follow(s, source *pairedServer) {
	dir := serverFolder(p.t, nil)
	p.run(dir, "pg_basebackup", "-D", "data", "-d", p.url(source), "--write-recovery-conf", "--checkpoint=fast", "--no-sync")
	p.start(s, dir)
}

func (p *Pair) start(s *pairedServer, dir string) {
	s.stop = startServer(p.t, p.url(s), unprivileged(dir, filepath.Join(p.bin, "postgres"),
		"-D", "data", "-h", "127.0.0.1", "-p", s.port, "-k", "", "-c", "fsync=off", "-c", "wal_keep_size=256MB"))
}

func (p *Pair) run(dir, program string, args ...string) {
	if output, err := unprivileged(dir, filepath.Join(p.bin, program), args...).CombinedOutput(); err != nil {
		p.t.Fatalf("%s: %v\n%s", program, err, output)
	}
}

// nobody runs the servers when the tests run as root, which they refuse.
const nobody = 65534

func unprivileged(dir, program string, args ...string) *exec.Cmd {
	command := exec.Command(program, args...)
	command.Dir, command.SysProcAttr = dir, &syscall.SysProcAttr{Pdeathsig: syscall.SIGQUIT}
	if os.Geteuid() == 0 {
		command.SysProcAttr.Credential = &syscall.Credential{Uid: nobody, Gid: nobody}
	}
	return command
}

// serverFolder returns a folder with these files, which an unprivileged command can use.
func serverFolder(t testing.TB, files map[string]string) string {
	t.Helper()
	dir, err := os.MkdirTemp("/tmp", "cellar-server-") // t.TempDir is inside a private folder
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	if os.Geteuid() == 0 {
		if err := os.Chown(dir, nobody, nobody); err != nil {
			t.Fatal(err)
		}
	}
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// startServer returns once the server answers at url. It is stopped by SIGINT,
// on which PostgreSQL first sends all its changes to its standby.
func startServer(t testing.TB, url string, server *exec.Cmd) (stop func()) {
	t.Helper()
	server.Stderr = t.Output()
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	stop = func() {
		// Both fail harmlessly for a server that has been stopped already.
		_ = server.Process.Signal(syscall.SIGINT)
		_ = server.Wait()
	}
	t.Cleanup(stop)
	for deadline := time.Now().Add(2 * time.Minute); ; time.Sleep(50 * time.Millisecond) {
		err := execute(url, "SELECT 1")
		if err == nil {
			return stop
		}
		if time.Now().After(deadline) {
			t.Fatalf("%s did not start: %v", server.Path, err)
		}
	}
}
