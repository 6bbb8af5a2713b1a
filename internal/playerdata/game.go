package playerdata

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/games/mines/generate"
	"github.com/cellar-games/cellar/games/mines/replayfile"
)

// A gameEntry is a game as a file holds it.
type gameEntry struct {
	ID      string    `json:"id"`
	Started time.Time `json:"started"`
	result
	Mode     string   `json:"mode"`
	Grade    string   `json:"grade,omitempty"`
	Origin   string   `json:"origin"`
	Day      string   `json:"day,omitempty"`
	Extra    bool     `json:"extra_attempt,omitempty"`
	Assisted bool     `json:"assisted"`
	Paused   bool     `json:"paused,omitempty"`
	Start    string   `json:"start,omitempty"`
	Rows     []string `json:"rows"`
	Moves    string   `json:"moves"`
	Mouse    []byte   `json:"mouse,omitempty"`
}

// A result follows from the rest of an entry. It is there for other programs.
type result struct {
	Level        string `json:"level"`
	Outcome      string `json:"outcome"`
	Won          bool   `json:"won"`
	Milliseconds int64  `json:"milliseconds"`
	ThreeBV      int    `json:"three_bv"`
	Solved       int    `json:"solved_three_bv"`
	Clicks       int    `json:"clicks"`
}

func resultOf(game *mines.Game) result {
	stats := game.Stats()
	return result{Level(game), game.Outcome(), game.State() == mines.Won, stats.Time.Milliseconds(), stats.ThreeBV, stats.Solved, stats.Clicks}
}

func (r result) String() string {
	return fmt.Sprintf("level %.20s, outcome %.20s, won %t, %d ms, 3BV %d of %d, %d clicks",
		r.Level, r.Outcome, r.Won, r.Milliseconds, r.Solved, r.ThreeBV, r.Clicks)
}

// kindLetters is in the order of [mines.Kind].
const kindLetters = "ofcma"

func entryOf(game Game) gameEntry {
	entry := gameEntry{
		ID: game.ID, Started: game.Started().UTC(), result: resultOf(game.Game),
		Mode: game.Mode.String(), Grade: game.Grade, Origin: game.Origin.String(), Day: game.Day,
		Extra: game.ExtraAttempt, Assisted: game.Assisted, Paused: game.WasPaused, Rows: game.Layout().Rows(),
	}
	if game.Start != nil {
		entry.Start = game.Start.String()
	}
	entry.Moves, entry.Mouse = formatMoves(game.Moves()), game.Mouse
	return entry
}

func formatMoves(moves []mines.Move) string {
	var text []byte
	for _, move := range moves {
		text = fmt.Appendf(text, "%c%v@%d ", kindLetters[move.Kind], move.At, move.Time.Milliseconds())
	}
	return strings.TrimSpace(string(text))
}

func (e gameEntry) checkMouse(game *mines.Game) error {
	if e.Mouse == nil {
		return nil
	}
	if !game.Origin.IsFile() {
		return errors.New("only a game from a replay file has the mouse's path")
	}
	_, err := replayfile.DecodeMouse(e.Mouse)
	return err
}

// play rebuilds the game, and checks it against what the entry says of it.
func (e gameEntry) play() (*mines.Game, error) {
	description, err := e.description()
	if err != nil {
		return nil, err
	}
	layout, err := layoutOf(e.Rows)
	if err != nil {
		return nil, err
	}
	game, err := mines.NewGame(description, layout)
	if err != nil {
		return nil, err
	}
	for text := range strings.FieldsSeq(e.Moves) {
		move, err := parseMove(text)
		if err != nil {
			return nil, err
		}
		if game.State().Over() {
			return nil, fmt.Errorf("the move %.40q comes after the end", text)
		}
		if err := game.Play(move.Kind, move.At, e.Started.Add(move.Time)); err != nil {
			return nil, err
		}
		if moves := game.Moves(); moves[len(moves)-1] != move {
			return nil, fmt.Errorf("the time of the move %.40q is out of order", text)
		}
	}
	if game.State() == mines.Ready {
		return nil, errors.New("no move opens a cell")
	}
	if got := resultOf(game); got != e.result && earlierResultOf(game) != e.result {
		return nil, fmt.Errorf("it claims %v, but its moves give %v", e.result, got)
	}
	return game, nil
}

// A file's dates lie between these years, where times are positive and do not overflow.
const firstYear, lastYear = 1971, 2999

var idPattern = regexp.MustCompile(`^[A-Za-z0-9_-]{1,40}$`)

func (e gameEntry) description() (d mines.Description, err error) {
	d = mines.Description{ID: e.ID, Grade: e.Grade, Day: e.Day, Assisted: e.Assisted, WasPaused: e.Paused}
	var errOrigin error
	d.Origin, errOrigin = mines.ParseOrigin(e.Origin)
	_, errDay := time.Parse(time.DateOnly, e.Day)
	switch {
	case !idPattern.MatchString(e.ID):
		return d, fmt.Errorf("the id must be up to 40 letters and digits, not %.40q", e.ID)
	case !isPlausible(e.Started):
		return d, errors.New("the time at which it started is missing or absurd")
	case errOrigin != nil:
		return d, errOrigin
	case d.Origin == mines.Daily && errDay != nil, d.Origin != mines.Daily && e.Day != "":
		return d, fmt.Errorf("a daily game, and no other, has a day such as 2030-12-31; this one has %.40q", e.Day)
	case e.Extra && d.Origin != mines.Daily:
		return d, errors.New("only a daily game can be an extra attempt")
	}
	if e.Grade != "" {
		grade, err := generate.ParseGrade(e.Grade)
		if err != nil {
			return d, err
		}
		d.Grade = grade.String()
	}
	if e.Start != "" {
		start, err := mines.ParsePoint(e.Start)
		if err != nil {
			return d, err
		}
		d.Start = &start
	}
	d.Mode, err = mines.ParseMode(e.Mode)
	return d, err
}

// layoutOf refuses a vast board before room is made for it.
func layoutOf(rows []string) (*mines.Layout, error) {
	if len(rows) == 0 || len(rows) > mines.MaxSide || len(rows[0]) > mines.MaxSide {
		return nil, fmt.Errorf("the board must have 1 to %d rows and columns", mines.MaxSide)
	}
	return mines.ParseRows(rows)
}

// timeBits holds any game, at 139 years, and keeps a time from overflowing.
const timeBits = 42

func parseMove(text string) (mines.Move, error) {
	kind := strings.IndexByte(kindLetters, text[0])
	cell, digits, _ := strings.Cut(text[1:], "@")
	at, errCell := mines.ParsePoint(cell)
	milliseconds, errTime := strconv.ParseUint(digits, 10, timeBits)
	if kind < 0 || errCell != nil || errTime != nil {
		return mines.Move{}, fmt.Errorf("%.40q is not a move such as o3,4@1500", text)
	}
	return mines.Move{Kind: mines.Kind(kind), At: at, Time: time.Duration(milliseconds) * time.Millisecond}, nil
}
