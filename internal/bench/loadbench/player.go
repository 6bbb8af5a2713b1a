package loadbench

import (
	"bytes"
	"context"
	"errors"
	"fmt"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/games/mines/solver"
)

// A player plays expert games from what the answers show: it flags every mine
// and opens every cell that it can prove, and otherwise takes the lowest odds.
type player struct {
	*browser
	game       string // "" between games
	view       mines.View
	plan       []step
	games, won int
}

type step struct {
	at   mines.Point
	flag bool
}

// move makes one post.
func (p *player) move(ctx context.Context) error {
	if p.game == "" {
		p.view, p.plan = mines.NewView(mines.Expert), []step{{at: mines.Point{X: 3, Y: 3}}}
		return p.play(ctx, "/mines/new", "level=expert")
	}
	return p.moveAt(ctx, "/mines")
}

// moveAt makes the next move of the game at a table.
func (p *player) moveAt(ctx context.Context, table string) error {
	next, err := p.next(ctx)
	if err != nil {
		return err
	}
	form := "game=" + p.game + "&shape=30x16&cell=" + next.at.String()
	if next.flag {
		form += "&action=flag"
	}
	if err := p.play(ctx, table+"/move", form); err != nil {
		return err
	}
	if p.game != "" && p.view.At(next.at) == mines.Covered {
		return fmt.Errorf("the move on %v was answered but not played", next.at)
	}
	return nil
}

func (p *player) play(ctx context.Context, path, form string) error {
	answer, err := p.post(ctx, path, form)
	if err != nil {
		p.game = ""
		return err
	}
	if state := string(attribute(answer, `data-state="`)); state == "won" || state == "lost" {
		p.game = ""
		p.games++
		if state == "won" {
			p.won++
		}
		return nil
	}
	codes := attribute(answer, `data-codes="`)
	if len(codes) != len(p.view.Cells) {
		return errors.New("the answer shows no expert board")
	}
	p.game = string(attribute(answer, `name="game" value="`))
	for i, code := range codes {
		switch {
		case code == 'F':
			p.view.Cells[i] = mines.Flagged
		case '0' <= code && code <= '8':
			p.view.Cells[i] = mines.Cell(code - '0')
		}
	}
	return nil
}

func attribute(html []byte, opening string) []byte {
	_, rest, _ := bytes.Cut(html, []byte(opening))
	value, _, _ := bytes.Cut(rest, []byte(`"`))
	return value
}

func (p *player) next(ctx context.Context) (step, error) {
	for len(p.plan) > 0 {
		next := p.plan[0]
		p.plan = p.plan[1:]
		if p.view.At(next.at) == mines.Covered {
			return next, nil
		}
	}
	analysis, err := solver.Analyse(ctx, p.view, solver.DefaultBudget)
	if err != nil {
		return step{}, err
	}
	guess, lowest := mines.Point{}, 1.0
	for at := range p.view.Points() {
		if p.view.At(at) != mines.Covered {
			continue
		}
		if odds := analysis.Odds(at); odds == 0 || odds == 1 {
			p.plan = append(p.plan, step{at: at, flag: odds == 1})
		} else if odds < lowest {
			guess, lowest = at, odds
		}
	}
	if len(p.plan) > 0 {
		return p.next(ctx)
	}
	return step{at: guess}, nil
}
