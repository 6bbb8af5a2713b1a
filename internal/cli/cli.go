// Package cli turns arguments into commands: it parses flags, wires the
// program together and reports failure in one sentence.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/alecthomas/kong"
)

type commands struct {
	Serve serveCommand  `cmd:"" default:"withargs" help:"Serve the site (the default)."`
	Life  lifeCommands  `cmd:"" help:"Run, watch and identify Life patterns."`
	Mines minesCommands `cmd:"" help:"Solve, generate and inspect Minesweeper boards."`

	Daily       dailyCommands      `cmd:"" help:"List and remove entries of the daily leaderboard."`
	Races       racesCommands      `cmd:"" help:"List and remove races."`
	Backup      backupCommand      `cmd:"" help:"Write all data to a new file; safe while serving."`
	Restore     restoreCommand     `cmd:"" help:"Load a backup into an empty installation."`
	Copy        copyCommand        `cmd:"" help:"Copy the SQLite installation into an empty PostgreSQL database."`
	Healthcheck healthcheckCommand `cmd:"" help:"Ask the running server whether it is well."`
	Version     versionCommand     `cmd:"" help:"Report the build."`
}

// Run runs the command that args name and returns the exit status.
func Run(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	// The first signal asks the command to wind down; a second one kills it.
	context.AfterFunc(ctx, stop)

	dropEmptyVariables()
	if len(args) == 1 && args[0] == "--version" {
		args = []string{"version"}
	}
	helpShown := false
	parser := kong.Must(&commands{},
		kong.Name("cellar"),
		kong.Description("Minesweeper and Conway's Life in one binary."),
		kong.Writers(stdout, stderr),
		limitDefaults(),
		kong.Exit(func(int) { helpShown = true }),
		kong.BindTo(ctx, (*context.Context)(nil)),
		kong.Bind(&console{in: stdin, out: stdout, err: stderr}),
	)
	command, err := parser.Parse(args)
	if helpShown {
		return 0
	}
	if err != nil {
		fmt.Fprintf(stderr, "cellar: %v (see cellar --help)\n", err)
		return 2
	}
	if err := command.Run(); err != nil {
		if errors.Is(err, context.Canceled) {
			err = errors.New("interrupted")
		}
		fmt.Fprintf(stderr, "cellar: %v\n", err)
		return 1
	}
	return 0
}
