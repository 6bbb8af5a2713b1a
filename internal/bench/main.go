// Bench measures Cellar beside its peers and prints the tables of
// docs/performance.md. Run it as `go run ./internal/bench --help`.
package main

import (
	"github.com/alecthomas/kong"
)

type benchmarks struct {
}

func main() {
	command := kong.Parse(&benchmarks{}, kong.Name("bench"))
	command.FatalIfErrorf(command.Run())
}
