package store_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/cellar-games/cellar/internal/store"
	"github.com/cellar-games/cellar/internal/store/storetest"
)

var expert = store.Category{Level: "expert", Mode: "classic"}

// addPlayer stores a player, in a session of the same name.
func addPlayer(t *testing.T, s *store.Store, name string) {
	t.Helper()
	mustCommit(t, s, newSession(name, ""), store.AddPlayer(name, name))
}

// gamesOf makes a game for each letter: won, lost, abandoned, or won with a hint.
func gamesOf(player, letters string) (games []store.Game) {
	for i, letter := range letters {
		id := fmt.Sprint(player, i)
		games = append(games, store.Game{
			Replay: id, Player: player, Place: store.Place{Finished: int64(i + 1), ID: id}, Category: expert,
			Outcome:      map[rune]string{'w': store.Won, 'h': store.Won, 'l': store.Lost, 'a': store.Abandoned}[letter],
			Handicap:     map[rune]string{'h': "assisted"}[letter],
			Milliseconds: int64(1000 - i), Record: []byte{1},
		})
	}
	return games
}

func keep(t *testing.T, s *store.Store, games []store.Game) {
	t.Helper()
	for batch := range slices.Chunk(games, 3) {
		if err := s.Apply(t.Context(), store.KeepGames(batch...)); err != nil {
			t.Fatal(err)
		}
	}
}

func TestTalliesCountEachGameOnceInAnyOrder(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		want := []store.Tally{{Category: expert, Games: 10, Counted: 8, Won: 6, Streak: 2, BestStreak: 3, Latest: 10}}
		for _, player := range []string{"in order", "shuffled"} {
			addPlayer(t, s, player)
			games := gamesOf(player, "wlwwhwawwh")
			if player == "shuffled" {
				rand.New(rand.NewPCG(1, 1)).Shuffle(len(games), func(i, j int) { games[i], games[j] = games[j], games[i] })
			}
			keep(t, s, slices.Concat(games, games))
			if player == "shuffled" {
				if err := s.Recount(t.Context(), player); err != nil {
					t.Fatal(err)
				}
			}
			if got, err := s.Tallies(t.Context(), player); err != nil || !slices.Equal(got, want) {
				t.Errorf("%s: got %+v, %v", player, got, err)
			}
			if best, err := s.BestWins(t.Context(), player, expert, store.BestTime, 1); err != nil || best[0].Milliseconds != 992 {
				t.Errorf("%s: the best time is %+v, %v", player, best, err)
			}
		}
	})
}

func TestPlayerGoesWithTheirSessionAndNotBefore(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		const day = 24 * time.Hour
		for player, lifetime := range map[string]time.Duration{"gone": day, "here": 400 * day} {
			session := store.Session{Key: player, Expires: time.Now().Add(lifetime)}
			games := gamesOf(player, "wl")
			mustCommit(t, s, session, store.AddPlayer(player, player), store.KeepGames(games...),
				store.EnterDaily(games[0]), store.KeepLifePattern(store.LifePattern{ID: player, Player: player, Record: []byte{1}}, nil),
				store.AddDeviceLink(store.DeviceLink{Key: player, Player: player, Expires: time.Now().Add(time.Hour)}))
		}
		if _, err := s.Sweep(t.Context(), time.Now().Add(366*day)); err != nil {
			t.Fatal(err)
		}
		for player, want := range map[string]error{"gone": store.ErrNotFound, "here": nil} {
			_, errGame := s.Game(t.Context(), player+"1")
			_, errEntry := s.Entry(t.Context(), "", player)
			_, errPattern := s.LifePattern(t.Context(), player, player)
			if !errors.Is(errGame, want) || !errors.Is(errEntry, want) || !errors.Is(errPattern, want) {
				t.Errorf("%s: game %v, entry %v, pattern %v", player, errGame, errEntry, errPattern)
			}
			if _, err := s.DeviceLink(t.Context(), player, time.Now()); !errors.Is(err, store.ErrNotFound) {
				t.Errorf("%s: the link outlived its hour: %v", player, err)
			}
		}
	})
}

func TestInstancesAgreeOnTheDailyBoard(t *testing.T) {
	t.Parallel()
	storetest.EachConfig(t, func(t *testing.T, config store.Config) {
		instances := []*store.Store{storetest.OpenConfig(t, config), storetest.OpenConfig(t, config)}
		boards := make([]string, 8)
		var offers sync.WaitGroup
		for i := range boards {
			offers.Go(func() {
				board, err := instances[i%2].OfferDailyBoard(t.Context(), "2030-01-01", []byte{byte(i)})
				boards[i] = string(board)
				if err != nil {
					t.Error(err)
				}
			})
		}
		offers.Wait()
		if len(slices.Compact(boards)) != 1 {
			t.Errorf("the boards differ: %q", boards)
		}
	})
}

func TestRankFollowsTheLeaders(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		for i, milliseconds := range []int64{500, 300, 500, 100, 400} {
			player := fmt.Sprint("p", i)
			addPlayer(t, s, player)
			game := gamesOf(player, "w")[0]
			game.Day, game.Milliseconds, game.Finished = "2030-01-01", milliseconds, int64(i)
			if err := s.Apply(t.Context(), store.EnterDaily(game)); err != nil {
				t.Fatal(err)
			}
		}
		if removed, err := s.RemoveEntry(t.Context(), "p30", false); removed != 1 || err != nil {
			t.Fatalf("removed %d: %v", removed, err)
		}
		leaders, err := s.Leaders(t.Context(), "2030-01-01", 10)
		var order []string
		for i, leader := range leaders {
			order = append(order, leader.Player)
			if rank, err := s.Rank(t.Context(), leader); rank != i+1 || err != nil {
				t.Errorf("%s has rank %d, not %d: %v", leader.Player, rank, i+1, err)
			}
		}
		if err != nil || !slices.Equal(order, []string{"p1", "p4", "p0", "p2"}) {
			t.Errorf("the order is %v: %v", order, err)
		}
	})
}
