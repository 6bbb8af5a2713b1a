package templates

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/games/mines/race"
)

// A Race is the page of one race, as one visitor sees it.
type Race struct {
	Page          Page
	Path, Address string
	Watching      bool // the page has the standings alone
	Board         mines.Description
	Together      bool
	Closes        time.Time

	// The visitor's game or, if that is nil, the covered board.
	Table   *MinesTable
	Head    MinesHead
	Picture *MinesPicture
	// FocusCard gives the focus to the card on the covered board, since what had it has gone.
	FocusCard bool

	Standings     RaceStandings
	RemovedRacers []Racer // for the maker
	Plot          *RacePlot
	Countdown     int    // seconds
	Rematch       string // its path, or ""

	IsMaker, Joined, Removed, Finished bool
	CanCountDown, CanRematch           bool
	Nickname                           string
	MaxNickname                        int

	PollEvery time.Duration // 0 for never
	Shown     string        // polls send it back, to say what the page shows
}

// About names the board's level, and says whether it needs a guess.
func (r Race) About() string {
	if r.Board.Mode == mines.NoGuess {
		return sizeName(r.Board.Size) + " · No guessing"
	}
	return sizeName(r.Board.Size) + " · May need a guess"
}

func sizeName(size mines.Size) string {
	if size.Level() == "custom" {
		return SizeText(size)
	}
	return levelName(size)
}

// QR gives the address for a phone's camera, or nil if it is too long.
func (r Race) QR() *QRCode { return qrCodeOf(r.Address) }

// Local reports whether the address leads nowhere on any other machine.
func (r Race) Local() bool { return loopback.MatchString(r.Address) }

// RaceStandings are a race's players, the best first.
type RaceStandings struct {
	Phase  race.Phase
	Racers []Racer
}

// Own returns the visitor's entry, or nil.
func (s RaceStandings) Own() *Racer {
	return s.first(func(r Racer) bool { return r.Own })
}

// Leader returns the best entry but the visitor's, or nil.
func (s RaceStandings) Leader() *Racer {
	return s.first(func(r Racer) bool { return !r.Own })
}

// Winner returns the one entry with the best time, or nil if there is none or a tie.
func (s RaceStandings) Winner() *Racer {
	if len(s.Racers) > 1 && s.Racers[1].Place == 1 {
		return nil
	}
	return s.first(func(r Racer) bool { return r.State == mines.Won })
}

// ToBeat returns the best entry whose game is over, or nil.
func (s RaceStandings) ToBeat() *Racer {
	return s.first(func(r Racer) bool { return r.State.Over() })
}

func (s RaceStandings) first(matches func(Racer) bool) *Racer {
	if i := slices.IndexFunc(s.Racers, matches); i >= 0 {
		return &s.Racers[i]
	}
	return nil
}

// InOrderOfJoining lists the players in an order that their moves do not change.
func (s RaceStandings) InOrderOfJoining() []Racer {
	return slices.SortedFunc(slices.Values(s.Racers), func(a, b Racer) int { return cmp.Compare(a.Number, b.Number) })
}

// Track is path data with a point for each rival on a line 100 long. Each has a
// little length, since WebKit stretches a stroke that has none into a blot.
func (s RaceStandings) Track() string {
	var path []byte
	for _, racer := range s.Racers {
		if !racer.Own {
			path = fmt.Appendf(path, "M%d 0h.01", racer.Percent())
		}
	}
	return string(path)
}

// A Racer is one player in a race.
type Racer struct {
	race.Result
	ToClear int

	ID       string
	Number   int // in the order of joining
	Nickname string
	Namesake bool   // someone who joined earlier has this nickname
	Place    int    // 0 before the start
	Handicap string // of the game that a challenge was made from, or ""
	Replay   string // its path, if the visitor may see it
	Own      bool
}

// Name is the nickname, or else "Player 3". A namesake is "Sam (3)".
func (r Racer) Name() string {
	switch {
	case r.Nickname == "":
		return fmt.Sprint("Player ", r.Number)
	case r.Namesake:
		return fmt.Sprintf("%s (%d)", r.Nickname, r.Number)
	}
	return r.Nickname
}

// Percent is how much of the board they have cleared. Only a win is 100.
func (r Racer) Percent() int { return 100 * r.Cleared / r.ToClear }

// Score is a winner's time, or else how far they got.
func (r Racer) Score() string {
	if r.State == mines.Won {
		return Seconds(r.Time) + " s"
	}
	return fmt.Sprint(r.Percent(), "%")
}

// Ordinal gives the place as "2nd".
func (r Racer) Ordinal() string { return humanize.Ordinal(r.Place) }

// Races is the page on which a race is made.
type Races struct {
	Page Page
	Size mines.Size // chosen at first
	List RaceList
}

// Levels lists the classic levels.
func (r Races) Levels() options { return levelOptions(r.Size) }

// A RaceList is some of a player's races, newest first.
type RaceList struct {
	Races []ListedRace
	Older string // the path of the next page, or ""
}

// A ListedRace is a race as lists show it.
type ListedRace struct {
	Path      string
	Made      time.Time
	Size      mines.Size
	Standings RaceStandings
	Removed   bool
	Rematch   string // its path, or ""
}

// Level names the board's size.
func (r ListedRace) Level() string { return sizeName(r.Size) }
