package minestable

import (
	"cmp"
	"net/http"
	"strings"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/games/mines/play"
	"github.com/cellar-games/cellar/handlers/web"
)

// maxPlainMoves bounds a post whose moves all take the time of its arrival.
const maxPlainMoves = 8

// readPlainMoves serves programs and pages without script. It reads the fields
// "action" and "cell", and then any moves in "then", as in "flag:3,4 open:5,6".
func readPlainMoves(r *web.Request) ([]mines.Move, error) {
	later := strings.Fields(strings.ToLower(r.Field("then")))
	if len(later) >= maxPlainMoves {
		return nil, web.Refuse(http.StatusUnprocessableEntity, "a post takes at most %d moves", maxPlainMoves)
	}
	if !r.Has("cell") {
		return nil, web.Refuse(http.StatusUnprocessableEntity, `the field "cell" is missing`)
	}
	texts := [][2]string{{cmp.Or(r.Word("action"), "open"), r.Field("cell")}}
	for _, move := range later {
		action, cell, _ := strings.Cut(move, ":")
		texts = append(texts, [2]string{action, cell})
	}
	var moves []mines.Move
	for _, text := range texts {
		kind, errKind := mines.ParseKind(text[0])
		at, errCell := mines.ParsePoint(text[1])
		if err := cmp.Or(errCell, errKind); err != nil {
			return nil, web.Invalid(err)
		}
		if kind == mines.FlagAround {
			return nil, web.Refuse(http.StatusUnprocessableEntity, `to flag around a number, turn that setting on and post the action "flag"`)
		}
		moves = append(moves, mines.Move{Kind: kind, At: at})
	}
	return moves, nil
}

// playPlainMoves reads each click against the stored game and the visitor's settings.
func playPlainMoves(r *web.Request, s *State) error {
	moves, err := readPlainMoves(r)
	if err != nil {
		return err
	}
	settings := r.Preferences()
	for _, move := range moves {
		onNumber := s.Game.Size.Contains(move.At) && s.Game.View().At(move.At).IsOpen()
		switch {
		case move.Kind == mines.Open && onNumber && settings.NumberClick == "":
			move.Kind = mines.Chord
		case move.Kind == mines.Flag && onNumber && settings.FlagByNumber:
			move.Kind = mines.FlagAround
		case move.Kind == mines.Flag && s.Game.State() == mines.Ready && settings.KeepFlag:
			move.Kind = mines.Open
		case move.Kind == mines.Flag && settings.QuestionMarks:
			move.Kind = mines.Mark
		}
		if err := s.play(r, play.Click{Kind: move.Kind, At: move.At, Made: r.Arrived}); err != nil {
			return err
		}
	}
	return nil
}
