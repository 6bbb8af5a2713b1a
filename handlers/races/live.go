package races

import (
	"errors"
	"fmt"
	"hash/fnv"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/cellar-games/cellar/games/mines/race"
	"github.com/cellar-games/cellar/handlers/internal/racetable"
	"github.com/cellar-games/cellar/handlers/web"
	"github.com/cellar-games/cellar/templates"
)

// A race's page polls, and is not sent a stream. A poll holds no connection, of
// which a browser has only six for all its tabs, and any instance can answer it
// from the database.
//
// The page sends three keys, which say what it shows, and gets only the parts whose
// key has changed:
//
//   - the stage, which decides between the covered board and the visitor's game;
//   - the roster: who is in the race and who has finished, and what the visitor can do;
//   - the progress, which changes with every move.
const (
	fastPoll = 200 * time.Millisecond
	slowPoll = time.Second

	// pollPerRacer slows the polls of a large race. Each answer lists every racer,
	// so the server's work would otherwise grow with the square of their number.
	pollPerRacer = 6 * time.Millisecond
)

// pollInterval is 0 once there is nothing left to wait for.
func pollInterval(view *templates.Race) time.Duration {
	isPlaying := func(racer templates.Racer) bool { return !racer.State.Over() }
	switch {
	case !view.Together && view.Standings.Phase == race.Running && !slices.ContainsFunc(view.Standings.Racers, isPlaying):
		return slowPoll // it may be days until somebody comes
	case view.Standings.Phase != race.Over:
		return runningPoll(len(view.Standings.Racers))
	case view.Rematch == "" || view.IsMaker:
		return slowPoll
	}
	return 0
}

func runningPoll(racers int) time.Duration { return max(fastPoll, pollPerRacer*time.Duration(racers)) }

// keysOf gives the three keys, parted by dots.
func keysOf(s *racetable.Standings, view *templates.Race) string {
	phase := view.Standings.Phase
	var stage string
	switch {
	case showsTable(s):
		stage = "table" // it stays when the game ends
	case !view.Joined && phase != race.Over:
		stage = "form" // it stays when the race starts, with what has been typed
	default:
		stage = fmt.Sprint(phase, view.Removed)
	}

	roster := []any{phase, view.Countdown, view.CanCountDown, view.CanRematch, view.Rematch, view.Removed, len(view.RemovedRacers)}
	var progress []any
	for _, racer := range view.Standings.InOrderOfJoining() { // a change of order is only progress
		roster = append(roster, racer.ID, racer.Nickname, racer.State, racer.Replay)
		progress = append(progress, racer.Cleared)
	}
	return hashOf(stage, view.IsMaker) + "." + hashOf(roster...) + "." + hashOf(progress...)
}

func hashOf(values ...any) string {
	hash := fnv.New64a()
	fmt.Fprintln(hash, values...)
	return strconv.FormatUint(hash.Sum64(), 36)
}

// live answers a poll with the parts of the page that have changed.
func live(r *web.Request) error {
	standings, err := load(r)
	if errors.Is(err, racetable.ErrNoRace) && r.FromScript() {
		r.SetHeader("HX-Refresh", "true") // the page that says so does not poll
		r.SetStatus(http.StatusNotFound)
		return nil
	}
	if err != nil {
		return err
	}
	noteMaker(r, standings)
	if waitForStart(r, standings) {
		standings, err = load(r)
		if err != nil {
			return err
		}
	}

	watching := r.Has("watch")
	view := liveView(r, standings, watching)
	shown, current := strings.Split(r.Field("shown")+"..", "."), strings.Split(view.Shown, ".")
	switch {
	case shown[0] != current[0] && !watching:
		return render(r, standings, "race-whole")
	case shown[1] != current[1]:
		if err := addPlot(r, standings, view); err != nil {
			return err
		}
		return r.Render("race-roster-changed", view)
	case shown[2] != current[2]:
		return r.Render("race-progress-changed", view)
	}
	r.SetStatus(http.StatusNoContent)
	return nil
}

// waitForStart holds the last poll of a countdown until its end, so that every player
// gets the board at that moment and not up to a poll later. It reports whether it waited.
func waitForStart(r *web.Request, s *racetable.Standings) bool {
	left := time.UnixMilli(s.Race.Starts).Sub(r.Site.Now())
	if s.Phase != race.Countdown || left > 2*runningPoll(len(s.Ranked)) {
		return false
	}
	select {
	case <-time.After(left):
	case <-r.Context().Done():
	}
	return true
}
