package life

import (
	"cmp"
	"fmt"
	"io"
	"math/big"
	"slices"
	"strings"
	"unicode"

	"github.com/cellar-games/cellar/games/life/library"
	"github.com/cellar-games/cellar/games/life/pattern"
	"github.com/cellar-games/cellar/games/life/rule"
	"github.com/cellar-games/cellar/games/life/view"
	"github.com/cellar-games/cellar/handlers/web"
	"github.com/cellar-games/cellar/templates"
	"github.com/cellar-games/cellar/templates/picture"
)

// maxSoupSide keeps a soup that fills a window, however far it is zoomed out, quick to run.
const maxSoupSide = 512

func newUniverse(t *turn) error {
	r := rule.Life
	if t.r.Word("rule") != "" {
		var err error
		if r, err = rule.Parse(t.r.Field("rule")); err != nil {
			return web.Invalid(err)
		}
	}
	t.say("Cleared.")
	return t.Clear(t.ctx, r)
}

// clearUniverse is newUniverse under the present rule.
func clearUniverse(t *turn) error {
	t.say("Cleared.")
	return t.Clear(t.ctx, t.Now().Rule)
}

// soup fills most of the window, or the size given, with random cells.
func soup(t *turn) error {
	window := t.View.ZoomTo(min(t.View.Zoom(), view.Normal-2)).Window()
	width, height := min(max(window.Columns*3/4, 16), maxSoupSide), min(max(window.Rows*3/4, 16), maxSoupSide)
	if t.r.Has("width") || t.r.Has("height") {
		var widthErr, heightErr error
		width, widthErr = t.r.Int("width")
		height, heightErr = t.r.Int("height")
		if err := cmp.Or(widthErr, heightErr); err != nil {
			return err
		}
	}
	if err := t.Soup(t.ctx, width, height, randomSource()); err != nil {
		return err
	}
	return t.sayFigures("Random soup. ")
}

// openEntry opens a pattern of the library or of My patterns.
func openEntry(t *turn) error {
	if entry, found := library.Find(t.r.Field("pattern")); found {
		err := t.openPattern(entry.Pattern(), entry.Slug)
		if slices.Contains([]library.Kind{library.Methuselah, library.Puffer, library.Growth, library.Replicator}, entry.Kind) {
			t.View = t.View.ZoomTo(min(t.View.Zoom(), view.Normal-2)) // it will soon need the room
		}
		return err
	}
	kept, err := t.kept(t.r.Field("pattern"))
	if err != nil {
		return err
	}
	if err := t.Adopt(t.ctx, kept); err != nil {
		return err
	}
	return t.sayFigures("Opened " + t.Title().Name + ". ")
}

func (t *turn) openPattern(p pattern.Pattern, source string) error {
	if err := t.Open(t.ctx, p, source); err != nil {
		return err
	}
	return t.sayFigures("Opened " + cmp.Or(t.Title().Name, "the pattern") + ". ")
}

// pickUpEntry takes a pattern of the library or of My patterns in hand.
func pickUpEntry(t *turn) error {
	if entry, found := library.Find(t.r.Field("pattern")); found {
		return t.pickUp(entry.Pattern())
	}
	kept, err := t.kept(t.r.Field("pattern"))
	if err != nil {
		return err
	}
	p, err := kept.Pattern(t.ctx)
	if err != nil {
		return err
	}
	return t.pickUp(p)
}

func (t *turn) pickUp(p pattern.Pattern) error {
	if here := t.Now().Rule.Unbounded(); p.Rule.Unbounded() != here {
		t.tell("That pattern was made for " + p.Rule.Unbounded().String() + ", and the rule here is " + here.String() + ".")
	}
	t.say("%s is in hand. Arrows move it, R turns it and Enter places it.", cmp.Or(p.Name, "The pattern"))
	return t.PickUp(t.ctx, p.Name, p.Cells)
}

// importPattern reads a file before it takes the session's lock.
func (h *Handler) importPattern(r *web.Request) error {
	file, err := r.Document("pattern")
	if err != nil {
		return err
	}
	defer file.Close()
	data, err := io.ReadAll(file)
	if err != nil {
		return err
	}
	lease := h.cache.Open("")
	defer lease.Close()
	p, err := readFile(r.Context(), lease, data, lease.Ceiling())
	if err != nil {
		return explain(err)
	}

	p.Name = cmp.Or(p.Name, uploadedName(r))
	stamping := r.Word("as") == "stamp"
	return h.apply(r, stamping, func(t *turn) error {
		for _, warning := range p.Warnings {
			t.tell(templates.Sentence(warning))
		}
		if stamping {
			return t.pickUp(p)
		}
		return t.openPattern(p, "")
	})
}

// uploadedName names a pattern after its file. Pasted text has no name with a dot.
func uploadedName(r *web.Request) string {
	if form := r.HTTP.MultipartForm; form != nil && len(form.File["file"]) > 0 {
		name := strings.TrimSuffix(form.File["file"][0].Filename, ".gz")
		if dot := strings.LastIndexByte(name, '.'); dot > 0 {
			return strings.ToValidUTF8(name[:dot], "")
		}
	}
	return ""
}

// export writes the universe, or with selection=on its selected cells, as a file.
func export(t *turn) error {
	p, err := t.Pattern(t.ctx)
	if err != nil {
		return err
	}
	if t.r.Word("selection") == "on" && t.Selection != nil {
		cells, err := t.Subject(t.ctx)
		if err != nil {
			return err
		}
		p = pattern.Pattern{Cells: cells, Rule: p.Rule, Generation: new(big.Int)}
	}
	format := pattern.Format(cmp.Or(t.r.Word("format"), "rle"))
	if format == "svg" {
		return web.Invalid(picture.Write(t.r.Download(fileName(p.Name)+".svg", "image/svg+xml"), p))
	}
	if !slices.Contains([]pattern.Format{pattern.RLE, pattern.Macrocell, pattern.Plaintext, pattern.Life106, pattern.JSON}, format) {
		return invalid("the format must be rle, mc, cells, life106, svg or json, not %.40q", format)
	}
	if format != pattern.JSON {
		// The file is held twice, and takes a few bytes for each cell.
		if err := t.lease.Reserve(min(8*int64(min(p.Cells.Count(), maxUpload)), 2*maxUpload, t.lease.Ceiling())); err != nil {
			return err
		}
	}
	data, err := pattern.Marshal(t.ctx, p, format, fileLimits)
	if err != nil {
		return web.Invalid(err)
	}
	if format == pattern.JSON {
		_, err = t.r.Body("application/json").Write(data)
		return err
	}
	_, err = t.r.Download(fileName(p.Name)+format.Extension(), "text/plain; charset=utf-8").Write(data)
	return err
}

// fileName makes a name that is safe on every system.
func fileName(name string) string {
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return cmp.Or(fmt.Sprintf("%.60s", strings.Join(words, "-")), "pattern")
}
