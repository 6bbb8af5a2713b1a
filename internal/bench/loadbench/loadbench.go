// Package loadbench measures the real server under players of real expert
// games, over loopback, beside a bare net/http handler that the same client
// drives, under a class that plays Life, and in a race. Client and server share the machine's cores.
package loadbench

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"time"

	"github.com/cellar-games/cellar/internal/bench/harness"
)

// Command is `go run ./internal/bench load`.
type Command struct {
	harness.Subject
	Only     []string      `enum:"start,sqlite,postgres,heavy,class,race" default:"start,sqlite,postgres,heavy,class,race" help:"The parts to run."`
	Players  int           `default:"64" help:"Players at once; the large test has ten times as many."`
	Sessions int           `default:"100000" help:"Sessions stored for the large test; 0 leaves that test out."`
	Class    int           `default:"30" help:"Players in a race, and in a class that plays Life; twice as many play Life too."`
	Rounds   int           `default:"5" help:"Turns that each server takes; the median counts."`
	Round    time.Duration `default:"2s" help:"The length of a turn."`
	Bare     bool          `hidden:"" help:"Serve the bare handler."`

	folder string
}

// Run prints the tables.
func (c *Command) Run() error {
	if c.Bare {
		return serveBare()
	}
	if c.Players < 1 || c.Class < 1 || c.Rounds < 1 || c.Round <= 0 {
		return errors.New("--players, --class, --rounds and --round must be above 0")
	}
	debug.SetGCPercent(400) // the client's collector would take time from the server
	return c.With(func(folder string) error {
		c.folder = folder
		fmt.Println(harness.Machine())
		parts := harness.Parts{"start": c.startUp, "sqlite": c.sqlite, "postgres": c.postgres, "heavy": c.clicksBesideHeavyWork, "class": c.class, "race": c.race}
		return parts.Run(context.Background(), c.Only)
	})
}

func milliseconds(d time.Duration) string { return fmt.Sprintf("%.1f ms", d.Seconds()*1000) }
