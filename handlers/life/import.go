package life

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"strings"

	"github.com/cellar-games/cellar/games/life/anyrule"
	"github.com/cellar-games/cellar/games/life/pattern"
	"github.com/cellar-games/cellar/handlers/web"
	"github.com/cellar-games/cellar/internal/runner"
	"github.com/cellar-games/cellar/templates"
)

// maxUpload is several times the largest file that Golly ships.
const maxUpload = 16 << 20

// fileLimits let in whatever can then be stored, and keep the reading of it
// within readingMemory.
var fileLimits = pattern.Limits{Bytes: maxUpload, Unpacked: 32 << 20, Nodes: 1 << 19}

const (
	readingMemory = 80 << 20
	// An ordinary file takes this many times its size to read, tree included.
	readingFactor, leastReadingMemory = 16, 1 << 20
)

// importPattern reads a file before it takes the session's lock.
func (h *Handler) importPattern(r *web.Request) error {
	name := uploadedName(r)
	data, err := takeDocument(r)
	if err != nil {
		return err
	}
	lease := h.runner.Open("")
	defer lease.Close()
	allStates := r.Word("states") == "all"
	if !allStates && r.Word("states") != "" {
		return invalid("the states must be all, or left out, not %.40q", r.Word("states"))
	}
	finder := &ruleFinder{folder: h.site.Rules, lease: lease, findOwn: h.ownRuleFiles(r)}
	options := finder.readingOptions()
	options.AllStates, options.Name = allStates, name
	p, err := readFile(r.Context(), lease, data, lease.Ceiling(), options)
	if err != nil {
		return markRefusal(adviseOnRuleFile(err))
	}

	p.Name = cmp.Or(p.Name, withoutEnding(name))
	stamping := r.Word("as") == "stamp"
	mode := replacesUniverse
	if stamping || p.RuleOnly {
		mode = changesUniverse
	}
	return h.apply(r, mode, func(req *request) error {
		if err := req.checkRevision(); err != nil {
			return err
		}
		req.showWarnings(p)
		switch {
		case p.RuleOnly:
			return req.takeRuleFile(p.Rule)
		case stamping:
			return req.pickUp(p)
		}
		err := req.openPattern(p, "")
		if !finder.usedFolder {
			req.KeepRuleFile()
		}
		return err
	})
}

func (req *request) showWarnings(p pattern.Any) {
	for _, warning := range p.Warnings {
		req.showMessage(templates.Sentence(warning))
	}
}

// takeDocument moves an upload out of the form, so that it is not held twice.
func takeDocument(r *web.Request) ([]byte, error) {
	file, err := r.Document("pattern")
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data := bytes.NewBuffer(make([]byte, 0, max(r.HTTP.ContentLength, 0)+bytes.MinRead))
	_, err = data.ReadFrom(file)
	if form := r.HTTP.MultipartForm; form != nil {
		clear(form.File)
	}
	return data.Bytes(), err
}

// uploadedName returns the name of the uploaded file, or "" if the text was posted as a field.
func uploadedName(r *web.Request) string {
	if form := r.HTTP.MultipartForm; form != nil && len(form.File["file"]) > 0 {
		return strings.ToValidUTF8(strings.TrimSuffix(form.File["file"][0].Filename, ".gz"), "")
	}
	return ""
}

// withoutEnding names a pattern after its file. Pasted text has no name with a dot.
func withoutEnding(fileName string) string {
	return fileName[:max(strings.LastIndexByte(fileName, '.'), 0)]
}

// readFile reads a pattern in memory that the lease then holds, up to most.
func readFile(ctx context.Context, lease *runner.Lease, file []byte, most int64, options pattern.Options) (pattern.Any, error) {
	return readWithin(lease, len(file), most, func(limits pattern.Limits) (pattern.Any, error) {
		options.Limits = limits
		p, err := pattern.ReadAny(ctx, bytes.NewReader(file), options)
		return p, markInputFault(ctx, err)
	})
}

// readWithin tries first with the memory that an ordinary file of the size given
// needs, and takes the rest only for one that unpacks or describes much more.
func readWithin(lease *runner.Lease, size int, most int64, read func(pattern.Limits) (pattern.Any, error)) (pattern.Any, error) {
	most = min(most, readingMemory)
	share := min(leastReadingMemory+readingFactor*int64(size), most)
	if err := lease.Reserve(share); err != nil {
		return pattern.Any{}, err
	}
	if share < most {
		limits := fileLimits
		limits.Unpacked = limits.Unpacked * share / readingMemory
		limits.Nodes = int(int64(limits.Nodes) * share / readingMemory)
		p, err := read(limits)
		if !errors.Is(err, pattern.ErrLimit) || errors.Is(err, anyrule.ErrLimit) {
			return p, err
		}
		if err := lease.Reserve(most - share); err != nil {
			return pattern.Any{}, err
		}
	}
	return read(fileLimits)
}
