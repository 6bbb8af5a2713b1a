// Package minesbench measures the Minesweeper solver, generator and coach.
//
// Games and boards come from the real cellar binary, and the peer's boards from
// its own, so both are timed alike: as the CPU time of the whole process.
package minesbench

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"
)

// Command is `go run ./internal/bench mines`.
type Command struct {
	Only   []string `enum:"wins,generate,hints" default:"wins,generate,hints" help:"The parts to run."`
	Games  int      `default:"100000" help:"Expert games to play for each kind of first click."`
	Boards float64  `default:"1" help:"Scales how many no-guess boards are made."`
	Hints  int      `default:"200" help:"Expert games in which every hint is timed."`
	Seed   uint64   `default:"1" help:"Deals the games and boards."`
	Cellar string   `type:"existingfile" help:"The binary to measure (default: build this checkout)."`
	Peer   string   `default:"sgt-mines" help:"Simon Tatham's Mines, from Debian's sgt-puzzles."`
}

// A row is one line of the table.
type row struct {
	measure, result, target string
	met                     bool
}

// Run prints the table, a row at a time.
func (c *Command) Run() error { return c.run(context.Background(), os.Stdout) }

func (c *Command) run(ctx context.Context, out io.Writer) error {
	if c.Games < 1 || c.Hints < 1 || c.Boards <= 0 {
		return errors.New("--games, --boards and --hints must be above 0")
	}
	if c.Cellar == "" {
		folder, err := os.MkdirTemp("", "cellar-bench")
		if err != nil {
			return err
		}
		defer func() { _ = os.RemoveAll(folder) }()
		c.Cellar = filepath.Join(folder, "cellar.exe")
		if _, _, err := timed(exec.CommandContext(ctx, "go", "build", "-o", c.Cellar, "github.com/cellar-games/cellar")); err != nil {
			return err
		}
	}
	fmt.Fprintf(out, "%s/%s, %d cores, %s, seed %d\n\n", runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), runtime.Version(), c.Seed)
	fmt.Fprintln(out, "| measure | result | target | met |\n| --- | --- | --- | --- |")
	report := func(r row) {
		met := map[bool]string{true: "yes", false: "no"}[r.met]
		if r.target == "" {
			met = ""
		}
		fmt.Fprintf(out, "| %s | %s | %s | %s |\n", r.measure, r.result, r.target, met)
	}
	for _, part := range []struct {
		name string
		run  func(context.Context, func(row)) error
	}{{"wins", c.wins}, {"generate", c.generate}, {"hints", c.hints}} {
		if slices.Contains(c.Only, part.name) {
			if err := part.run(ctx, report); err != nil {
				return err
			}
		}
	}
	return nil
}

// timed runs a program, and returns its output and the CPU time that it took.
func timed(command *exec.Cmd) (string, time.Duration, error) {
	command.Stderr = os.Stderr
	out, err := command.Output()
	if err != nil {
		return "", 0, fmt.Errorf("%s: %w", strings.Join(command.Args, " "), err)
	}
	return string(out), command.ProcessState.UserTime() + command.ProcessState.SystemTime(), nil
}
