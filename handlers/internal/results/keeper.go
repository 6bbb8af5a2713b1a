package results

import (
	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/games/mines/race"
	"github.com/cellar-games/cellar/handlers/web"
	"github.com/cellar-games/cellar/internal/store"
)

// A Keeper stores the results of a table's games.
type Keeper struct{}

// Keep adds the result to the transaction that stores the game's last move.
func (Keeper) Keep(r *web.Request, game *mines.Game) error {
	row := Row(r.Session.EnsurePlayer(), game)
	r.Session.Also(Writes(row)...)
	r.Site.Studies.StartSoon(r.Context(), row.Player)
	return r.Site.Store.Claim(r.Context(), row.Bytes())
}

// Writes stores a game that was played on this server.
func Writes(row store.Game) []store.Write {
	if row.Level == store.DailyLevel {
		return []store.Write{store.KeepGames(row), store.EnterDaily(row)}
	}
	return []store.Write{store.KeepGames(row)}
}

// CanRetry reports whether a game was lost in a position that can be tried again.
// A first click has no numbers to go by.
func CanRetry(game *mines.Game) bool { return game.State() == mines.Lost && game.Opened() > 0 }

// CanChallenge reports whether to offer a race against a game. The daily board and a
// race have their own standings.
func CanChallenge(game *mines.Game) bool {
	_, err := race.BoardOf(game)
	return err == nil && game.Origin != mines.Daily && game.Origin != mines.Raced
}

// Row is a game as the store keeps it for a player.
func Row(player string, game *mines.Game) store.Game {
	stats := game.Stats()
	row := store.Game{
		Replay: ReplayID(player, game.ID), Player: player,
		Place:    store.Place{Finished: game.Started().Add(stats.Time).UnixMilli(), ID: game.ID},
		Category: categoryOf(game), Day: game.Day, Outcome: game.Outcome(), Handicap: game.Handicap(),
		Milliseconds: stats.Time.Milliseconds(), ThreeBV: stats.ThreeBV, Solved: stats.Solved, Clicks: stats.Clicks,
		Record: game.Encode(),
	}
	if game.Origin == mines.FromFile && !game.Assisted {
		row.Handicap = "" // it counts among the other imported games, which have categories of their own
	}
	row.NoFlags = game.NoFlags()
	row.QuickRestart = row.Outcome == store.Abandoned && canRestart(row.Category) && stats.IsQuickRestart()
	if !IsTimed(row.Category) {
		row.Size = sizeName(game.Size)
	}
	return row
}
