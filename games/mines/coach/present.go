package coach

import (
	"slices"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/games/mines/internal/deduce"
)

// present turns a proof into advice. The last step gets a sentence, and so does
// a pair before it that does the real work; other premises get a few words.
func (p *prover) present(last *step) Advice {
	premises := p.premises(last)
	counted := last.technique == AllFound || last.technique == MineCount
	advice := Advice{Technique: last.technique, Safe: p.points(last.safe)}
	star := last // the step that the advice is about
	clues, marked := slices.Clone(last.clues), slices.Clone(last.mines)
	for _, s := range premises {
		advice.Technique = max(advice.Technique, s.technique)
		if s.technique > star.technique {
			star = s
		}
	}
	if counted {
		premises = nil // they are all over the board, so only their mines are shown
		for c, s := range p.foundBy {
			marked = append(marked, c)
			advice.Technique = max(advice.Technique, s.technique)
		}
	}
	for _, s := range premises {
		clues, marked = append(clues, s.clues...), append(marked, s.mines...)
	}
	advice.Clues, advice.Mines, advice.Shared, advice.Pattern = p.points(clues), p.points(marked), p.points(without(star.shared, last.safe)), star.pattern

	w := &writer{prover: p, outlined: advice.Clues, marks: len(advice.Mines), last: last}
	if wrong := slices.DeleteFunc(slices.Clone(advice.Safe), func(at mines.Point) bool { return p.view.At(at) != mines.Flagged }); len(wrong) > 0 {
		advice.Kind = WrongFlag
		w.wrongFlags(wrong)
	}
	w.groundwork(slices.DeleteFunc(premises, func(s *step) bool { return s == star }), advice.Technique == OneNumber)
	if star != last {
		star = star.minesOnly()
		w.write(star)
	}
	w.write(last)
	advice.Reason = w.sentence
	advice.Area = p.area(star, last)
	w.outlined = p.points(slices.Concat(star.clues, last.clues)) // the first step shows no others
	advice.Look = w.look(advice, star)
	return advice
}

// minesOnly drops what a premise proves safe, which the advice does not tick.
func (s *step) minesOnly() *step {
	trimmed := *s
	trimmed.safe = nil
	return &trimmed
}

// area gives away the numbers, but not which of their neighbours is the answer.
func (p *prover) area(star, last *step) []mines.Point {
	if last.technique == AllFound || last.technique == MineCount {
		return p.points(p.board.Unknown())
	}
	cells := slices.Concat(star.clues, last.clues)
	for _, clue := range cells {
		for at := range p.view.Neighbours(p.board.Point(clue)) {
			if !p.view.At(at).IsOpen() {
				cells = append(cells, p.board.Cell(at))
			}
		}
	}
	return p.points(cells)
}

// points lists cells row by row, each once.
func (p *prover) points(cells []deduce.Cell) []mines.Point {
	var points []mines.Point
	for _, c := range slices.Compact(slices.Sorted(slices.Values(cells))) {
		points = append(points, p.board.Point(c))
	}
	return points
}

func (w *writer) look(advice Advice, star *step) Sentence {
	switch {
	case star.technique == AllFound || star.technique == MineCount:
		return say(choose(advice.Kind == WrongFlag, "A flag is wrong. ", ""), "Count the mines that are left, and see where they can go.")
	case advice.Kind == WrongFlag:
		return say("A flag is wrong. Look at ", w.numbers(star.clues), ".")
	case star.pattern != "" && w.reduced(star):
		return say("Look at ", w.numbers(star.clues), ". Subtract their known mines, and they make a ", star.pattern, " pattern.")
	case star.pattern != "":
		return say("Look at ", w.numbers(star.clues), ": they make a ", star.pattern, " pattern.")
	case star.technique == OneNumber && len(w.minesUnder(star)) > 0:
		return say("Look at ", w.numbers(star.clues), ". The numbers near it show where its ", choose(w.shown(star.clues[0]) == 1, "mine is.", "mines are."))
	case star.technique == OneNumber:
		return say("Look at ", w.numbers(star.clues), ", and count the mines around it.")
	case star.technique == TwoNumbers:
		return say("Look at ", w.numbers(star.clues), ", and the cells that they share.")
	}
	return say("Look at ", w.numbers(star.clues), ". It takes them all together.")
}
