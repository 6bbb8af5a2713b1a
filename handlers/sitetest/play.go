package sitetest

import (
	"strings"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/games/mines/notation"
	"github.com/cellar-games/cellar/games/mines/solver"
)

// Position returns what the visitor sees at a Minesweeper table, "/mines" or "/daily".
func (v *Visitor) Position(table string) mines.View {
	v.t.Helper()
	view, err := notation.ReadPosition(strings.NewReader(v.Get(table + "/export").Text))
	if err != nil {
		v.t.Fatal(err)
	}
	return view
}

func (v *Visitor) analyse(table string) *solver.Analysis {
	v.t.Helper()
	analysis, err := solver.Analyse(v.t.Context(), v.Position(table), solver.DefaultBudget)
	if err != nil {
		v.t.Fatal(err)
	}
	return analysis
}

// Win clears a started no-guess board by logic, and returns the last answer.
func (v *Visitor) Win(table string) Reply {
	v.t.Helper()
	return v.play(table, "won", func(a *solver.Analysis) []mines.Point { return a.Safe() })
}

// Lose opens a provable mine of a started no-guess board, and returns the answer.
func (v *Visitor) Lose(table string) Reply {
	v.t.Helper()
	return v.play(table, "lost", func(a *solver.Analysis) []mines.Point {
		if mined := a.Mines(); len(mined) > 0 {
			return mined
		}
		return a.Safe()[:1]
	})
}

func (v *Visitor) play(table, until string, choose func(*solver.Analysis) []mines.Point) Reply {
	v.t.Helper()
	for {
		cells := choose(v.analyse(table))
		if len(cells) == 0 {
			v.t.Fatalf("logic has run out before the game is %s", until)
		}
		for _, cell := range cells {
			reply := v.Must(table+"/move", "cell", cell.String())
			if strings.Contains(reply.Text, `data-state="`+until+`"`) {
				return reply
			} else if !strings.Contains(reply.Text, `data-state="playing"`) {
				v.t.Fatalf("the game ended, but is not %s", until)
			}
		}
	}
}
