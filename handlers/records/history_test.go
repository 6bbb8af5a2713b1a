package records_test

import (
	"bytes"
	"cmp"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/handlers/sitetest"
	"github.com/cellar-games/cellar/internal/playerdata"
	"github.com/cellar-games/cellar/internal/store"
	"github.com/cellar-games/cellar/internal/store/storetest"
)

var smallBoard = mines.Size{Width: 8, Height: 8, Mines: 10}

// variedGames makes games a minute apart: won, lost, abandoned and restarted, with and without a flag.
func variedGames(t *testing.T, count int, sizes ...mines.Size) (games []*mines.Game) {
	t.Helper()
	random := rand.New(rand.NewPCG(1, 7))
	for i := range count {
		layout := mines.RandomLayout(sizes[i%len(sizes)], mines.Point{}, true, random)
		game, err := mines.NewGame(mines.Description{ID: fmt.Sprint(i)}, layout)
		if err != nil {
			t.Fatal(err)
		}
		now := time.Date(2030, 1, 1, 0, i, 0, 0, time.UTC)
		play := func(kind mines.Kind, cells ...mines.Point) {
			for _, at := range cells {
				if err := game.Play(kind, at, now); err != nil {
					t.Fatal(err)
				}
				now = now.Add(time.Duration(1+random.IntN(2)) * time.Second) // coarse, so that some games tie
			}
		}
		play(mines.Flag, layout.Mines()[:random.IntN(3)]...)
		clicks := layout.NeededClicks()
		switch random.IntN(6) {
		case 0:
			clicks = clicks[:1]
		case 1:
			clicks = clicks[:len(clicks)-1]
		case 2:
			clicks = append(clicks[:1+len(clicks)/3], layout.Mines()[9])
		}
		play(mines.Open, clicks...)
		games = append(games, game)
	}
	return games
}

func (p player) loadGames(t *testing.T, games []*mines.Game) {
	t.Helper()
	each := func(yield func(playerdata.Game, error) bool) {
		for _, game := range games {
			if !yield(playerdata.Game{Game: game}, nil) {
				return
			}
		}
	}
	var file bytes.Buffer
	if err := playerdata.Write(&file, playerdata.Profile{}, each, func(func(playerdata.Pattern, error) bool) {}); err != nil {
		t.Fatal(err)
	}
	if reply := p.Upload("/records/import", file.String()); reply.Status != http.StatusSeeOther {
		t.Fatal(reply.Text)
	}
}

// history pages through a list, and gives the time at which each game finished.
func (p player) history(path string) (finished []string) {
	for path != "" {
		page := p.Get(path)
		for _, date := range page.Find("#history tbody time").EachIter() {
			finished = append(finished, date.AttrOr("datetime", ""))
		}
		path, _, _ = strings.Cut(page.Find("[rel=next]").AttrOr("href", ""), "#")
	}
	return finished
}

func finishOf(game *mines.Game) string {
	return game.Started().Add(game.Stats().Time).UTC().Format(time.RFC3339)
}

func isWon(g *mines.Game) bool { return g.State() == mines.Won }

func isRestart(g *mines.Game) bool { return !g.State().Over() && g.Stats().IsQuickRestart() }

func TestEveryFilterAndSortListsTheRightGames(t *testing.T) {
	t.Parallel()
	filters := map[string]func(*mines.Game) bool{
		"":         func(g *mines.Game) bool { return !isRestart(g) },
		"wins":     isWon,
		"no-flags": func(g *mines.Game) bool { return isWon(g) && g.NoFlags() },
		"losses":   func(g *mines.Game) bool { return !isWon(g) && !isRestart(g) },
		"all":      func(*mines.Game) bool { return true },
	}
	figures := map[string]func(mines.Stats) float64{
		"": nil, "oldest": nil, "speed": mines.Stats.Speed, "efficiency": mines.Stats.Efficiency,
		"time": func(s mines.Stats) float64 { return -s.Time.Seconds() },
		"3bv":  func(s mines.Stats) float64 { return float64(s.ThreeBV) },
	}
	group := func(g *mines.Game) int {
		switch {
		case g.Stats().Time == 0:
			return 0
		case isWon(g):
			return 2
		}
		return 1
	}
	games := variedGames(t, 70, smallBoard, mines.Size{Width: 9, Height: 8, Mines: 12})
	storetest.Each(t, func(t *testing.T, db *store.Store) {
		p := newSite(t, db)()
		p.loadGames(t, games)
		for show, fits := range filters {
			for sort, figure := range figures {
				sorted := slices.Clone(games)
				slices.SortFunc(sorted, func(a, b *mines.Game) int { return cmp.Compare(finishOf(b), finishOf(a)) })
				if sort == "oldest" {
					slices.Reverse(sorted)
				} else if figure != nil {
					slices.SortStableFunc(sorted, func(a, b *mines.Game) int {
						return cmp.Or(group(b)-group(a), cmp.Compare(figure(b.Stats()), figure(a.Stats())))
					})
				}
				var want []string
				for _, game := range sorted {
					if fits(game) && game.Size == smallBoard {
						want = append(want, finishOf(game))
					}
				}
				if got := p.history("/records?level=8x8x10&show=" + show + "&sort=" + sort); len(want) == 0 || !slices.Equal(got, want) {
					t.Errorf("show %q, sort %q:\n got %v\nwant %v", show, sort, got, want)
				}
			}
		}
		if got := p.history("/records?level=custom&show=all"); len(got) != len(games) {
			t.Errorf("the custom games are %d, not %d", len(got), len(games))
		}
		if got := p.holdings(); got != "70 finished games" {
			t.Errorf("the player holds %s", got)
		}
	})
}

func TestQuickRestartsAreFoldedAwayAndNotCounted(t *testing.T) {
	t.Parallel()
	p := newSite(t, nil)()
	p.win(20)
	for range 3 {
		p.begin(1)
	}
	p.win(30)
	if got := p.standing(); got != "20.000 s | 100% 2 of 2 | 2 | 2" {
		t.Errorf("the records show %s", got)
	}
	page := p.Get("/records")
	unfold := page.Find("#history-note a")
	if rows := page.Find("#history tbody tr").Length(); rows != 2 || unfold.Text() != "3 quick restarts" {
		t.Fatalf("%d rows, and a link to %q", rows, unfold.Text())
	}
	path, _, _ := strings.Cut(unfold.AttrOr("href", ""), "#")
	restarts := p.Get(path).Find("#history tbody tr:has(.abandoned)")
	if shown := restarts.Text(); restarts.Length() != 3 || strings.Contains(shown, "0.000") || strings.Contains(shown, "100%") {
		t.Errorf("unfolded, the restarts read %q", shown)
	}
}

func TestBestsBesideTheTime(t *testing.T) {
	t.Parallel()
	games := variedGames(t, 40, mines.Beginner)
	var speed, efficiency float64
	noFlags := time.Hour
	for _, game := range games {
		if stats := game.Stats(); isWon(game) {
			speed, efficiency = max(speed, stats.Speed()), max(efficiency, stats.Efficiency())
			if game.NoFlags() {
				noFlags = min(noFlags, stats.Time)
			}
		}
	}
	want := fmt.Sprintf("%.2f | %.0f%% | %.3f s", speed, efficiency, noFlags.Seconds())
	storetest.Each(t, func(t *testing.T, db *store.Store) {
		p := newSite(t, db)()
		p.loadGames(t, games)
		if got := strings.Join(p.Get("/records").Find(".other-bests a").Map(text), " | "); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	})
}

func TestACustomSizePlayedOftenHasBestTimes(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, db *store.Store) {
		p := newSite(t, db)()
		for i, game := range []struct {
			width   string
			seconds time.Duration
			best    bool
		}{{"8", 30, false}, {"8", 20, false}, {"9", 5, false}, {"8", 10, true}, {"8", 15, false}} {
			p.clock.Advance(time.Minute)
			p.Must("/mines/new", "level", "custom", "width", game.width, "height", "8", "mines", "10", "mode", "no-guess", "grade", "hard")
			p.Must("/mines/move", "cell", "4,4")
			p.clock.Advance(game.seconds * time.Second)
			for _, reply := range []sitetest.Reply{p.Win("/mines"), p.Get("/mines")} {
				if strings.Contains(reply.Text, "personal best") != game.best {
					t.Errorf("game %d should say personal best: %t", i, game.best)
				}
			}
		}
		page := p.Get("/records")
		listed := strings.Join(page.Find("nav.categories b").Map(text), " | ")
		times := strings.Join(page.Find(".best-times b").Map(text), " ")
		if listed != "8 × 8 · 10 mines · No guessing | Custom · No guessing" || times != "10.000 s 15.000 s 20.000 s 30.000 s" {
			t.Errorf("the page lists %s, with the times %s", listed, times)
		}
		rare := p.Get("/records?level=custom").Find(`#sizes a:contains("9 × 8")`).AttrOr("href", "")
		if got := p.Get(rare).Find("#best-time").Text(); got != "5.000 s" {
			t.Errorf("the size that was played once has the best time %q", got)
		}
		if got := p.Get("/records?level=9x8x10%00").Find("#best-time").Text(); got != "10.000 s" {
			t.Errorf("a level that is no size should show the last played, not %q", got)
		}
	})
}

// winRow wins on a row of four cells with one mine, after some clicks on the way.
func (p player) winRow(seconds time.Duration, clicks ...string) sitetest.Reply {
	// Every other deal is won by its first click. The rest have the mine at 2,0.
	for over := true; over; {
		p.clock.Advance(time.Minute)
		p.Must("/mines/new", "level", "custom", "width", "4", "height", "1", "mines", "1", "mode", "classic")
		over = p.Must("/mines/move", "cell", "0,0").Find("#review").Length() > 0
	}
	for _, action := range clicks {
		p.Must("/mines/move", "cell", "2,0", "action", action)
	}
	p.clock.Advance(seconds * time.Second)
	return p.Must("/mines/move", "cell", "3,0")
}

func TestAWinNamesTheBestThatItSets(t *testing.T) {
	t.Parallel()
	p := newSite(t, nil)()
	for range 3 {
		p.winRow(10, "flag", "chord")
	}
	check := func(reply sitetest.Reply, want string) {
		t.Helper()
		if got, again := reply.Find(".best").Text(), p.Get("/mines").Find(".best").Text(); got != want || again != want {
			t.Errorf("the click says %q and the page %q, not %q", got, again, want)
		}
	}
	check(p.winRow(20, "flag", "chord"), "")
	check(p.winRow(20, "flag"), "Your best efficiency!")
	check(p.winRow(30), "Your best time without flags!")
	check(p.winRow(40), "")
	check(p.winRow(5), "A personal best!")
}

func TestFurtherFiguresAfterAGameAndInItsReplay(t *testing.T) {
	t.Parallel()
	p := newSite(t, nil)()
	p.Must("/mines/import", "board", "07 04 00 03 03 00 00 03 03 03")
	p.Must("/mines/move", "cell", "0,0")
	p.Must("/mines/move", "cell", "3,3", "action", "flag")
	p.clock.Advance(2 * time.Second)
	reply := p.Must("/mines/move", "cell", "3,0")
	const want = "2 | 1 | 0 | 67% | 50% | 2 | 1 | 4 | 12.000 s"
	for _, page := range []sitetest.Reply{reply, p.Get(reply.Find("#review").AttrOr("href", ""))} {
		if got := strings.Join(page.Find("#more-figures dd").Map(text), " | "); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
