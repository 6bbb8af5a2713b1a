package minesweeper

import (
	"strings"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/handlers/web"
)

// A seat is a visitor's place at a table: the game, and how it is being shown.
type seat struct {
	game  *mines.Game
	first bool // the board that a new visitor sees, before anything is stored
	kept  bool // the result is stored
	odds  bool
	hint  hintStep

	// The rest lasts for one request.
	stored bool
	spoken string // what the change did
}

type hintStep uint8

const (
	noHint hintStep = iota
	whereToLook
	conclusion
)

// A stored seat is a version byte, a byte of the bits below, the hint step, and
// the game's own record.
const (
	seatVersion = 1
	seatHeader  = 3

	firstBit = 1 << 0
	keptBit  = 1 << 1
	oddsBit  = 1 << 2
)

func (t *Table) load(r *web.Request) *seat {
	record := r.Session.Get(t.Record)
	if len(record) > seatHeader && record[0] == seatVersion {
		if game, err := mines.Decode(record[seatHeader:]); err == nil {
			bits := record[1]
			return &seat{
				game: game, stored: true, hint: hintStep(record[2]),
				first: bits&firstBit != 0, kept: bits&keptBit != 0, odds: bits&oddsBit != 0,
			}
		}
	}
	if record != nil {
		r.Notify("Your last game could not be read, so here is a new one.")
	}
	game, _ := mines.NewGame(mines.Description{ID: NewID(), Size: mines.Beginner}, nil) // the size is valid
	return &seat{game: game, first: true}
}

func (t *Table) save(r *web.Request, s *seat) error {
	if s.game.State() == mines.Playing && (s.odds || s.hint != noHint) {
		s.game.Assisted = true
	}
	if s.game.State().Over() && !s.kept {
		s.kept = true
		if err := t.Keeper.Keep(r, s.game); err != nil {
			return err
		}
	}
	bits := bit(s.first, firstBit) | bit(s.kept, keptBit) | bit(s.odds, oddsBit)
	r.Session.Put(t.Record, append([]byte{seatVersion, bits, byte(s.hint)}, s.game.Encode()...))
	return nil
}

func bit(set bool, mask byte) byte {
	if set {
		return mask
	}
	return 0
}

// label names the game to the page. A first board has no id until its first
// click, so all of them share a name.
func (s *seat) label() string {
	if s.first {
		return "first"
	}
	label, _, _ := strings.Cut(s.game.ID, sequelMark)
	return label
}

// Undoing a loss leaves it on record, and play goes on in a sequel: an assisted
// game with a result and a replay of its own. Its id extends that of the lost
// game, whose label it keeps, so that clicks on their way still apply.
const sequelMark = "-"

func (s *seat) beginSequel() {
	lost, _, _ := strings.Cut(s.game.ID, sequelMark)
	s.game.ID, s.kept = lost+sequelMark+NewID(), false
}

func (s *seat) isSequel() bool { return strings.Contains(s.game.ID, sequelMark) }

// An outline is all that the controls around the board depend on. While it
// stays the same, an answer leaves them out.
type outline struct {
	id                   string
	over, assisted, odds bool
	hint                 hintStep
}

func (s *seat) outline() outline {
	return outline{s.game.ID, s.game.State().Over(), s.game.Assisted, s.odds, s.hint}
}
