package life

import (
	"cmp"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"unicode"

	"github.com/cellar-games/cellar/games/life/pattern"
	"github.com/cellar-games/cellar/games/life/states"
	"github.com/cellar-games/cellar/handlers/web"
	"github.com/cellar-games/cellar/templates/picture"
)

// export writes the universe, or with selection=on its selected cells, as a file.
func export(req *request) error {
	if err := req.goToShown(); err != nil {
		return err
	}
	p, err := req.AnyPattern(req.ctx)
	if err != nil {
		return err
	}
	if req.r.Word("selection") == "on" && req.Selection != nil {
		cells, err := req.AnySubject(req.ctx)
		if err != nil {
			return err
		}
		p = pattern.Any{Cells: cells, Rule: p.Rule, Generation: new(big.Int)}
	}
	format := pattern.Format(cmp.Or(req.r.Word("format"), "rle"))
	switch format {
	case "svg":
		return web.Invalid(picture.WriteAny(req.r.Download(fileName(p.Name)+".svg", "image/svg+xml"), p))
	case "png":
		return req.exportPNG(p)
	case "gif":
		return req.exportGIF(p)
	}
	if !slices.Contains([]pattern.Format{pattern.RLE, pattern.Macrocell, pattern.Plaintext, pattern.Life106, pattern.JSON}, format) {
		return invalid("the format must be rle, mc, cells, life106, svg, png, gif or json, not %.40q", format)
	}
	if format == pattern.Plaintext || format == pattern.Life106 {
		p, err = req.withoutTrails(p)
		if err != nil {
			return err
		}
	}
	if format != pattern.JSON {
		if err := req.reserveForExport(p.Cells); err != nil {
			return err
		}
	}
	data, err := pattern.MarshalAny(req.ctx, p, format, fileLimits)
	if err != nil {
		return web.Invalid(err)
	}
	if format == pattern.JSON {
		_, err = req.r.Body("application/json").Write(data)
		return err
	}
	_, err = req.r.Download(fileName(p.Name)+format.Extension(), "text/plain; charset=utf-8").Write(data)
	return err
}

// withoutTrails drops what the trails switch adds, for a format that has only two
// states. A pattern in which other states were drawn stays as it is, to be refused.
func (req *request) withoutTrails(p pattern.Any) (pattern.Any, error) {
	if !req.Now().HasTrails() {
		return p, nil
	}
	byState, err := p.Cells.Split(req.ctx)
	if err != nil {
		return p, err
	}
	const live, trail = 1, 2
	for state := range byState {
		if state != live && state != trail {
			return p, nil
		}
	}
	p.Cells = states.FromTree(byState[live])
	p.Rule, _ = p.Rule.WithoutHistory()
	return p, nil
}

// reserveForExport reserves memory for some cells and their file, which is held
// twice and takes several bytes for each cell.
func (req *request) reserveForExport(cells states.Cells) error {
	bytes := min(16*int64(min(cells.Occupied().Count(), maxUpload)), 3*maxUpload, req.lease.Ceiling()*3/2)
	// Writing needs no engine and no snapshots, so the visitor's own may make way too.
	return req.lease.Suspend(func() error { return req.lease.Reserve(bytes) })
}

// fileName makes a name that is safe on every system.
func fileName(name string) string {
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return cmp.Or(fmt.Sprintf("%.60s", strings.Join(words, "-")), "pattern")
}
