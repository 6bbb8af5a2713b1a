package minestable

import (
	"hash/fnv"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/games/mines/play"
	"github.com/cellar-games/cellar/handlers/internal/revision"
	"github.com/cellar-games/cellar/handlers/web"
)

// maxNumberedMoves is ten seconds of the fastest play. A page that has more
// waiting sends the rest when these are answered.
const maxNumberedMoves = 100

// A post is what the page's script sends.
type post struct {
	page     pageID
	revision int64 // on show when the first of the moves was made
	moves    []numberedMove
}

// movesAfter returns the post's moves with a higher number than the last one played.
func (p post) movesAfter(lastPlayed int64) []numberedMove {
	return slices.DeleteFunc(slices.Clone(p.moves), func(m numberedMove) bool { return m.number <= lastPlayed })
}

// A numberedMove is written "7:flag:3,4@1500".
type numberedMove struct {
	number int64
	intent string
	at     mines.Point
	made   int64 // in milliseconds, on the page's clock
}

// Fifteen digits cannot overflow, even in a sum.
var movePattern = regexp.MustCompile(`^(\d{1,15}):(open|chord|flag|question|clear|nothing|around|around-or-chord):(\d{1,4},\d{1,4})@(\d{1,15})$`)

func readPost(r *web.Request) (post, error) {
	shown, err := r.Int(revision.Field)
	if err != nil {
		return post{}, err
	}
	texts := strings.Fields(r.Field("moves"))
	if len(texts) > maxNumberedMoves {
		return post{}, web.Refuse(http.StatusUnprocessableEntity, "a post takes at most %d numbered moves", maxNumberedMoves)
	}
	name := fnv.New64a()
	name.Write([]byte(r.Field("page")))
	read := post{page: pageID(name.Sum64() | 1), revision: int64(shown)} // odd, so never noPage

	var previous int64
	for _, text := range texts {
		parts := movePattern.FindStringSubmatch(text)
		if parts == nil {
			return post{}, web.Refuse(http.StatusUnprocessableEntity, "%.40q is not a move such as 7:flag:3,4@1500", text)
		}
		// The pattern has checked all three.
		number, _ := strconv.ParseInt(parts[1], 10, 64)
		at, _ := mines.ParsePoint(parts[3])
		made, _ := strconv.ParseInt(parts[4], 10, 64)
		if number <= previous {
			return post{}, web.Refuse(http.StatusUnprocessableEntity, "the numbers of the moves must rise from 1")
		}
		previous = number
		read.moves = append(read.moves, numberedMove{number, parts[2], at, made})
	}
	return read, nil
}

// kind gives the move that does what the player meant, on the board as it is now.
// It is false if there is nothing left to do.
//
// The two intents that flag around a number need the visitor's setting. They are
// apart from "flag", so that a flag meant for a covered cell never lands beside it.
func (m numberedMove) kind(view mines.View, flagByNumber bool) (kind mines.Kind, needed bool) {
	cell := view.At(m.at)
	switch m.intent {
	case "chord":
		return mines.Chord, true
	case "around":
		if flagByNumber {
			return mines.FlagAround, true
		}
		return mines.Flag, cell.IsOpen() // it changes nothing, but counts as a click
	case "around-or-chord": // no number has both cells to flag and cells to open
		if flagByNumber && len(view.MinesAround(m.at)) > 0 {
			return mines.FlagAround, true
		}
		return mines.Chord, true
	case "flag":
		return play.KindToMark(cell, mines.Flagged)
	case "question":
		return play.KindToMark(cell, mines.Questioned)
	case "clear":
		return play.KindToMark(cell, mines.Covered)
	case "nothing": // a click on a flag or a number, which counts only while it opens nothing
		return mines.Open, cell == mines.Flagged || cell.IsOpen()
	}
	return mines.Open, true
}
