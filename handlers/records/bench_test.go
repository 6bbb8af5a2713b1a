package records_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"net/http"
	"path"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/games/mines/insight"
	"github.com/cellar-games/cellar/handlers"
	"github.com/cellar-games/cellar/handlers/sitetest"
	"github.com/cellar-games/cellar/internal/playerdata"
	"github.com/cellar-games/cellar/internal/store"
	"github.com/cellar-games/cellar/internal/store/storetest"
	"github.com/cellar-games/cellar/internal/work"
)

const careerGames = 50_000

// career is the file of a player with games at every level and mode. Half are
// intermediate classic, and a tenth are of custom sizes. About a third are won,
// and a sixth are quick restarts.
func career(b *testing.B) string {
	games := func(yield func(playerdata.Game, error) bool) {
		random := rand.New(rand.NewPCG(1, 1))
		for i := range careerGames {
			size, mode := mines.Intermediate, mines.Classic
			if i%2 == 0 {
				size, mode = []mines.Size{mines.Beginner, mines.Intermediate, mines.Expert}[i/2%3], mines.Mode(i/6%3)
			}
			if i%10 == 0 {
				size, mode = mines.Size{Width: 8, Height: 8, Mines: 10 + i/10%2*random.IntN(10)}, mines.Classic
			}
			layout := mines.RandomLayout(size, mines.Point{}, true, random)
			game, err := mines.NewGame(mines.Description{ID: fmt.Sprint(i), Mode: mode}, layout)
			clicks, now := layout.NeededClicks(), time.Unix(1.6e9+int64(i)*3600, 0)
			switch random.IntN(6) {
			case 0:
				clicks = clicks[:1]
			case 1, 2, 3:
				clicks = append(clicks[:1+random.IntN(len(clicks))], layout.Mines()[0])
			}
			for _, at := range clicks {
				now = now.Add(time.Duration(100+random.IntN(900)) * time.Millisecond)
				_ = game.Play(mines.Open, at, now) // the cell is on the board
			}
			if !yield(playerdata.Game{Game: game}, err) {
				return
			}
		}
	}
	var file bytes.Buffer
	if err := playerdata.Write(&file, playerdata.Profile{}, games, func(func(playerdata.Pattern, error) bool) {}); err != nil {
		b.Fatal(err)
	}
	return file.String()
}

// BenchmarkRecords times whole requests over loopback, for a player with 50,000 games.
func BenchmarkRecords(b *testing.B) {
	file := career(b)
	b.Run("sqlite", func(b *testing.B) { benchmarkRecords(b, storetest.Open(b), file) })
	b.Run("postgres", func(b *testing.B) {
		benchmarkRecords(b, storetest.OpenConfig(b, store.Config{URL: storetest.PostgresURL(b)}), file)
	})
}

func benchmarkRecords(b *testing.B, db *store.Store, file string) {
	pools := work.New(work.DefaultLimits())
	player := sitetest.NewVisitor(b, sitetest.Start(b, handlers.Config{Store: db, Work: pools}))
	pauseStudy := func() (resume func()) {
		resume, err := pools.Studies.Wait(b.Context())
		if err != nil {
			b.Fatal(err)
		}
		return resume
	}
	resumeStudy := pauseStudy()
	start := time.Now()
	if reply := player.Upload("/records/import", file); reply.Status != http.StatusSeeOther {
		b.Fatal(reply.Text)
	}
	loading := time.Since(start)
	get := func(name, address string) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if reply := player.Get(address); reply.Status != http.StatusOK {
					b.Fatal(reply.Text)
				}
			}
			if name == "download" {
				b.ReportMetric(float64(len(file))/1e6, "MB")
				b.ReportMetric(loading.Seconds(), "s/load")
			}
		})
	}
	other := sitetest.NewVisitor(b, player.Site)
	other.Must("/mines/new", "level", "expert")
	const page = "/records?level=intermediate&mode=classic"
	review := player.Get("/records?level=expert").Find(".best-times a").AttrOr("href", "")
	get("review", review)
	get("download", "/records/export?format=json")
	b.Run("click", func(b *testing.B) { benchmarkClick(b, other) })

	resumeStudy()
	for player.Get(page).Find("#insight-waiting").Length() > 0 {
		time.Sleep(time.Second)
	}
	get("page while studying", page)
	b.Run("click while studying", func(b *testing.B) { benchmarkClick(b, other) })

	resumeStudy = pauseStudy()
	finishStudy(b, db, path.Base(review))
	resumeStudy()
	if got := player.Get(page).Find("#insight-games").Text(); got != "From your last 500 games" {
		b.Fatalf("insight says %q", got)
	}
	get("page", page)
	get("custom sizes", "/records?level=custom")
	get("one custom size", "/records?level=8x8x10")
	for _, show := range []string{"", "wins", "no-flags", "losses", "all"} {
		for _, sort := range []string{"", "oldest", "time", "speed", "efficiency", "3bv"} {
			choice := "&show=" + show + "&sort=" + sort
			get("page"+choice, page+choice)
		}
	}
	next, _, _ := strings.Cut(player.Get(page+"&sort=speed").Find("[rel=next]").AttrOr("href", ""), "#")
	get("second page by speed", next)
}

// benchmarkClick sets and clears a flag.
func benchmarkClick(b *testing.B, player *sitetest.Visitor) {
	var took []time.Duration
	for b.Loop() {
		start := time.Now()
		player.Must("/mines/move", "cell", "0,0", "action", "flag")
		took = append(took, time.Since(start))
		if len(took)%200 == 0 {
			player.Must("/mines/new", "level", "expert")
		}
	}
	slices.Sort(took)
	b.ReportMetric(took[len(took)/2].Seconds()*1000, "median-ms")
	b.ReportMetric(took[len(took)*99/100].Seconds()*1000, "p99-ms")
}

// finishStudy stands in for the minutes that the worker would need for the older games
// of the player who has this replay. Each gets empty findings and two mistakes.
func finishStudy(b *testing.B, db *store.Store, replay string) {
	known, err := db.Game(b.Context(), replay)
	for err == nil {
		var games []store.Game
		games, err = db.UnstudiedGames(b.Context(), known.Player, 1000)
		if len(games) == 0 {
			break
		}
		var writes []store.Write
		for _, g := range games {
			mistakes := []store.Mistake{{ID: g.Replay + "a", Made: g.Finished}, {ID: g.Replay + "b", Made: g.Finished}}
			writes = append(writes, store.KeepStudy(g.Player, store.Study{Replay: g.Replay, Findings: insight.Findings{}.Encode(), Mistakes: mistakes}))
		}
		err = db.Apply(b.Context(), writes...)
	}
	if err != nil {
		b.Fatal(err)
	}
}
