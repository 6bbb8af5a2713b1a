package loadbench

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/internal/bench/harness"
	"github.com/cellar-games/cellar/internal/store/storetest"
)

// racePace is five moves a second.
const racePace = 200 * time.Millisecond

// race measures expert races on SQLite, and on two instances that share PostgreSQL.
func (c *Command) race(ctx context.Context) error {
	postgres, err := storetest.StartPostgres()
	if err != nil {
		return fmt.Errorf("starting PostgreSQL: %w", err)
	}
	defer postgres.Close()
	database, err := storetest.CreateDatabase(postgres.URL, "race")
	if err != nil {
		return err
	}
	fmt.Println("\n| race | players | own click, median | 99th percentile | a rival's move shows, median | 99th percentile | slowest | server CPU, cores |")
	fmt.Println("| --- | --- | --- | --- | --- | --- | --- | --- |")
	if err := c.raceOn(ctx, "SQLite", "", 1); err != nil {
		return err
	}
	return c.raceOn(ctx, "PostgreSQL, two instances", database, 2)
}

// raceOn has a lone racer and a whole class take turns, each in a new race.
func (c *Command) raceOn(ctx context.Context, name, database string, instances int) error {
	var servers []*server
	for range instances {
		s, err := start(c.Cellar, "serve", "--listen=127.0.0.1:0", "--log-level=warn",
			"--data="+filepath.Join(c.folder, "race"), "--database="+database)
		if err != nil {
			return err
		}
		defer s.stop()
		servers = append(servers, s)
	}
	turns := []*raceLoad{{servers: servers, size: 1}, {servers: servers, size: c.Class}}
	for range c.Rounds {
		for _, load := range turns {
			if err := load.round(ctx, 2*c.Round); err != nil {
				return err
			}
		}
	}
	for _, load := range turns {
		shows := " | | "
		if len(load.delays) > 0 {
			shows = fmt.Sprintf("%.0f ms | %.0f ms | %.0f ms", inMilliseconds(load.delays, 50), inMilliseconds(load.delays, 99), inMilliseconds(load.delays, 100))
		}
		fmt.Printf("| %s | %d | %.2f ms | %.2f ms | %s | %.2f |\n", name, load.size,
			inMilliseconds(load.clicks, 50), inMilliseconds(load.clicks, 99), shows, load.cpu.Seconds()/load.took.Seconds())
	}
	return nil
}

func inMilliseconds(waits []time.Duration, percentile int) float64 {
	return harness.Percentile(waits, percentile).Seconds() * 1000
}

// A raceLoad is races of one size, and what they have measured so far.
type raceLoad struct {
	servers []*server
	size    int

	clicks    []time.Duration // from a move's post to its answer
	delays    []time.Duration // from a move's post to the first poll of each rival that shows it
	cpu, took time.Duration
}

// A racer moves on one connection and polls on another, as a page does.
type racer struct {
	*player
	poller    *browser
	id, shown string
	interval  time.Duration // of the polls, as the page is told it

	made []progress            // each of their moves that opened something
	seen map[string][]progress // what each poll showed, by the rival's id
}

// A progress is how many cells a racer had cleared at some time.
type progress struct {
	at      time.Time
	cleared int
}

func (l *raceLoad) anyServer() string { return l.servers[rand.N(len(l.servers))].url }

func (l *raceLoad) cpuTime() (total time.Duration) {
	for _, s := range l.servers {
		total += s.cpuTime()
	}
	return total
}

func (l *raceLoad) round(ctx context.Context, length time.Duration) error {
	maker := newBrowser(l.anyServer())
	if _, err := maker.post(ctx, "/races", "level=expert"); err != nil {
		return err
	}
	path, _, _ := strings.Cut(maker.redirect, "?")
	racers := make([]*racer, l.size)
	for i := range racers {
		var err error
		racers[i], err = l.join(ctx, path)
		if err != nil {
			return err
		}
	}

	began, cpuBefore := time.Now(), l.cpuTime()
	errs := make([]error, 2*len(racers))
	var group sync.WaitGroup
	for i, r := range racers {
		group.Go(func() { errs[2*i] = l.play(ctx, r, path, began.Add(length)) })
		// The polls go on a little longer, so that the last moves are seen.
		group.Go(func() { errs[2*i+1] = l.poll(ctx, r, path, began.Add(length+time.Second)) })
	}
	group.Wait()
	l.cpu += l.cpuTime() - cpuBefore
	l.took += length
	for _, r := range racers {
		l.clicks = append(l.clicks, r.waits...)
		errs = append(errs, l.addDelays(r, racers))
	}
	return errors.Join(errs...)
}

var ownRow = regexp.MustCompile(`id="racer-(\w+)"[^>]* aria-current`)

func (l *raceLoad) join(ctx context.Context, path string) (*racer, error) {
	r := &racer{player: &player{browser: newBrowser(l.anyServer()), view: mines.NewView(mines.Expert)}, seen: map[string][]progress{}}
	if err := r.play(ctx, path+"/start", "nickname=Somebody"); err != nil {
		return nil, err
	}
	page := r.body.Bytes()
	own := ownRow.FindSubmatch(page)
	if own == nil {
		return nil, errors.New("the standings lack the player who has joined")
	}
	r.id = string(own[1])
	r.poller = newBrowser(r.site)
	r.poller.cookie, r.waits = r.cookie, nil
	return r, r.readPoll(page)
}

// readPoll takes from an answer what the next poll sends, and when.
func (r *racer) readPoll(answer []byte) (err error) {
	r.shown = string(attribute(answer, `name="shown" value="`))
	if text := attribute(answer, `hx-trigger="every `); len(text) > 0 {
		r.interval, err = time.ParseDuration(string(text))
	}
	return err
}

func (r *racer) opened() (count int) {
	for _, cell := range r.view.Cells {
		if cell.IsOpen() {
			count++
		}
	}
	return count
}

// play moves at the race's pace, on average. People are not in step, so each pause is random.
func (l *raceLoad) play(ctx context.Context, r *racer, path string, until time.Time) error {
	atStart := r.opened()
	for due := time.Now().Add(rand.N(racePace)); due.Before(until) && r.game != ""; due = due.Add(racePace/2 + rand.N(racePace)) {
		time.Sleep(time.Until(due))
		r.site = l.anyServer()
		before, sent := r.opened(), time.Now()
		if err := r.moveAt(ctx, path); err != nil {
			return err
		}
		if r.opened() > before {
			r.made = append(r.made, progress{sent, r.opened() - atStart})
		}
	}
	return nil
}

func (l *raceLoad) poll(ctx context.Context, r *racer, path string, until time.Time) error {
	for due := time.Now().Add(rand.N(r.interval)); due.Before(until); due = due.Add(r.interval) {
		time.Sleep(time.Until(due))
		r.poller.site = l.anyServer()
		answer, err := r.poller.send(ctx, http.MethodGet, path+"/live?shown="+r.shown, "")
		if err != nil {
			return err
		}
		if len(answer) == 0 {
			continue
		}
		now := time.Now()
		for _, row := range bytes.Split(answer, []byte(`<li id="racer-`))[1:] {
			id, _, _ := bytes.Cut(row, []byte(`"`))
			cleared, err := strconv.Atoi(string(attribute(row, `" value="`)))
			if err != nil {
				return fmt.Errorf("a row of the standings shows no progress: %w", err)
			}
			r.seen[string(id)] = append(r.seen[string(id)], progress{now, cleared})
		}
		if err := r.readPoll(answer); err != nil {
			return err
		}
	}
	return nil
}

// addDelays finds when a racer first saw each move of each rival.
func (l *raceLoad) addDelays(r *racer, racers []*racer) error {
	for _, rival := range racers {
		if rival == r {
			continue
		}
		for _, move := range rival.made {
			first := slices.IndexFunc(r.seen[rival.id], func(p progress) bool { return p.cleared >= move.cleared })
			if first < 0 {
				return errors.New("a move never showed to a rival")
			}
			l.delays = append(l.delays, r.seen[rival.id][first].at.Sub(move.at))
		}
	}
	return nil
}
