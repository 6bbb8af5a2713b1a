package replayfile

import (
	"crypto/sha256"
	"encoding/base32"
	"errors"
	"fmt"
	"time"

	"github.com/cellar-games/cellar/games/mines"
)

// A player makes the moves of a recording.
//
// The other programs' boards follow Cellar's rules: a flood stops at a flag, a
// question mark protects nothing, and a 0 can be chorded. But they also count clicks
// off the board. Such a click becomes a move of its kind on a cell where that does
// nothing, and the [Mouse] notes which moves those are.
type player struct {
	rec     *recording
	game    *mines.Game
	buttons buttons
	marks   bool

	started time.Time
	zero    int64 // the recording's time when the first cell opened

	firstOpened, anyMine mines.Point
	offBoard             []int
}

func (r *recording) play(now time.Time) (Replay, error) {
	if r.tooLong {
		return Replay{}, fmt.Errorf("it has over %d mouse events, which is the limit", maxEvents)
	}
	if len(r.events) == 0 {
		return Replay{}, errors.New("it has no clicks, so it may be cut short")
	}
	description := mines.Description{Origin: mines.FromFile, Assisted: r.assisted}
	if r.practice {
		description.Origin = mines.PracticeFromFile
	}
	game, err := mines.NewGame(description, r.layout)
	if err != nil {
		return Replay{}, err
	}
	p := &player{
		rec: r, game: game, buttons: newButtons(r.events), marks: r.marks,
		started: r.startTime(now), anyMine: r.layout.Mines()[0],
	}
	first, last, err := p.playEvents()
	if err != nil {
		return Replay{}, err
	}
	if game.State() == mines.Ready {
		return Replay{}, errors.New("none of its clicks opens a cell, so it may be cut short")
	}
	if r.check != nil {
		if err := r.check(game); err != nil {
			return Replay{}, err
		}
	}
	game.ID = idOf(game)
	return Replay{game, Mouse{Path: r.path(r.events[first:last+1], game.Stats().Time), OffBoard: p.offBoard}}, nil
}

// playEvents returns the indexes of the events that started the clock, and that made the last move.
func (p *player) playEvents() (first, last int, err error) {
	for i, e := range p.rec.events {
		if e.action == marksSwitched {
			p.marks = !p.marks
		}
		cell := mines.Point{X: floorDivide(int(e.x), p.rec.cellSize), Y: floorDivide(int(e.y), p.rec.cellSize)}
		c, clicked := p.buttons.apply(e.action, cell, p.game.View())
		if !clicked {
			continue
		}
		if p.game.State() == mines.Ready {
			first, p.zero, p.firstOpened = i, e.milliseconds, cell
		}
		last = i
		if err := p.playClick(c, e.milliseconds); err != nil {
			return 0, 0, err
		}
		if p.game.State().Over() {
			break
		}
	}
	return first, last, nil
}

func (p *player) playClick(c click, milliseconds int64) error {
	view := p.game.View()
	switch {
	case !view.Contains(c.at) && p.game.State() == mines.Ready:
		return nil // it was on the program's menu or its face, and no part of the game
	case !view.Contains(c.at):
		p.offBoard = append(p.offBoard, len(p.game.Moves()))
		c.at = p.firstOpened
		if c.kind == mines.Chord {
			c.at = p.anyMine
		}
	case c.kind == mines.Open && p.rec.leftChords && view.At(c.at).IsOpen():
		c.kind = mines.Chord
	}
	if c.kind == mines.Flag && p.marks {
		c.kind = mines.Mark
	}
	return p.game.Play(c.kind, c.at, p.started.Add(time.Duration(milliseconds-p.zero)*time.Millisecond))
}

// floorDivide rounds down, so that a pixel just left of the board is off it.
func floorDivide(a, b int) int {
	if a < 0 {
		a -= b - 1
	}
	return a / b
}

// idOf hashes the mines and the timed moves. Ids are stored, so this never changes.
func idOf(game *mines.Game) string {
	hash := sha256.New()
	fmt.Fprintln(hash, game.Layout().Rows())
	for _, move := range game.Moves() {
		if move.Kind == mines.Mark { // both are the right button
			move.Kind = mines.Flag
		}
		fmt.Fprintln(hash, move.Kind, move.At, move.Time.Milliseconds())
	}
	return base32.StdEncoding.EncodeToString(hash.Sum(nil))[:24]
}
