package life

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"net/http"
	"strconv"
	"time"

	"github.com/cellar-games/cellar/games/life/workbench"
	"github.com/cellar-games/cellar/handlers/session"
	"github.com/cellar-games/cellar/handlers/web"
	"github.com/cellar-games/cellar/internal/runner"
	"github.com/cellar-games/cellar/internal/store"
	"github.com/cellar-games/cellar/internal/work"
)

const (
	// frameRun is about the most that one frame waits for the rule. A pattern that
	// needs longer shows the generations it has reached.
	frameRun = 50 * time.Millisecond
	// storeInterval bounds the Play that a crash can lose.
	storeInterval = time.Second
	// readInterval is how soon a stream notices a post made on another instance.
	readInterval = 250 * time.Millisecond
	// chartInterval spaces out the population plot, which would be a third of each frame's cost.
	chartInterval = 300 * time.Millisecond
	// slotWait outlasts the streams of readers that have stalled.
	slotWait = 30 * time.Second
	// lastStoreTime bounds the store that follows a stream's end.
	lastStoreTime = 3 * time.Second
)

// cellsFrame is the template of a frame without the population plot.
const cellsFrame = "life-cells-frame"

var errDisconnected = errors.New("the page has closed the stream")

// A stream sends the frames of a playing universe as server-sent events. It runs
// a copy of the bench in memory, which it stores about once a second and at its
// end, and loads again after each post. A frame is not begun until the one before
// has been written. An event's id is its time, by which the page tells that frames
// are piling up on the way; it then asks for a thinner stream.
type stream struct {
	h       *Handler
	session sessionID
	name    string
	out     http.ResponseWriter
	playback
	pacer

	lease  *runner.Lease
	bench  *bench
	record []byte        // the stored record that bench began as
	cost   time.Duration // of the running since then

	began, readAt, storedAt time.Time
	chartSentAt             time.Time
	event                   bytes.Buffer
}

func (h *Handler) stream(r *web.Request) error {
	if err := r.Load(); err != nil {
		return err
	}
	thinning, _ := strconv.Atoi(r.Field("thin"))
	r.SetHeader("X-Accel-Buffering", "no") // nginx would hold frames back
	s := &stream{
		h: h, session: idOf(r.Session), name: r.Field("stream"), out: r.Stream("text/event-stream"),
		playback: playback{posted: make(chan struct{}, 1)}, pacer: pacer{thinning: thinning},
		began: time.Now(), storedAt: time.Now(),
	}
	err := s.play(r.Context())
	if r.Context().Err() != nil || errors.Is(err, errDisconnected) {
		return nil
	}
	var sentence string
	if !errors.Is(err, errSessionChanged) {
		_, sentence = h.site.Explain(markRefusal(err))
	}
	s.beginEvent("end")
	s.event.WriteString(sentence)
	_ = s.sendEvent() // a page that has gone needs no telling
	return nil
}

// play sends frames until there is an error, which says why it ended.
func (s *stream) play(ctx context.Context) error {
	waiting, cancel := context.WithTimeout(ctx, slotWait)
	defer cancel()
	done, err := s.h.site.Work.Streams.Wait(waiting)
	if err != nil {
		return work.ErrBusy
	}
	defer done()
	s.lease = s.h.runner.Open(s.session.key)
	defer s.lease.Close()
	if err := s.sync(ctx, false); err != nil {
		return err
	}
	s.h.playbacks.byKey.Store(s.session.key, &s.playback)
	defer s.h.playbacks.byKey.CompareAndDelete(s.session.key, &s.playback)

	for err == nil {
		err = retryOnMissingBlob(func() error { return s.next(ctx) })
		if errors.Is(err, store.ErrUnavailable) && !errors.Is(err, store.ErrFull) {
			err = s.waitBeforeRetry(ctx)
		}
	}
	if !errors.Is(err, errSessionChanged) {
		ending, cancel := context.WithTimeout(context.WithoutCancel(ctx), lastStoreTime)
		defer cancel()
		_ = s.sync(ending, true) // at worst the last second is run again
	}
	return err
}

// waitBeforeRetry waits before the storage is tried again. No frame is sent until
// it is back, so an outage puts no more of Play at risk than a crash does.
func (s *stream) waitBeforeRetry(ctx context.Context) error {
	return s.lease.Suspend(func() error {
		select {
		case <-time.After(storeInterval):
		case <-ctx.Done():
		}
		return ctx.Err()
	})
}

// next waits for a frame to fall due, brings the bench up to date, and sends the frame.
func (s *stream) next(ctx context.Context) error {
	err := s.lease.Suspend(func() error {
		select {
		case <-s.posted:
			s.readAt = time.Time{}
		case <-time.After(min(s.untilDue(s.bench.Speed, time.Now()), readInterval)):
		case <-ctx.Done():
		}
		return ctx.Err()
	})
	if err != nil {
		return err
	}
	storeDue := s.bench.unstored && time.Since(s.storedAt) >= storeInterval
	if storeDue || len(s.posted) > 0 || time.Since(s.readAt) >= readInterval {
		if err := s.sync(ctx, storeDue); err != nil {
			return err
		}
	}
	if s.untilDue(s.bench.Speed, time.Now()) > 0 {
		return nil
	}
	err = s.sendFrame(ctx)
	if errors.Is(err, runner.ErrGone) {
		s.readAt = time.Time{} // the next try starts from the session's newer record
	}
	return err
}

// sync merges the stream's frames with what posts have stored, and may store the
// result. It takes the session's lock even to read, and so waits for a post that
// is being committed: no frame overtakes that post's answer.
func (s *stream) sync(ctx context.Context, storing bool) error {
	b, record := s.bench, s.record
	err := s.h.update(ctx, s.session, func(stored *session.Session) error {
		if !storing && b != nil && bytes.Equal(stored.Get(recordName), s.record) {
			return nil
		}
		b = load(stored, s.lease)
		if b.Playing == "" || b.Playing != s.name {
			return errSessionChanged
		}
		err := b.advanceTo(ctx, s.latest.Load())
		if err == nil && storing && b.unstored {
			err = s.h.put(ctx, stored, b)
			b = load(stored, s.lease) // without the bytes of a new checkpoint
		}
		record = stored.Get(recordName)
		return err
	})
	if err != nil {
		return err
	}
	s.bench, s.record, s.readAt = b, record, time.Now()
	if !b.unstored {
		s.cost = 0
		s.latest.Store(nil)
	}
	if storing {
		s.storedAt = time.Now()
	}
	return nil
}

// sendFrame runs the bench on by one frame, and sends it.
func (s *stream) sendFrame(ctx context.Context) error {
	b := s.bench
	from, err := b.snapshot(ctx)
	if err != nil {
		return err
	}
	if from.Generation.Cmp(workbench.LastGeneration) >= 0 {
		return workbench.ErrLastGeneration
	}
	target := new(big.Int).Add(from.Generation, s.takeFrame(b.Speed, time.Now()))
	if target.Cmp(workbench.LastGeneration) > 0 {
		target = workbench.LastGeneration
	}
	progress, runErr := b.run(ctx, from, runner.Goal{Generation: target, Penultimate: b.Newborns, Within: frameRun})
	if progress.Reached(from).Generation.Cmp(target) == 0 {
		s.reachedTarget()
	}
	if len(progress.Segments) == 0 {
		s.beginEvent("busy")
	} else if err := s.drawFrame(ctx, progress.Segments); err != nil {
		return err
	}
	return cmp.Or(s.lease.Suspend(s.sendEvent), runErr)
}

// drawFrame moves the bench along some segments, and makes an event of its picture.
func (s *stream) drawFrame(ctx context.Context, segments []runner.Segment) error {
	done, err := s.h.site.Work.Frames.Wait(ctx)
	if err != nil {
		return err
	}
	defer done()
	b := s.bench
	for _, segment := range segments {
		// The cost is added when the bench is stored, so that only then is a checkpoint made.
		s.cost += segment.Cost
		if err := b.ReachAny(ctx, segment.AnySnapshot, 0); err != nil {
			return err
		}
	}
	b.unstored = true
	s.latest.Store(&frameState{
		stream: s.name, revision: b.Revision, reached: b.Now(),
		cost: s.cost, plot: clonePlot(b.Plot), view: b.View,
	})

	scene, err := b.scene(ctx)
	if err != nil {
		return err
	}
	name := s.frameTemplate()
	scene.NoChart = name == cellsFrame
	s.beginEvent("frame")
	start := s.event.Len()
	err = s.h.site.Templates.Render(&s.event, name, b.drawScene(scene, b.View))
	joinLines(s.event.Bytes()[start:])
	return err
}

// frameTemplate leaves out of a frame what need not be sent again.
func (s *stream) frameTemplate() string {
	if time.Since(s.chartSentAt) < chartInterval {
		return cellsFrame
	}
	first := s.chartSentAt.IsZero()
	s.chartSentAt = time.Now()
	if first {
		return "life-controls-and-frame" // the controls stay as they are once it runs
	}
	return "life-frame"
}

// joinLines turns line ends into spaces, since a line end would end an event's data.
func joinLines(text []byte) {
	for _, end := range []byte("\n\r") {
		rest := text
		for i := bytes.IndexByte(rest, end); i >= 0; i = bytes.IndexByte(rest, end) {
			rest[i] = ' '
			rest = rest[i:]
		}
	}
}

func (s *stream) beginEvent(name string) {
	s.event.Reset()
	fmt.Fprintf(&s.event, "event: %s\nid: %d\ndata: ", name, time.Since(s.began).Milliseconds())
}

func (s *stream) sendEvent() error {
	s.event.WriteString("\n\n")
	if _, err := s.out.Write(s.event.Bytes()); err != nil {
		return errDisconnected
	}
	if err := http.NewResponseController(s.out).Flush(); err != nil {
		return errDisconnected
	}
	return nil
}
