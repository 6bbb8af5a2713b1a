// Package loadbench measures the real server under players of real expert
// games, over loopback, beside a bare net/http handler that the same client
// drives. Client and server share the machine's cores.
package loadbench

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"time"

	"github.com/cellar-games/cellar/internal/store"
	"github.com/cellar-games/cellar/internal/store/storetest"
)

// Command is `go run ./internal/bench load`.
type Command struct {
	Only     []string      `enum:"start,sqlite,postgres,heavy" default:"start,sqlite,postgres,heavy" help:"The parts to run."`
	Players  int           `default:"64" help:"Players at once; the crowd is ten times as many."`
	Sessions int           `default:"100000" help:"Sessions stored behind the crowd; 0 leaves the crowd out."`
	Rounds   int           `default:"5" help:"Turns that each server takes; the median counts."`
	Round    time.Duration `default:"2s" help:"The length of a turn."`
	Cellar   string        `type:"existingfile" help:"The binary to measure (default: build this checkout)."`
	Bare     bool          `hidden:"" help:"Be the bare handler."`

	folder string
	out    io.Writer
}

// Run prints the tables.
func (c *Command) Run() (err error) {
	if c.Bare {
		return serveBare()
	}
	if c.Players < 1 || c.Rounds < 1 || c.Round <= 0 {
		return errors.New("--players, --rounds and --round must be above 0")
	}
	if c.folder, err = os.MkdirTemp("", "cellar-bench"); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(c.folder)) }()
	if c.Cellar == "" {
		c.Cellar = filepath.Join(c.folder, "cellar.exe")
		if output, err := exec.Command("go", "build", "-o", c.Cellar, "github.com/cellar-games/cellar").CombinedOutput(); err != nil {
			return fmt.Errorf("building cellar: %w\n%s", err, output)
		}
	}
	debug.SetGCPercent(400) // the client's collector would take time from the server
	c.out = os.Stdout
	fmt.Fprintf(c.out, "%s/%s, %d cores, %s\n", runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), runtime.Version())
	for _, part := range []struct {
		name string
		run  func(context.Context) error
	}{{"start", c.startUp}, {"sqlite", c.sqlite}, {"postgres", c.postgres}, {"heavy", c.heavy}} {
		if slices.Contains(c.Only, part.name) {
			if err := part.run(context.Background()); err != nil {
				return err
			}
		}
	}
	return nil
}

// startUp times first starts, which also create the database.
func (c *Command) startUp(context.Context) error {
	var waits []time.Duration
	var megabytes []float64
	for i := range 11 {
		began := time.Now()
		s, err := c.startCellar(filepath.Join(c.folder, fmt.Sprint("start", i)), "")
		if err != nil {
			return err
		}
		err = s.get("/")
		waits = append(waits, time.Since(began))
		err = errors.Join(err, s.get("/mines"), s.get("/life"))
		if resident, err := s.residentMB(); err == nil {
			megabytes = append(megabytes, resident)
		}
		if s.stop(); err != nil {
			return err
		}
	}
	fmt.Fprintf(c.out, "\nFrom start to the first page: %s.\n", milliseconds(percentile(waits, 50)))
	if len(megabytes) > 0 {
		fmt.Fprintf(c.out, "Resident after a page of each game: %.0f MB.\n", percentile(megabytes, 50))
	}
	return nil
}

func (c *Command) sqlite(ctx context.Context) error {
	return c.compare(ctx, "SQLite", func(name string) (store.Config, error) {
		return store.Config{DataDir: filepath.Join(c.folder, name)}, nil
	})
}

// postgres runs a server with its stock settings, so every commit waits for the disk.
func (c *Command) postgres(ctx context.Context) error {
	server, err := storetest.StartPostgres()
	if err != nil {
		return fmt.Errorf("starting PostgreSQL: %w", err)
	}
	defer server.Close()
	return c.compare(ctx, "PostgreSQL", func(name string) (store.Config, error) {
		url, err := storetest.CreateDatabase(server.URL, name)
		return store.Config{URL: url}, err
	})
}

// rest is long enough for a server to notice that it is idle.
const rest = 7 * time.Second

// compare has the servers take turns, so that a change in the machine's speed
// falls on all of them.
func (c *Command) compare(ctx context.Context, kind string, newStore func(name string) (store.Config, error)) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	bareServer, err := start(self, "load", "--bare")
	if err != nil {
		return err
	}
	defer bareServer.stop()
	bare := newLoad("bare net/http", bareServer, c.Players)
	bare.move = func(p *player, ctx context.Context) error {
		_, err := p.post(ctx, "/", "cell=3,3")
		return err
	}
	bare.warmUp(ctx, c.Round/4)

	loads := []*load{bare}
	sizes := []struct{ players, sessions int }{{c.Players, 0}, {10 * c.Players, c.Sessions}}
	if c.Sessions == 0 {
		sizes = sizes[:1]
	}
	for i, size := range sizes {
		config, err := newStore(fmt.Sprint("load", i))
		if err != nil {
			return err
		}
		s, err := c.startCellar(config.DataDir, config.URL)
		if err != nil {
			return err
		}
		defer s.stop()
		l := newLoad(kind, s, size.players)
		l.warmUp(ctx, c.Round)
		if size.sessions > 0 {
			l.name += fmt.Sprintf(", %d stored sessions", size.sessions)
			if err := addSessions(ctx, config, size.sessions); err != nil {
				return err
			}
			// A bigger crowd needs longer to get as far into its games, where moves cost more.
			l.warmUp(ctx, 5*c.Round)
		}
		loads = append(loads, l)
	}
	for range c.Rounds {
		for _, l := range loads {
			l.round(ctx, c.Round)
		}
	}
	if err := c.report(loads); err != nil {
		return err
	}
	for _, p := range loads[1].players {
		p.transport.CloseIdleConnections()
	}
	time.Sleep(rest)
	if resident, err := loads[1].server.residentMB(); err == nil {
		fmt.Fprintf(c.out, "\nResident %v after the %d players left: %.0f MB.\n", rest, c.Players, resident)
	}
	return nil
}

func (c *Command) report(loads []*load) (err error) {
	fmt.Fprintln(c.out, "\n| server | players | posts a second | of bare | median | 99th percentile | server CPU a post | games, won | errors |")
	fmt.Fprintln(c.out, "| --- | --- | --- | --- | --- | --- | --- | --- | --- |")
	for _, l := range loads {
		games, won := l.games()
		fmt.Fprintf(c.out, "| %s | %d | %.0f | 1/%.1f | %s | %s | %d µs | %d, %d | %d |\n", l.name, len(l.players), l.rate(),
			loads[0].rate()/l.rate(), milliseconds(percentile(l.waits, 50)), milliseconds(percentile(l.waits, 99)),
			l.cpu.Microseconds()/int64(max(1, len(l.waits))), games, won, l.errors)
		err = errors.Join(err, l.first)
	}
	return err
}

func milliseconds(d time.Duration) string { return fmt.Sprintf("%.1f ms", d.Seconds()*1000) }
