package templates

import (
	"fmt"

	"github.com/cellar-games/cellar/games/life/workbench"
)

// A LifeSpeed is a place on the speed control.
type LifeSpeed struct{ Long, Short string }

// Speeds names every place on the speed control, from the slowest.
func (LifeBoard) Speeds() []LifeSpeed {
	var speeds []LifeSpeed
	for speed := workbench.Slowest; speed <= workbench.Fastest; speed++ {
		frames, generations := speed.Pace()
		var rate string
		switch n := frames * generations; {
		case n == 0:
			return append(speeds, LifeSpeed{"Doubling", "×2"})
		case n >= 1e6:
			rate = fmt.Sprint(n/1e6, "M")
		case n >= 1e3:
			rate = fmt.Sprint(n/1e3, "k")
		default:
			rate = fmt.Sprint(n)
		}
		speeds = append(speeds, LifeSpeed{rate + " gen/s", rate + "/s"})
	}
	return speeds
}

// SpeedPlaces returns the last place on the speed control.
func (LifeBoard) SpeedPlaces() int { return int(workbench.Fastest - workbench.Slowest) }

// SpeedPlace returns the present place on the speed control.
func (b LifeBoard) SpeedPlace() int { return int(b.Speed - workbench.Slowest) }
