package mines

import (
	"fmt"
	"slices"
	"time"
)

// A Kind is what a move does. The numbers are stored, so they never change.
type Kind uint8

// The kinds of move.
const (
	Open  Kind = iota // opens a covered cell
	Flag              // sets or clears a flag
	Chord             // opens around a number that has all its flags
	Mark              // like Flag, but a flag turns into a question mark first

	FlagAround // flags around a number whose covered neighbours must all be mines
)

var kindNames = []string{"open", "flag", "chord", "mark", "flag-around"}

func (k Kind) String() string { return kindNames[k] }

// ParseKind reads the name of a kind.
func ParseKind(name string) (Kind, error) {
	if kind := slices.Index(kindNames, name); kind >= 0 {
		return Kind(kind), nil
	}
	return 0, fmt.Errorf("the action must be open, flag or chord, not %.40q", name)
}

// A Move is one click, whether or not it changed anything.
type Move struct {
	Kind Kind
	At   Point
	Time time.Duration // since the first cell opened, in whole milliseconds
}
