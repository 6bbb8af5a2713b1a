// Cellar serves Minesweeper and Conway's Life to any browser, and runs both
// games' engines from the command line.
package main

import (
	"os"

	"github.com/cellar-games/cellar/internal/cli"
)

func main() {
	os.Exit(cli.Run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
