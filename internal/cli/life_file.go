package cli

import (
	"cmp"
	"context"
	"fmt"

	"github.com/cellar-games/cellar/games/life/pattern"
	"github.com/cellar-games/cellar/games/life/rule"
)

// readPattern reads a command's FILE and prints its warnings. A rule that is
// not nil replaces the file's own.
func (c *console) readPattern(ctx context.Context, name string, as *rule.Rule) (p pattern.Pattern, err error) {
	file, err := c.open(ctx, name)
	if err != nil {
		return p, err
	}
	defer file.Close()
	if as != nil {
		p, err = pattern.ReadAs(ctx, file, pattern.Limits{}, *as)
	} else {
		p, err = pattern.Read(ctx, file, pattern.Limits{})
	}
	for _, warning := range p.Warnings {
		fmt.Fprintf(c.err, "cellar: warning: %s\n", warning)
	}
	return p, cmp.Or(ctx.Err(), err)
}
