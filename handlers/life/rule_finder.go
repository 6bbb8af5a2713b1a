package life

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/cellar-games/cellar/games/life/anyrule"
	"github.com/cellar-games/cellar/games/life/pattern"
	"github.com/cellar-games/cellar/games/life/rule"
	"github.com/cellar-games/cellar/handlers/web"
	"github.com/cellar-games/cellar/internal/runner"
)

// A ruleFinder finds a rule file by name for one request: first among those that
// the visitor brought, and then in the host's folder. No other visitor's is in reach.
type ruleFinder struct {
	findOwn anyrule.Finder // may be nil
	folder  fs.FS          // may be nil
	lease   *runner.Lease

	usedFolder bool // it has found a rule there
}

func (f *ruleFinder) find(ctx context.Context, name string) (r anyrule.Rule, found bool, err error) {
	if f.findOwn != nil {
		r, found, err = f.findOwn(ctx, name)
	}
	if found || err != nil || f.folder == nil {
		return r, found, err
	}
	name, text, found, err := anyrule.ReadFile(f.folder, name)
	if !found || err != nil {
		return r, false, err
	}
	r, _, err = f.lease.CompileFile(ctx, name, text)
	if err != nil {
		return r, false, fmt.Errorf("this server's %s.rule: %w", name, err)
	}
	f.usedFolder = true
	return r, true, nil
}

// readingOptions read a pattern whose rule files the finder finds, and the runner compiles.
func (f *ruleFinder) readingOptions() pattern.Options {
	return pattern.Options{Find: f.find, Compile: f.lease.CompileFile}
}

// ownRuleFiles finds a visitor's rule files without the session's lock.
func (h *Handler) ownRuleFiles(r *web.Request) anyrule.Finder {
	return func(ctx context.Context, name string) (anyrule.Rule, bool, error) {
		if err := r.Load(); err != nil {
			return anyrule.Rule{}, false, err
		}
		lease := h.runner.Open(r.Session.Key())
		defer lease.Close()
		return load(r.Session, lease).FindRuleFile(ctx, name)
	}
}

// adviseOnRuleFile tells a visitor how to bring a rule file that is missing.
func adviseOnRuleFile(err error) error {
	if errors.Is(err, anyrule.ErrNeedsFile) {
		return invalid("%w; choose that file in Open, and then try again", err)
	}
	return err
}

// parseRule reads a rule that the visitor has typed. Their own file wins over a
// built-in rule of its name, or a change of grid would silently change the rule.
func (req *request) parseRule(text string) (anyrule.Rule, error) {
	name, _, _ := strings.Cut(text, ":")
	own, found, err := req.FindRuleFile(req.ctx, strings.TrimSpace(name))
	if err != nil {
		return own, err
	}
	if !found {
		finder := &ruleFinder{folder: req.h.site.Rules, lease: req.lease}
		r, err := anyrule.Parse(req.ctx, text, finder.find)
		return r, adviseOnRuleFile(markInputFault(req.ctx, err))
	}
	grid, err := rule.ParseGrid(strings.TrimSpace(text[len(name):]))
	if err != nil {
		return own, web.Invalid(err)
	}
	own, err = own.WithGrid(grid)
	return own, web.Invalid(err)
}
