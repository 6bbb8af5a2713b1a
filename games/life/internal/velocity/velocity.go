// Package velocity says how fast a pattern travels, and which way, as Life's
// players do: in fractions of c, which is one cell a generation.
package velocity

import (
	"cmp"
	"fmt"
)

// A Velocity is DX cells to the right and DY down in each Period, in lowest
// terms, so that patterns which keep pace with each other have equal ones.
type Velocity struct{ DX, DY, Period int64 }

// Of returns the velocity of a pattern that moves so far in a period of 1 or more.
func Of(dx, dy, period int64) Velocity {
	common := gcd(gcd(abs(dx), abs(dy)), period)
	return Velocity{dx / common, dy / common, period / common}
}

// A Slope is the kind of line that a pattern travels along.
type Slope string

// The slopes.
const (
	Orthogonal Slope = "orthogonal"
	Diagonal   Slope = "diagonal"
	Oblique    Slope = "oblique"
)

// Slope tells the line of travel.
func (v Velocity) Slope() Slope {
	switch {
	case v.DX == 0 || v.DY == 0:
		return Orthogonal
	case abs(v.DX) == abs(v.DY):
		return Diagonal
	}
	return Oblique
}

// Speed gives "c/4", "2c/5" or, on an oblique line, "(2,1)c/6".
func (v Velocity) Speed() string {
	speed := "c"
	if v.Period > 1 {
		speed = fmt.Sprintf("c/%d", v.Period)
	}
	major, minor := max(abs(v.DX), abs(v.DY)), min(abs(v.DX), abs(v.DY))
	switch {
	case v.Slope() == Oblique:
		return fmt.Sprintf("(%d,%d)%s", major, minor, speed)
	case major > 1:
		return fmt.Sprint(major, speed)
	}
	return speed
}

// Heading gives the direction with north at the top, such as "west",
// "south-east" or "north-north-east".
func (v Velocity) Heading() string {
	down := [...]string{"north", "", "south"}[cmp.Compare(v.DY, 0)+1]
	across := [...]string{"west", "", "east"}[cmp.Compare(v.DX, 0)+1]
	switch {
	case v.Slope() == Orthogonal:
		return down + across
	case v.Slope() == Diagonal:
		return down + "-" + across
	case abs(v.DX) > abs(v.DY):
		return across + "-" + down + "-" + across
	}
	return down + "-" + down + "-" + across
}

// CommonPeriod is the time after which two periods are in step again.
func CommonPeriod(a, b int64) int64 { return a / gcd(a, b) * b }

func abs(n int64) int64 { return max(n, -n) }

func gcd(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}
