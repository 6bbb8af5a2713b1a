package coach

import (
	"fmt"
	"slices"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/games/mines/internal/deduce"
)

// maxListed is the most numbers that a sentence mentions one by one.
const maxListed = 4

// A writer puts the steps of a proof into words.
type writer struct {
	*prover
	marks    int // how many mines the advice marks in all
	sentence Sentence
	lead     string // opens the next sentence
}

func (w *writer) write(s *step) {
	if s.pattern != "" {
		w.lead = choose(w.reduced(s), "reduced ", "") + s.pattern + " pattern: "
	}
	s.words(w, s)
}

// say adds a sentence.
func (w *writer) say(pieces ...any) {
	w.sentence = say(w.sentence, choose(len(w.sentence) > 0, " ", ""), say(w.lead, say(pieces...), ".").capitalised())
	w.lead = ""
}

func (w *writer) shown(clue deduce.Cell) int { return int(w.view.At(w.board.Point(clue))) }

// reduced reports whether known mines have been subtracted from any of the step's numbers.
func (w *writer) reduced(s *step) bool { return w.anyReduced(s.clues, s.needs) }

func (w *writer) anyReduced(clues []deduce.Cell, needs []int) bool {
	return !slices.EqualFunc(clues, needs, func(clue deduce.Cell, need int) bool { return w.shown(clue) == need })
}

func (w *writer) digit(clue deduce.Cell) any { return digitAt(w.view, w.board.Point(clue)) }

// numbers says "the 1", "the 1, 2 and 1" or "the outlined numbers".
func (w *writer) numbers(clues []deduce.Cell) Sentence {
	if len(clues) > maxListed {
		return say(Part{Text: "the outlined numbers", Alone: "the numbers at " + names(w.points(clues))})
	}
	return say("the ", list(clues, w.digit))
}

// cells says "the ticked cells" beside the board, and their names away from it.
func (w *writer) cells(mark string, cells []deduce.Cell) Part {
	return Part{Text: "the " + mark + " " + plural(len(cells), "cell"), Alone: names(w.points(cells))}
}

func (w *writer) areSafe(cells []deduce.Cell) Sentence {
	return say(w.cells("ticked", cells), choose(len(cells) == 1, " is safe", " are safe"))
}

// areMines falls back on other words if the marks on the board are not these cells alone.
func (w *writer) areMines(cells []deduce.Cell, otherwise string) Sentence {
	subject := w.cells("marked", cells)
	if len(cells) < w.marks {
		subject.Text = plural(len(cells), otherwise)
	}
	return say(subject, choose(len(cells) == 1, " is a mine", " are mines"))
}

func (w *writer) so(s *step, mines string) Sentence {
	switch {
	case len(s.mines) == 0:
		return say(", so ", stress(w.areSafe(s.safe)))
	case len(s.safe) == 0:
		return say(", so ", stress(w.areMines(s.mines, mines)))
	}
	return say(", so ", stress(w.areMines(s.mines, mines), " and ", w.areSafe(s.safe)))
}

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
		w.say(number, " touches only ", count(shown, "covered cell"), w.so(s, "the cell"))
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
	reduced, dotted := w.anyReduced(hungry, s.needs[:s.hungry]), w.cells("dotted", s.shared)
	need, satedNeed := choose(len(hungry) == 1, " needs", " need"), choose(len(sated) == 1, " needs", " need")
	if len(s.mines) > 0 {
		w.say(w.numbers(hungry), need, " ", count(wanted, choose(reduced, "more mine", "mine")), ", but ", w.numbers(sated),
			choose(len(sated) == 1, " allows", " allow"), " only ", spell(allowed), " in ", dotted,
			w.so(s, choose(len(hungry) == 1, "its other cell", "their other cell")))
		return
	}
	if wanted == 1 {
		w.say(w.numbers(hungry), " has its ", choose(reduced, "last ", ""), "mine in one of ", dotted, ", and that is ",
			choose(w.anyReduced(sated, s.needs[s.hungry:]), "the last ", "the only "), "one ", w.numbers(sated), " needs", w.so(s, ""))
		return
	}
	w.say(w.numbers(hungry), need, " ", count(wanted, choose(reduced, "more mine", "mine")), " in ", dotted,
		", and that is all ", w.numbers(sated), choose(w.anyReduced(sated, s.needs[s.hungry:]), " still", ""), satedNeed, w.so(s, ""))
}

func (w *writer) oneTwoOne(s *step) {
	w.say("a mine facing ", w.numbers(s.clues[1:2]), " would fill ", w.numbers([]deduce.Cell{s.clues[0], s.clues[2]}),
		" and leave it short", w.so(s, "the facing cell"))
}

func (w *writer) oneTwoTwoOne(s *step) {
	w.say(w.numbers(s.clues[1:3]), " each need two, but can share only one with ", w.numbers([]deduce.Cell{s.clues[0], s.clues[3]}),
		" beside them", w.so(s, "the two middle cell"))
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
	return choose(len(w.foundBy) > 0, "once the certain mines are counted, ", "") + count(left, "mine") + choose(left == 1, " is left", " are left")
}

func (w *writer) tally(s *step) {
	need, others := sum(s.needs), w.board.MinesLeft()-sum(s.needs)
	switch verb := choose(len(s.clues) == 1, " needs ", " need "); {
	case len(s.clues) == 0:
		w.say(w.left(), " for just ", count(others, "cell"), w.so(s, "the remaining cell"))
	case others == 0:
		w.say(w.left(), ", and ", w.numbers(s.clues), verb, choose(need == 1, "it", choose(need == 2, "both", "them all")), " in ", w.cells("dotted", s.shared), w.so(s, ""))
	default:
		w.say(w.left(), ", and ", w.numbers(s.clues), verb, "only ", spell(need), " in ", w.cells("dotted", s.shared), w.so(s, "the remaining cell"))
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
