package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/cellar-games/cellar/games/life/pattern"
	"github.com/cellar-games/cellar/games/life/rule"
)

// readPattern reads a command's FILE and prints its warnings. A rule that is
// not nil replaces the file's own.
func (c *console) readPattern(ctx context.Context, name string, as *rule.Rule) (pattern.Pattern, error) {
	var p pattern.Pattern
	done := make(chan error, 1)
	go func() { // a read from a terminal or a pipe cannot be interrupted
		file, err := c.open(name)
		if err != nil {
			done <- err
			return
		}
		defer file.Close()
		if as != nil {
			p, err = pattern.ReadAs(ctx, file, pattern.Limits{}, *as)
		} else {
			p, err = pattern.Read(ctx, file, pattern.Limits{})
		}
		done <- err
	}()
	select {
	case <-ctx.Done():
		return pattern.Pattern{}, errors.New("interrupted while reading the pattern")
	case err := <-done:
		for _, warning := range p.Warnings {
			fmt.Fprintf(c.err, "cellar: warning: %s\n", warning)
		}
		return p, err
	}
}
