package minestable

import (
	"fmt"
	"strconv"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/games/mines/play"
	"github.com/cellar-games/cellar/handlers/internal/revision"
	"github.com/cellar-games/cellar/handlers/session"
	"github.com/cellar-games/cellar/handlers/web"
)

// A State is a visitor's game at a table, decoded for one request.
type State struct {
	Game *play.Game

	Spoken  string // what this request did, for a screen reader
	Message string // shown under the board, unless the coach has something to say

	table   *Table
	first   bool // the game is the one that a new visitor is given
	history history

	// As the game was loaded.
	oldLayout                *mines.Layout
	oldLabel, oldControlsKey string
}

// Load decodes the visitor's game. A visitor who has none gets a beginner board,
// which is not stored until they change it.
func Load(r *web.Request, table *Table) *State {
	s, _ := LoadOr(r, table, func() (*play.Game, error) {
		game, err := mines.NewGame(mines.Description{ID: NewID(), Size: mines.Beginner}, nil)
		return &play.Game{Game: game}, err
	}) // the size is valid
	return s
}

// LoadOr is [Load] with another game for a visitor who has none.
func LoadOr(r *web.Request, table *Table, firstGame func() (*play.Game, error)) (*State, error) {
	record := r.Session.Get(table.Record)
	s, err := decode(record)
	if err != nil {
		if record != nil {
			r.Notify("Your last game could not be read, so here is a new one.")
		}
		game, err := firstGame()
		if err != nil {
			return nil, err
		}
		s = &State{Game: game, first: true}
	}
	s.table = table
	s.oldLayout, s.oldLabel, s.oldControlsKey = s.Game.Layout(), s.Label(), s.controlsKey(r)
	return s, nil
}

// StoredIn returns the game that any session has at a table, or nil.
func StoredIn(visitor *session.Session, table *Table) *mines.Game {
	s, err := decode(visitor.Get(table.Record))
	if err != nil {
		return nil
	}
	return s.Stored()
}

// Stored returns the game, or nil if the visitor has stored none at this table.
func (s *State) Stored() *mines.Game {
	if s.history.Revision == 0 {
		return nil
	}
	return s.Game.Game
}

// firstLabel names a new visitor's board, which has no lasting id until it is stored.
const firstLabel = "first"

// Label names the game to the page. It outlasts an undone loss, so that clicks on
// their way still apply.
func (s *State) Label() string {
	if s.Stored() == nil {
		return firstLabel
	}
	return s.Game.FirstID()
}

// Revision counts the changes at this table, from one game to the next.
func (s *State) Revision() string { return strconv.FormatInt(s.history.Revision, 10) }

// controlsKey is all that the controls around the board depend on. While a page
// has the current one, an answer leaves them out.
func (s *State) controlsKey(r *web.Request) string {
	g, settings := s.Game, r.Preferences()
	return fmt.Sprint(g.State(), g.Assisted, g.WasPaused, g.IsPaused(), g.Odds, g.Hint,
		settings.QuestionMarks, settings.NumberClick, settings.FlagByNumber, settings.KeepFlag, settings.ShortcutsOff)
}

func (s *State) showsOtherGame(r *web.Request) bool {
	shown := r.Field("game")
	if shown == firstLabel {
		return !s.first // the page was drawn before that board was stored
	}
	return shown != "" && shown != s.Label()
}

// Behind reports whether the request's page shows anything but the game as it stands.
func (s *State) Behind(r *web.Request) bool {
	return s.showsOtherGame(r) || revision.Behind(r, s.Revision())
}

// Change answers a post other than a move. It calls apply and stores the game,
// unless the post is a repeat or its page is behind.
func (s *State) Change(r *web.Request, apply func(*web.Request, *State) error) error {
	if r.Repeat {
		return s.answer(r)
	}
	if s.Behind(r) {
		return s.refuseBehind(r)
	}
	if err := apply(r, s); err != nil {
		return err
	}
	if err := s.save(r, noPage); err != nil {
		return err
	}
	return s.answer(r)
}

// Start puts another game in place, inside a [State.Change]. One under way goes
// on record as abandoned.
func (s *State) Start(r *web.Request, game *play.Game) error {
	if s.Game.UnderWay() {
		if err := s.table.Keeper.Keep(r, s.Game.Game); err != nil {
			return err
		}
	}
	s.Game, s.first, s.Spoken = game, false, "New game."
	return nil
}

// Replace starts another game and stores it, for a page that gives its own answer.
func (s *State) Replace(r *web.Request, game *mines.Game) error {
	return s.ReplaceWith(r, &play.Game{Game: game})
}

// ReplaceWith is [State.Replace] for a game that has more to it than its board and moves.
func (s *State) ReplaceWith(r *web.Request, game *play.Game) error {
	if err := s.Start(r, game); err != nil {
		return err
	}
	return s.save(r, noPage)
}

// save puts the game in the session as its next revision, with its result if it has just ended.
func (s *State) save(r *web.Request, by pageID) error {
	if s.Game.TakeResult() {
		if err := s.table.Keeper.Keep(r, s.Game.Game); err != nil {
			return err
		}
	}
	s.history.advance(by, s.Game.Layout() != s.oldLayout)
	return s.store(r)
}

// store puts the game in the session.
func (s *State) store(r *web.Request) error {
	record, err := s.encode()
	if err != nil {
		return err
	}
	r.Session.Put(s.table.Record, record)
	return nil
}
