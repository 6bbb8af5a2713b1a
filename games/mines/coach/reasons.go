package coach

import (
	"fmt"
	"slices"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/games/mines/internal/deduce"
)

func (w *writer) wrongFlags(flags []mines.Point) {
	one := len(flags) == 1
	w.say(Part{Text: choose(one, "a flag", spell(len(flags))+" flags"), Alone: "the " + plural(len(flags), "flag") + " on " + names(flags)},
		choose(one, " is wrong", " are wrong"))
}

// groundwork accounts for the mines that the player has not flagged. If what
// follows is short, there is room to give a lone premise in full.
func (w *writer) groundwork(premises []*step, inFull bool) {
	var clues, found []deduce.Cell
	for _, s := range premises {
		clues, found = append(clues, s.clues...), append(found, s.mines...)
	}
	slices.Sort(clues)
	slices.Sort(found)
	clues, found = slices.Compact(clues), slices.Compact(found)
	mined := Part{Text: "the marked " + plural(len(found), "mine"), Alone: choose(len(found) == 1, "a mine at ", "mines at ") + names(w.points(found))}
	if len(found) < w.marks {
		mined.Text = spell(len(found)) + " of the marked mines"
	}
	switch {
	case len(premises) == 1 && inFull:
		w.write(premises[0])
	case len(premises) > 0:
		w.say(w.numbers(clues), choose(len(clues) == 1, " forces ", " force "), mined)
	}
}

func (w *writer) single(s *step) {
	number, shown := w.numbers(s.clues), w.shown(s.clues[0])
	switch {
	case len(s.mines) > 0:
		w.say(number, " touches only ", count(shown, "covered cell"), w.so(s, choose(len(s.mines) == 1, "that", "those")))
	case shown == 0:
		w.say("a blank cell has no mines around it", w.so(s, ""))
	default:
		w.say(number, choose(len(w.sentence) > 0 && w.marks > 0, " then has", " already has"),
			choose(shown == 1, " its mine", " its "+count(shown, "mine")), w.so(s, ""))
	}
}

func sum(needs []int) (total int) {
	for _, need := range needs {
		total += need
	}
	return total
}

func (w *writer) comparison(s *step) {
	hungry, sated := s.clues[:s.hungry], s.clues[s.hungry:]
	wanted, allowed := sum(s.needs[:s.hungry]), sum(s.needs[s.hungry:])
	reduced, satedReduced := w.anyReduced(hungry, s.needs[:s.hungry]), w.anyReduced(sated, s.needs[s.hungry:])
	dotted := w.cells("dotted", s.shared)
	need, satedNeed := choose(len(hungry) == 1, " needs", " need"), choose(len(sated) == 1, " needs", " need")
	if len(s.mines) > 0 {
		limit := choose(allowed == 0, choose(satedReduced, "no more", "none"), "only "+spell(allowed)+choose(satedReduced, " more", ""))
		w.say(w.numbers(hungry), need, " ", count(wanted, choose(reduced, "more mine", "mine")), ", but ", w.numbers(sated),
			choose(len(sated) == 1, " allows", " allow"), " ", limit, " in ", dotted,
			w.so(s, plural(len(s.mines), choose(len(hungry) == 1, "its other cell", "their other cell"))))
		return
	}
	if wanted == 1 {
		w.say(w.numbers(hungry), " has its ", choose(reduced, "last ", ""), "mine in one of ", dotted, ", and that is ",
			choose(satedReduced, "the last ", "the only "), "one ", w.numbers(sated), " needs", w.so(s, ""))
		return
	}
	w.say(w.numbers(hungry), need, " ", count(wanted, choose(reduced, "more mine", "mine")), " in ", dotted,
		", and that is all ", w.numbers(sated), choose(satedReduced, " still", ""), satedNeed, w.so(s, ""))
}

func (w *writer) oneTwoOne(s *step) {
	w.say("a mine facing ", w.numbers(s.clues[1:2]), " would satisfy ", w.numbers([]deduce.Cell{s.clues[0], s.clues[2]}),
		", leaving no place for its ", choose(w.anyReduced(s.clues[1:2], s.needs[1:2]), "last", "second"), " mine", w.so(s, "the cells facing the ends"))
}

func (w *writer) oneTwoTwoOne(s *step) {
	w.say(w.numbers(s.clues[1:3]), " each need two", choose(w.anyReduced(s.clues[1:3], s.needs[1:3]), " more", " mines"),
		", but can share only one with the end number beside them", w.so(s, "the cells facing them"))
}

// suppose opens a proof by contradiction.
func (w *writer) suppose(s *step) Sentence {
	if len(s.safe) > 0 {
		return say("if ", w.cells("ticked", s.safe), " were a mine, ")
	}
	return say("if ", w.asked(s), " were safe, ")
}

// asked names the one mine that a step is about, among the others marked.
func (w *writer) asked(s *step) Part {
	cell := w.cells("marked", s.mines)
	if w.marks > 1 {
		cell.Text = cell.Alone
	}
	return cell
}

func (w *writer) therefore(s *step) {
	if len(s.safe) > 0 {
		w.say("so ", stress(w.areSafe(s.safe)))
	} else {
		w.say("so ", stress(w.asked(s), " is a mine"))
	}
}

func (w *writer) overfills(s *step) { w.chain(s, " with too many mines") }

func (w *writer) starves(s *step) { w.chain(s, " short of mines") }

func (w *writer) chain(s *step, fault string) {
	end := len(s.clues) - 1
	w.say(w.suppose(s), w.numbers(s.clues[:end]), " would in turn settle ", w.cells("dotted", s.shared), " and leave ", w.numbers(s.clues[end:]), fault)
	w.therefore(s)
}

func (w *writer) noWay(s *step) {
	w.say(w.suppose(s), "no way of placing mines in ", w.cells("dotted", s.shared), " would satisfy ", w.numbers(s.clues), " at once")
	w.therefore(s)
}

func (w *writer) allFound(s *step) {
	total := fmt.Sprintf("all %s mines are", spell(w.view.Mines))
	switch w.view.Mines {
	case 0:
		w.say("this board has no mines", w.so(s, ""))
		return
	case 1:
		total = "the only mine is"
	case 2:
		total = "both mines are"
	}
	w.say(total, " accounted for", w.so(s, ""))
}

// left says how many mines are still to be found, which may be fewer than the counter shows.
func (w *writer) left() string {
	left := w.board.MinesLeft()
	return choose(len(w.foundBy) > 0, "apart from those the numbers force, ", "") + count(left, "mine") + choose(left == 1, " is left", " are left")
}

func (w *writer) tally(s *step) {
	need, others := sum(s.needs), w.board.MinesLeft()-sum(s.needs)
	switch verb := choose(len(s.clues) == 1, " needs ", " need "); {
	case len(s.clues) == 0:
		w.say(w.left(), " for just ", count(others, "cell"), w.so(s, plural(len(s.mines), "the remaining cell")))
	case others == 0:
		w.say(w.left(), ", and ", w.numbers(s.clues), verb, choose(need == 1, "it", choose(need == 2, "both", "them all")), " in ", w.cells("dotted", s.shared), w.so(s, ""))
	default:
		w.say(w.left(), ", and ", w.numbers(s.clues), verb, choose(need == 0, "no more", "only "+spell(need)), " in ", w.cells("dotted", s.shared), w.so(s, plural(len(s.mines), "the remaining cell")))
	}
}

func (w *writer) borderTakesAll(s *step) {
	w.say(w.left(), ", and satisfying ", w.numbers(s.clues), " always uses ", choose(w.board.MinesLeft() == 1, "it", "them"), " up", w.so(s, ""))
}

func (w *writer) wrongTotal(s *step) {
	w.say(w.left())
	w.say(w.suppose(s), "no way of satisfying ", w.numbers(s.clues), " would give that total")
	w.therefore(s)
}
