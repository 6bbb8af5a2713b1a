package templates

import (
	"fmt"
	"math"
	"time"

	"github.com/cellar-games/cellar/games/mines/insight"
)

// Insight is what a player's latest games of one level and mode show about them.
type Insight struct {
	insight.Summary
	Path    string // where the panel asks for itself again
	Waiting int    // games that it will cover once they have been studied
	Stalled bool   // the study has stopped, so asking again is of no use

	Due     int  // mistakes to practise now, from games of any kind
	MoreDue bool // counting stopped at Due
}

const (
	// minInsightGames keeps a newcomer's page free of figures that mean nothing yet.
	minInsightGames = 3
	// patternsShown is how many patterns each list names.
	patternsShown = 4
)

// HasFigures reports whether there are enough games, and they show anything.
func (i Insight) HasFigures() bool {
	return i.Games >= minInsightGames && (i.Lost > 0 || len(i.Slow) > 0)
}

// Shown reports whether the page has the panel.
func (i Insight) Shown() bool {
	return i.HasFigures() || i.Due > 0 || i.Waiting > 0 && i.Games+i.Waiting >= minInsightGames
}

// An InsightCause is a row in the list of why games were lost.
type InsightCause struct {
	ID, Name string
	Games    int
	Missed   []insight.Missed
}

// Causes lists the causes that lost any game.
func (i Insight) Causes() (causes []InsightCause) {
	for _, cause := range []InsightCause{
		{"mistakes", "Mistakes", i.Mistakes, i.Missed},
		{"needless-guesses", "Needless guesses", i.NeedlessGuesses, nil},
		{"bad-luck", "Bad luck", i.BadLuck, nil},
		{"not-judged", "Not judged", i.Lost - i.Mistakes - i.NeedlessGuesses - i.BadLuck, nil},
	} {
		if cause.Games > 0 {
			causes = append(causes, cause)
		}
	}
	return causes
}

// LossTrend says whether fewer games are lost to mistakes and needless guesses, or "".
func (i Insight) LossTrend() string {
	earlier, later := percentOf(i.Avoidable.Earlier), percentOf(i.Avoidable.Later)
	const subject = "mistakes and needless guesses"
	switch i.Avoidable.Direction {
	case insight.Better:
		return fmt.Sprintf("Improving: %s now lose %d%% of your games, down from %d%%.", subject, later, earlier)
	case insight.Worse:
		return fmt.Sprintf("Slipping: %s now lose %d%% of your games, up from %d%%.", subject, later, earlier)
	case insight.Steady:
		if lost := i.Mistakes + i.NeedlessGuesses; lost > 0 {
			return fmt.Sprintf("No clear change yet: %s lose %d%% of your games.", subject, percentOf(float64(lost)/float64(i.Games)))
		}
	}
	return ""
}

// An InsightPattern is a row in the list of what costs time.
type InsightPattern struct {
	Name          string
	Pause, InGame string // seconds: for each time it is met, and beyond the usual in each game
	Trend         string // "faster", "slower", "steady" or ""
}

// Patterns lists those that cost the most time.
func (i Insight) Patterns() (patterns []InsightPattern) {
	trends := map[insight.Direction]string{insight.Better: "faster", insight.Worse: "slower", insight.Steady: "steady"}
	for _, slow := range i.Slow[:min(len(i.Slow), patternsShown)] {
		patterns = append(patterns, InsightPattern{
			Name: slow.Topic.Title(), Pause: hundredths(slow.Pause), InGame: hundredths(slow.Cost / time.Duration(i.Games)),
			Trend: trends[slow.Trend.Direction],
		})
	}
	return patterns
}

// HasPatternTrends reports whether any pattern in the list has a trend.
func (i Insight) HasPatternTrends() bool {
	for _, pattern := range i.Patterns() {
		if pattern.Trend != "" {
			return true
		}
	}
	return false
}

// UsualPause is in seconds.
func (i Insight) UsualPause() string { return hundredths(i.Usual) }

func hundredths(d time.Duration) string { return fmt.Sprintf("%.2f", d.Seconds()) }

// Wait gives a time to come roughly: "10 minutes", "5 hours" or "3 days".
func Wait(d time.Duration) string {
	minutes, hours := int(math.Ceil(d.Minutes())), int(math.Round(d.Hours()))
	switch {
	case minutes < 60:
		return plural(max(minutes, 1), "minute")
	case hours < 24:
		return plural(hours, "hour")
	}
	return plural(int(math.Round(d.Hours()/24)), "day")
}
