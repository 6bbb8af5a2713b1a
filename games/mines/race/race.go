// Package race has the rules of a race: several players clear the same board from
// the same marked cell, once each, and are ranked.
//
// A race is run in one of two ways. In the players' own time, each clock starts
// when its player does. Run together, the race waits in a lobby until somebody
// starts a countdown, and every clock runs from the end of that.
package race

import (
	"cmp"
	"slices"
	"time"

	"github.com/cellar-games/cellar/games/mines"
)

const (
	// OpenFor lets an invitation wait over a weekend, or a week away.
	OpenFor = 7 * 24 * time.Hour
	// TogetherFor ends a race that is run together, though somebody has walked away from it.
	TogetherFor = 2 * time.Hour
	// CountdownFor is enough to put a hand on the mouse.
	CountdownFor = 5 * time.Second
)

// A Schedule says when a race can be played.
type Schedule struct {
	Together bool
	Starts   time.Time // the common start; zero until the countdown has begun
	Closes   time.Time
}

// NewSchedule is that of a race which is made now.
func NewSchedule(together bool, now time.Time) Schedule {
	return Schedule{Together: together, Closes: now.Add(OpenFor)}
}

// ScheduleAfterCountdown is that of a race whose countdown begins now.
func ScheduleAfterCountdown(now time.Time) Schedule {
	starts := now.Add(CountdownFor)
	return Schedule{Together: true, Starts: starts, Closes: starts.Add(TogetherFor)}
}

// A Phase is how far a race has come.
type Phase string

// The phases. A race in the players' own time has only the last two.
const (
	Lobby     Phase = "lobby"
	Countdown Phase = "countdown"
	Running   Phase = "running"
	Over      Phase = "over"
)

// Phase says how far the race has come, given its players' results. A race that is
// run together is over once they have all finished. Until then a latecomer may
// still join, on the common clock.
func (s Schedule) Phase(now time.Time, results []Result) Phase {
	isPlaying := func(r Result) bool { return !r.State.Over() }
	switch {
	case !now.Before(s.Closes):
		return Over
	case !s.Together:
		return Running
	case s.Starts.IsZero():
		return Lobby
	case now.Before(s.Starts):
		return Countdown
	case len(results) == 0 || slices.ContainsFunc(results, isPlaying):
		return Running
	}
	return Over
}

// A Result is how far a player has got.
type Result struct {
	State   mines.State
	Cleared int           // safe cells, besides those that the start opens
	Time    time.Duration // of a game that is over
}

// Compare ranks winners first, by time, and then the others by how far they got.
// It is 0 for two who share a place.
func Compare(a, b Result) int {
	aWon, bWon := a.State == mines.Won, b.State == mines.Won
	switch {
	case aWon && bWon:
		return cmp.Compare(a.Time, b.Time)
	case aWon:
		return -1
	case bWon:
		return 1
	}
	return cmp.Compare(b.Cleared, a.Cleared)
}

// Places numbers results that are sorted by [Compare], from 1. After two who share
// the first place comes the third.
func Places(sorted []Result) []int {
	places := make([]int, len(sorted))
	for i := range sorted {
		places[i] = i + 1
		if i > 0 && Compare(sorted[i-1], sorted[i]) == 0 {
			places[i] = places[i-1]
		}
	}
	return places
}
