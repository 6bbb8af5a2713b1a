package library

import (
	"fmt"
	"strconv"

	"github.com/cellar-games/cellar/games/life/rule"
)

// A Kind says how a pattern behaves.
type Kind string

// The kinds of entry.
const (
	StillLife  Kind = "Still life"
	Oscillator Kind = "Oscillator"
	Spaceship  Kind = "Spaceship"
	Gun        Kind = "Gun"
	Puffer     Kind = "Puffer"
	Methuselah Kind = "Methuselah"
	Growth     Kind = "Endless growth"
	Replicator Kind = "Replicator"
)

// Caption sums the entry up in a few words, such as "Gun · period 30".
func (e Entry) Caption() string {
	caption, p := string(e.Kind), e.Pattern()
	switch e.Kind {
	case StillLife:
		caption += fmt.Sprintf(" · %d cells", p.Cells.Count())
	case Oscillator, Gun, Replicator:
		caption += fmt.Sprintf(" · period %d", e.Period)
	case Spaceship, Puffer:
		caption += " · " + e.speed()
	case Methuselah:
		caption += " · " + thousands(e.Lifespan) + " generations"
	}
	if p.Rule != rule.Life {
		caption = p.Rule.Name() + " · " + caption
	}
	return caption
}

// speed is written as Life's players do, where c is one cell a generation.
func (e Entry) speed() string {
	far, near := max(e.DX, -e.DX, e.DY, -e.DY), min(max(e.DX, -e.DX), max(e.DY, -e.DY))
	if near != 0 && near != far {
		return fmt.Sprintf("(%d,%d)c/%d", far, near, e.Period)
	}
	common := gcd(far, e.Period)
	speed := "c"
	if far > common {
		speed = fmt.Sprintf("%dc", far/common)
	}
	if e.Period > common {
		speed += fmt.Sprintf("/%d", e.Period/common)
	}
	if near != 0 {
		speed += " diagonal"
	}
	return speed
}

func gcd(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

func thousands(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", thousands(n/1000), n%1000)
}
