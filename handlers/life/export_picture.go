package life

import (
	"context"
	"errors"
	"math"

	"github.com/cellar-games/cellar/games/life"
	"github.com/cellar-games/cellar/games/life/animation"
	"github.com/cellar-games/cellar/games/life/pattern"
	"github.com/cellar-games/cellar/internal/work"
)

const (
	// pictureMemory covers one picture of the largest size, and its encoder.
	pictureMemory = 4 << 20
	// An ordinary pattern runs in leastRunMemory, and runFactor times its own size.
	leastRunMemory, runFactor = 16 << 20, 16
)

func (req *request) exportPNG(p pattern.Any) error {
	if err := req.lease.Reserve(pictureMemory); err != nil {
		return err
	}
	file, err := animation.PNG(req.ctx, p)
	if err != nil {
		return err
	}
	_, err = req.r.Download(fileName(p.Name)+".png", "image/png").Write(file)
	return err
}

func (req *request) exportGIF(p pattern.Any) error {
	frames, err := req.frameCount()
	if err != nil {
		return err
	}
	var drawn animation.Animation
	// The animation has an engine of its own, so the visitor's may make way.
	err = req.lease.Suspend(func() (err error) {
		drawn, err = req.h.drawGIF(req.ctx, p, animation.Options{Frames: frames})
		return err
	})
	if cause := context.Cause(req.ctx); err != nil && errors.Is(cause, work.ErrTime) {
		return invalid("%w; ask for a small number of frames", cause)
	}
	if err != nil {
		return err
	}
	_, err = req.r.Download(fileName(p.Name)+".gif", "image/gif").Write(drawn.File)
	return err
}

// frameCount returns the frames that were asked for, or 0 if the field is blank.
func (req *request) frameCount() (int, error) {
	if req.r.Word("frames") == "" {
		return 0, nil
	}
	frames, err := req.r.Int("frames")
	if err != nil || frames < 1 || frames > animation.MaxFrames {
		return 0, invalid("the frames must be from 1 to %d, or left blank", animation.MaxFrames)
	}
	return frames, nil
}

// drawGIF keeps to the memory of one universe: half for the run, and a third for the
// frames. It tries a smaller run first, so that a whole class can export a glider at once.
func (h *Handler) drawGIF(ctx context.Context, p pattern.Any, options animation.Options) (animation.Animation, error) {
	lease := h.runner.Open("")
	defer lease.Close()
	options.Pixels, options.Reserve = int(min(lease.Ceiling()/3, math.MaxInt32)), lease.Reserve
	most := lease.Ceiling() / 2
	options.Life = life.Options{Threads: 1, Memory: min(leastRunMemory+runFactor*p.Cells.Bytes(), most)}
	if err := lease.Reserve(options.Life.Memory); err != nil {
		return animation.Animation{}, err
	}
	drawn, err := animation.GIF(ctx, p, options)
	if !errors.Is(err, life.ErrMemory) || options.Life.Memory == most {
		return drawn, err
	}
	if err := lease.Reserve(most - options.Life.Memory); err != nil {
		return animation.Animation{}, err
	}
	options.Life.Memory = most
	return animation.GIF(ctx, p, options)
}
