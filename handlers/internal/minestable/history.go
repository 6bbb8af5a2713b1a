package minestable

import (
	"slices"
	"time"
)

// A history is what a table remembers of its changes, and of the pages that made
// them. It is stored with the game.
type history struct {
	Revision int64 // 0 until the first change
	Laid     int64 // the revision that last laid or moved the mines

	// Every change after the revision WriterSince was a move from the page Writer.
	Writer      pageID
	WriterSince int64

	Pages [8]page // those that moved last, newest first

	// Pauses is how many of the latest revisions only paused or resumed the game.
	// Those leave the board as it was, so they spoil no move that is on its way.
	Pauses int64
}

// A pageID is the hash of the name that a page gives itself as it loads.
type pageID uint64

// noPage makes every change that is not a numbered move.
const noPage pageID = 0

type page struct {
	ID       pageID
	LastMove int64 // the number of the last move played

	// ClockOffset is the server's clock less the page's, in milliseconds. It is the
	// least difference seen, since the quickest post gives the truest.
	ClockOffset int64
}

// advance counts a change.
func (h *history) advance(by pageID, minesMoved bool) {
	if by != h.Writer {
		h.Writer, h.WriterSince = by, h.boardRevision()
	}
	h.Pauses = 0
	h.Revision++
	if minesMoved {
		h.Laid = h.Revision
	}
}

// advanceByPause counts a pause or its end.
func (h *history) advanceByPause() {
	h.Revision++
	h.Pauses++
}

// boardRevision is the last revision that may have changed the board.
func (h *history) boardRevision() int64 { return h.Revision - h.Pauses }

// changedByOthers reports whether anything but a page's own moves has changed
// the game since the revision that it showed.
func (h *history) changedByOthers(id pageID, shown int64) bool {
	if id == h.Writer {
		return shown < h.WriterSince
	}
	return shown < h.boardRevision()
}

// page moves a page to the front, in place of the oldest if it is new, and returns it.
func (h *history) page(id pageID) *page {
	found := page{ID: id}
	i := slices.IndexFunc(h.Pages[:], func(p page) bool { return p.ID == id })
	if i >= 0 {
		found = h.Pages[i]
	} else {
		i = len(h.Pages) - 1
	}
	copy(h.Pages[1:], h.Pages[:i])
	h.Pages[0] = found
	return &h.Pages[0]
}

// maxDelay bounds how long before its arrival a move may count as made. A page's
// clock that seems further behind than this has been set back, or the line was down.
const maxDelay = time.Minute

// syncClock takes note that a move made at a time on the page's clock has arrived.
func (p *page) syncClock(made int64, arrived time.Time) {
	offset := arrived.UnixMilli() - made
	if p.LastMove == 0 || offset < p.ClockOffset || offset > p.ClockOffset+maxDelay.Milliseconds() {
		p.ClockOffset = offset
	}
}

// serverTime converts a time on the page's clock.
func (p *page) serverTime(made int64, arrived time.Time) time.Time {
	return time.UnixMilli(max(made+p.ClockOffset, arrived.Add(-maxDelay).UnixMilli()))
}
