package identify

import (
	"cmp"
	"fmt"
	"math/big"
	"strings"

	"github.com/dustin/go-humanize"
)

// String says in a sentence what the pattern is.
func (r Result) String() string {
	switch {
	case r.Kind == Dies && r.Steps == 0:
		return "There are no live cells."
	case r.Name != "" && r.Period > 0:
		return r.Name + ": " + r.class() + "."
	case r.Name != "":
		return r.Name + ": it " + r.fate() + "."
	case r.Period > 0:
		return "It is " + r.class() + "."
	}
	return "It " + r.fate() + "."
}

func (r Result) class() string {
	switch r.Kind {
	case StillLife:
		return "a still life"
	case Oscillator:
		return "an oscillator with period " + humanize.Comma(r.Period)
	}
	return fmt.Sprintf("a spaceship with period %s, %s, heading %s", humanize.Comma(r.Period), r.Speed(), r.Heading())
}

func (r Result) fate() string {
	switch {
	case r.Kind == Dies:
		return "dies at generation " + digits(r.Generation)
	case r.Transient:
		return "never comes back to this shape, but settles into something else"
	}
	return "neither repeats nor dies within " + counted(r.Steps, "generation")
}

// Speed gives a spaceship's speed in lowest terms, such as "c/4 diagonal", "2c/5
// orthogonal" or "(2,1)c/6 oblique", where c is one cell a generation. It is ""
// for anything else.
func (r Result) Speed() string {
	if r.Kind != Spaceship {
		return ""
	}
	major, minor := max(abs(r.DX), abs(r.DY)), min(abs(r.DX), abs(r.DY))
	common := gcd(gcd(major, minor), r.Period)
	speed := "c"
	if r.Period > common {
		speed = fmt.Sprintf("c/%d", r.Period/common)
	}
	if minor != 0 && minor != major {
		return fmt.Sprintf("(%d,%d)%s oblique", major/common, minor/common, speed)
	}
	if major > common {
		speed = fmt.Sprint(major/common, speed)
	}
	if minor == 0 {
		return speed + " orthogonal"
	}
	return speed + " diagonal"
}

// Heading gives a spaceship's direction with north at the top, such as "west",
// "south-east" or "north-north-east". It is "" for anything else.
func (r Result) Heading() string {
	down := [...]string{"north", "", "south"}[cmp.Compare(r.DY, 0)+1]
	across := [...]string{"west", "", "east"}[cmp.Compare(r.DX, 0)+1]
	switch {
	case r.DX == 0 || r.DY == 0:
		return down + across
	case abs(r.DX) > abs(r.DY):
		return strings.Join([]string{across, down, across}, "-")
	case abs(r.DX) < abs(r.DY):
		return strings.Join([]string{down, down, across}, "-")
	}
	return down + "-" + across
}

// String says in a sentence how the run ended.
func (s Settlement) String() string {
	cells := counted(int64(s.Cells.Count()), "cell")
	switch {
	case s.growing:
		return fmt.Sprintf("It did not settle within %s, and has grown to %s.", counted(s.Steps, "generation"), cells)
	case !s.Settled:
		return fmt.Sprintf("It was not seen to settle within %s.", counted(s.Steps, "generation"))
	case s.Cells.Empty():
		return Result{Kind: Dies, Generation: s.Generation, Steps: s.Steps}.String()
	case s.Steps == 0:
		return fmt.Sprintf("It has already settled, with %s.", cells)
	}
	return fmt.Sprintf("It settles at generation %s with %s.", digits(s.Generation), cells)
}

// Label is the object's name or, failing that, its kind: "Oscillator, period 6".
func (o Object) Label() string {
	switch {
	case o.Name != "":
		return o.Name
	case o.Kind == StillLife:
		return "Still life, " + counted(int64(o.Cells.Count()), "cell")
	case o.Kind == Oscillator:
		return "Oscillator, period " + humanize.Comma(o.Period)
	}
	return "Spaceship, " + o.Speed
}

// digits copies n because BigComma consumes its argument.
func digits(n *big.Int) string { return humanize.BigComma(new(big.Int).Set(n)) }

func counted(n int64, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return humanize.Comma(n) + " " + noun
}

func abs(n int64) int64 { return max(n, -n) }

func gcd(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}
