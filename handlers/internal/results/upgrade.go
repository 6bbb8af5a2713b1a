package results

import (
	"context"
	"log/slog"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/internal/store"
)

// upgradeBatch bounds the memory of an upgrade, and the length of its transactions.
const upgradeBatch = 500

// Upgrade gives the games that an earlier release stored the columns that it
// lacked, and counts their players' tallies again. It can be interrupted, and
// several instances can run it at once, since a step that is repeated changes nothing.
func Upgrade(ctx context.Context, db *store.Store, logger *slog.Logger) error {
	games := 0
	for {
		players, err := db.OutdatedPlayers(ctx, upgradeBatch)
		if err != nil {
			return err
		}
		if len(players) == 0 {
			return db.AfterLoading(ctx, games)
		}
		logger.Info("bringing stored games up to date", "players", len(players))
		for _, player := range players {
			count, err := upgradePlayer(ctx, db, player)
			if err != nil {
				return err
			}
			games += count
		}
	}
}

func upgradePlayer(ctx context.Context, db *store.Store, player string) (count int, err error) {
	for after := (store.Place{}); ; {
		games, err := db.WholeGames(ctx, player, after, upgradeBatch)
		if err != nil {
			return count, err
		}
		if err := db.Apply(ctx, updates(games)...); err != nil {
			return count, err
		}
		count += len(games)
		if len(games) < upgradeBatch {
			break
		}
		after = games[len(games)-1].Place
	}
	if err := db.Recount(ctx, player); err != nil {
		return count, err
	}
	return count, db.Apply(ctx, store.MarkUpToDate(player))
}

// updates has a write for each game whose columns change.
func updates(games []store.Game) (writes []store.Write) {
	for _, stored := range games {
		game, err := mines.Decode(stored.Record)
		if err != nil {
			continue // it stays listed as it was, and its replay page reports the damage
		}
		fresh := Row(stored.Player, game)
		fresh.Replay = stored.Replay
		if fresh.Traits != stored.Traits || fresh.Solved != stored.Solved {
			writes = append(writes, store.UpdateGame(fresh))
		}
	}
	return writes
}
