package playerdata

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/games/mines/notation"
)

// maxUnderWay is many times the number of places at which a player can have a game.
const maxUnderWay = 100

// An UnderWay is a game that is still being played. It holds only what its player
// has seen and done. Even its 3BV would say something about the mines.
type UnderWay struct {
	ID       string    `json:"id"`
	Started  time.Time `json:"started"`
	Level    string    `json:"level"`
	Mode     string    `json:"mode"`
	Origin   string    `json:"origin"`
	Day      string    `json:"day,omitempty"`
	Assisted bool      `json:"assisted"`
	Paused   bool      `json:"paused,omitempty"` // now, so the position is covered and the moves left out
	Position string    `json:"position"`         // as a .mine file
	Moves    string    `json:"moves"`
}

// UnderWayOf describes a game that has begun.
func UnderWayOf(game *mines.Game) UnderWay {
	view, moves := game.View(), game.Moves()
	if game.IsPaused() {
		view, moves = mines.NewView(game.Size), nil
	}
	return UnderWay{
		ID: game.ID, Started: game.Started().UTC(), Level: Level(game), Mode: game.Mode.String(),
		Origin: game.Origin.String(), Day: game.Day, Assisted: game.Assisted, Paused: game.IsPaused(),
		Position: notation.FormatPosition(view), Moves: formatMoves(moves),
	}
}

// View reads the position.
func (u UnderWay) View() (mines.View, error) {
	view, err := notation.ReadPosition(strings.NewReader(u.Position))
	if err != nil {
		return view, err
	}
	return view, view.Check()
}

func (r *reader) underWay() error {
	if len(r.profile.UnderWay) == maxUnderWay {
		return fmt.Errorf("the limit is %d", maxUnderWay)
	}
	var game UnderWay
	if err := r.value("under_way", &game, maxGameBytes); err != nil {
		return err
	}
	if !idPattern.MatchString(game.ID) {
		return fmt.Errorf("the id must be up to 40 letters and digits, not %.40q", game.ID)
	}
	_, errMode := mines.ParseMode(game.Mode)
	_, errOrigin := mines.ParseOrigin(game.Origin)
	view, errView := game.View()
	if err := cmp.Or(errMode, errOrigin, errView); err != nil {
		return err
	}
	if game.Paused {
		return nil // it has no position to go on from
	}
	// Only these are used, and they take little memory.
	r.profile.UnderWay = append(r.profile.UnderWay,
		UnderWay{ID: game.ID, Mode: game.Mode, Origin: game.Origin, Position: notation.FormatPosition(view)})
	return nil
}
