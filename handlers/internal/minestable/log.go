package minestable

import (
	"strconv"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/handlers/internal/revision"
	"github.com/cellar-games/cellar/handlers/web"
)

// A Log lets a board that is not a game, such as a lesson's, take the same posts as
// [State.Move]. It is stored with that board, as JSON.
type Log struct{ History history }

// Revision counts the board's changes.
func (l *Log) Revision() string { return strconv.FormatInt(l.History.Revision, 10) }

// Advance counts a change other than a move.
func (l *Log) Advance() { l.History.advance(noPage, false) }

// Take returns the moves of a post that have not been played, and counts them as a
// change. They open, flag or chord: such a board never loses a flag. If anything but
// the page's own moves has changed the board since it was shown, the page is behind,
// and the log is not changed.
func (l *Log) Take(r *web.Request, view mines.View) (moves []mines.Move, behind bool, err error) {
	if r.Has("page") {
		moves, behind, err = l.takeNumbered(r)
	} else {
		moves, behind, err = l.takePlain(r, view)
	}
	for _, move := range moves {
		if err := view.CheckCell(move.At); err != nil {
			return nil, false, web.Invalid(err)
		}
	}
	return moves, behind, err
}

func (l *Log) takePlain(r *web.Request, view mines.View) (moves []mines.Move, behind bool, err error) {
	if r.Repeat {
		return nil, false, nil
	}
	if revision.Behind(r, l.Revision()) {
		return nil, true, nil
	}
	moves, err = readPlainMoves(r)
	for i, move := range moves {
		switch onNumber := view.Contains(move.At) && view.At(move.At).IsOpen(); {
		case move.Kind == mines.Open && onNumber:
			moves[i].Kind = mines.Chord
		case move.Kind == mines.Mark:
			moves[i].Kind = mines.Flag
		}
	}
	l.Advance()
	return moves, false, err
}

var intentKinds = map[string]mines.Kind{"open": mines.Open, "flag": mines.Flag, "chord": mines.Chord}

func (l *Log) takeNumbered(r *web.Request) (moves []mines.Move, behind bool, err error) {
	post, err := readPost(r)
	if err != nil {
		return nil, false, err
	}
	sender := l.History.page(post.page)
	unplayed := post.movesAfter(sender.LastMove)
	if len(unplayed) == 0 {
		return nil, false, nil
	}
	if post.revision > l.History.Revision || l.History.changedByOthers(post.page, post.revision) {
		return nil, true, nil
	}
	for _, move := range unplayed {
		if kind, known := intentKinds[move.intent]; known {
			moves = append(moves, mines.Move{Kind: kind, At: move.at})
		}
		sender.LastMove = move.number
	}
	l.History.advance(post.page, false)
	return moves, false, nil
}
