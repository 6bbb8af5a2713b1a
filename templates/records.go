package templates

import (
	"fmt"
	"math"
	"time"

	"github.com/cellar-games/cellar/games/mines"
)

// Records is a player's records page.
type Records struct {
	Page       Page
	Zone       string // of the dates, until the script makes them the visitor's own
	Categories []RecordsCategory
	Races      RaceList

	// The rest is about the category that is shown in full.
	Chosen        RecordsCategory
	Progress      *Progress // nil until there is enough to plot
	Insight       Insight
	History       []RecordedGame
	Newest, Older string // the paths of other pages of the history, or ""
	Listing       RecordsListing
	Bests         RecordsBests
	Sizes         RecordsMenu // leads from the custom games to the records of each size
}

// RecordsBests are a category's best wins by other measures than time. Any may be nil.
type RecordsBests struct{ Speed, Efficiency, NoFlags *RecordedGame }

// A RecordsCategory is a player's standing at one level and mode.
type RecordsCategory struct {
	Name, Path string
	Current    bool
	Timed      bool // its times can be compared

	Games, Counted, Won int
	Streak, BestStreak  int
	Fastest             []RecordedGame
	Restarts            int // the quick ones, which are among Games
}

// WinRate is the share of counted games that were won, as "41%". It needs one.
func (c RecordsCategory) WinRate() string {
	return fmt.Sprintf("%d%%", percentOf(float64(c.Won)/float64(c.Counted)))
}

// Uncounted is how many games were assisted, practice or imported.
func (c RecordsCategory) Uncounted() int { return c.Played() - c.Counted }

// Played is how many games were more than a quick restart.
func (c RecordsCategory) Played() int { return c.Games - c.Restarts }

// CategoryName names a level and mode: "Expert · Classic".
func CategoryName(level string, mode mines.Mode) string {
	if level == "daily" {
		return "Daily board"
	}
	return capitalised(level) + " · " + modeName(mode)
}

// SizeCategoryName names a custom size and a mode: "8 × 8 · 10 mines · Classic".
func SizeCategoryName(size mines.Size, mode mines.Mode) string {
	return SizeText(size) + " · " + modeName(mode)
}

// A RecordedGame is a game that is over, as lists show it.
type RecordedGame struct {
	mines.Stats
	Replay   string // the path of its review
	Finished time.Time
	Outcome  string // "won", "lost" or "abandoned"
	Handicap string // why it does not count, or ""

	QuickRestart bool
	Size         mines.Size // in a list of mixed sizes; or zero
}

// SizeText gives the size in a list of mixed sizes, or "".
func (g RecordedGame) SizeText() string {
	if g.Size == (mines.Size{}) {
		return ""
	}
	return SizeText(g.Size)
}

// Result names the outcome.
func (g RecordedGame) Result() string {
	if g.QuickRestart {
		return "Restarted"
	}
	return capitalised(g.Outcome)
}

// cleared is the share of the 3BV that was cleared, as a percentage.
func (g RecordedGame) cleared() int { return percentOf(float64(g.Solved) / float64(g.ThreeBV)) }

// Seconds gives a time to the millisecond, without its unit.
func Seconds(d time.Duration) string { return fmt.Sprintf("%.3f", d.Seconds()) }

// tenths gives a time where space is short. Like a timer, it never rounds up.
func tenths(d time.Duration) string {
	if d >= 1000*time.Second {
		return fmt.Sprint(int(d.Seconds()))
	}
	return fmt.Sprintf("%.1f", math.Floor(float64(d.Milliseconds())/100)/10)
}
