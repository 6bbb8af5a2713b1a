package library

import (
	"cmp"
	"fmt"

	"github.com/dustin/go-humanize"

	"github.com/cellar-games/cellar/games/life/internal/velocity"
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
	Breeder    Kind = "Breeder"
	Reflector  Kind = "Reflector"
	Synthesis  Kind = "Synthesis"
	Machine    Kind = "Machine"
	Hosted     Kind = "File" // in a host's folder; nothing is known of it until it is opened
)

// Caption sums the entry up in a few words, such as "Gun · period 30".
func (e Entry) Caption() string {
	if e.Kind == Hosted {
		return e.hostedCaption()
	}
	caption, p := string(e.Kind), e.Any()
	if e.rake {
		caption = "Rake"
	}
	switch e.Kind {
	case StillLife:
		caption += fmt.Sprintf(" · %d cells", p.Cells.Population())
	case Oscillator, Gun, Replicator:
		caption += fmt.Sprintf(" · period %d", e.Period)
	case Spaceship, Puffer:
		caption += " · " + e.speed()
	case Synthesis:
		const gliderCells = 5
		caption += fmt.Sprintf(" · %d gliders", p.Cells.Occupied().Count()/gliderCells)
	case Methuselah:
		caption = "Settles at "
		if e.Vanishes {
			caption = "Vanishes at "
		}
		caption += humanize.Comma(int64(e.Lifespan))
	}
	if twoState, _ := p.Rule.TwoState(); twoState != rule.Life {
		caption = cmp.Or(e.family, p.Rule.Name(), p.Rule.String()) + " · " + caption
	}
	return caption
}

// speed names only the diagonal, since a caption must be short.
func (e Entry) speed() string {
	v := velocity.Of(int64(e.DX), int64(e.DY), int64(e.Period))
	if v.Slope() == velocity.Diagonal {
		return v.Speed() + " diagonal"
	}
	return v.Speed()
}
