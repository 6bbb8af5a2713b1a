package mines

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"time"
)

// maxMoves bounds a game's record. Flagging every mine and chording every
// number of the largest board takes a fifth of this.
const maxMoves = 50_000

// A Game is a layout and the timed moves made on it.
type Game struct {
	Description

	layout   *Layout   // nil until the first click of a dealt board
	started  time.Time // when the first cell opened
	pausedAt time.Time // when the clock was held, or the zero time
	moves    []Move
	board    board
}

// NewGame starts a game. With a nil layout, [Game.Lay] must come before the
// first cell opens.
func NewGame(description Description, layout *Layout) (*Game, error) {
	if layout != nil {
		description.Size = layout.Size()
	}
	if err := description.Size.Check(); err != nil {
		return nil, err
	}
	if start := description.Start; start != nil {
		if err := description.Size.CheckCell(*start); err != nil {
			return nil, err
		}
	}
	return &Game{Description: description, layout: layout, board: board{view: NewView(description.Size)}}, nil
}

// Layout returns where the mines are, or nil before they are laid.
func (g *Game) Layout() *Layout { return g.layout }

// Lay puts the mines in place. Fair mode moves them during play, so the layout
// may be replaced by any that fits the numbers shown.
func (g *Game) Lay(layout *Layout) error {
	if layout.Size() != g.Size {
		return errors.New("the layout is for a board of another size")
	}
	for i, cell := range g.board.view.Cells {
		if cell.IsOpen() && (layout.mined[i] || layout.clues[i] != uint8(cell)) {
			return fmt.Errorf("the layout does not fit the number at %v", g.Size.Point(i))
		}
	}
	g.layout = layout
	return nil
}

// State says how far the game has come.
func (g *Game) State() State { return g.board.state }

// View returns what the player knows. It follows the game: clone it to keep or change it.
func (g *Game) View() View { return g.board.view }

// Moves returns every click so far. The caller must not change them.
func (g *Game) Moves() []Move { return g.moves }

// Opened is how many cells are open.
func (g *Game) Opened() int { return g.board.opened }

// MinesLeft is the counter: mines less flags, right or wrong, and 0 after a win.
func (g *Game) MinesLeft() int {
	if g.State() == Won {
		return 0
	}
	return g.Size.Mines - g.board.flags
}

// Started is when the first cell opened, or the zero time. Each pause moves it
// later by its own length.
func (g *Game) Started() time.Time { return g.started }

// Elapsed is the timer: it starts with the first open cell and stops at the end.
func (g *Game) Elapsed(now time.Time) time.Duration {
	switch g.State() {
	case Ready:
		return 0
	case Playing:
		if g.IsPaused() && now.After(g.pausedAt) {
			now = g.pausedAt
		}
		// A clock that is set back must not put the moves out of order.
		return max(g.lastTime(), now.Sub(g.started).Truncate(time.Millisecond))
	}
	return g.lastTime()
}

func (g *Game) lastTime() time.Duration {
	if len(g.moves) == 0 {
		return 0
	}
	return g.moves[len(g.moves)-1].Time
}

// Targets lists the cells that a move would open itself, leaving out any flood.
func (g *Game) Targets(kind Kind, at Point) []Point {
	if g.State().Over() || !g.Size.Contains(at) {
		return nil
	}
	return g.board.targets(nil, kind, at)
}

// Play makes a move. A finished game ignores it, since a fast player's next
// click is often on its way before the end shows.
//
// It opens the layout as it lies. Package play deals the mines, and moves them
// in fair mode.
func (g *Game) Play(kind Kind, at Point, now time.Time) error { return g.PlayLate(kind, at, now, now) }

// PlayLate is [Game.Play] for a move that was made before now, and took a while
// to arrive. It keeps its own time, between that of the move before it and now.
// A move that ends the game counts as made now, so that no claim shortens a game.
func (g *Game) PlayLate(kind Kind, at Point, made, now time.Time) error {
	if err := g.Size.CheckCell(at); err != nil || g.State().Over() {
		return err
	}
	if made.After(now) {
		made = now
	}
	elapsed := g.Elapsed(now)
	move := Move{kind, at, g.Elapsed(made)}
	if err := g.checkMove(move); err != nil {
		return err
	}
	wasReady := g.State() == Ready
	g.record(move)
	if wasReady && g.State() != Ready {
		g.started = time.UnixMilli(made.UnixMilli())
	}
	if g.State().Over() {
		g.moves[len(g.moves)-1].Time = elapsed
	}
	return nil
}

func (g *Game) checkMove(move Move) error {
	if len(g.moves) == maxMoves {
		return fmt.Errorf("this game has reached the limit of %d clicks", maxMoves)
	}
	if g.layout == nil && len(g.Targets(move.Kind, move.At)) > 0 {
		return errors.New("no mines have been laid")
	}
	return nil
}

func (g *Game) record(move Move) (changed bool) {
	g.moves = append(g.moves, move)
	return g.board.apply(g.layout, move)
}

// Rewound returns a copy of the game as it stood after its first n moves.
func (g *Game) Rewound(n int) *Game {
	earlier := &Game{Description: g.Description, layout: g.layout, started: g.started, board: board{view: NewView(g.Size)}}
	for _, move := range g.moves[:n] {
		earlier.record(move)
	}
	return earlier
}

// Replay yields each move with the game as it stood just before. That game is
// one copy, which moves on between turns of the loop.
func (g *Game) Replay() iter.Seq2[*Game, Move] {
	return func(yield func(*Game, Move) bool) {
		earlier := g.Rewound(0)
		for _, move := range g.moves {
			if !yield(earlier, move) {
				return
			}
			earlier.record(move)
		}
	}
}

// Undo takes back the last move that changed anything, a fatal one too, and
// reports whether there was one. The clock runs on. A dealt board that is back
// before its first click is dealt again, so the next first click is safe.
func (g *Game) Undo() bool {
	replayed, last := g.Rewound(0), -1
	for i, move := range g.moves {
		if replayed.record(move) {
			last = i
		}
	}
	if last < 0 {
		return false
	}
	g.Assisted = g.Assisted || g.State() != Ready
	*g = *g.Rewound(last)
	if g.State() == Ready {
		g.started = time.Time{}
		if g.Origin == Dealt {
			g.layout = nil
		}
	}
	return true
}

// FirstClick is the cell that started the game, or else its marked start, or nil.
func (g *Game) FirstClick() *Point {
	for before, move := range g.Replay() {
		if len(before.Targets(move.Kind, move.At)) > 0 {
			return &move.At
		}
	}
	return g.Start
}

// SafeStart is the cell from which to play this board again: its marked start,
// or else its first click. It is nil if neither is safe.
func (g *Game) SafeStart() *Point {
	for _, start := range []*Point{g.Start, g.FirstClick()} {
		if start != nil && (g.layout == nil || !g.layout.IsMine(*start)) {
			return start
		}
	}
	return nil
}

// Again returns a new game on the same board, to be played as practice from
// [Game.SafeStart]. The mines must have been laid.
func (g *Game) Again(id string) *Game {
	again := g.Rewound(0)
	again.started = time.Time{}
	again.Description = Description{ID: id, Size: g.Size, Mode: g.Mode, Grade: g.Grade, Origin: Repeated, Start: g.SafeStart()}
	if again.Mode == Fair {
		again.Mode = Classic // fair mode would move the mines
	}
	return again
}

// Outcome is what goes on record if the game ends now: "won", "lost" or "abandoned".
func (g *Game) Outcome() string {
	if g.State().Over() {
		return g.State().String()
	}
	return "abandoned"
}

// IsHit reports whether the mine at p lost the game.
func (g *Game) IsHit(p Point) bool { return slices.Contains(g.board.hits, p) }
