package records

import (
	"context"
	"errors"
	"slices"

	"github.com/cellar-games/cellar/handlers/internal/results"
	"github.com/cellar-games/cellar/handlers/web"
	"github.com/cellar-games/cellar/internal/playerdata"
	"github.com/cellar-games/cellar/internal/store"
)

// A loader gathers what a file has and the player lacks.
type loader struct {
	r      *web.Request
	shelf  Shelf
	player string

	kept []store.LifePattern
	seen map[string]bool // the games' replay ids

	storeErr error // a failure of the database, for which the file is not to blame

	games    []store.Game
	mice     map[string][]byte // the records of their mouse paths, by replay id
	patterns []store.Write
	training []store.Write // progress, and answers to mistakes
	bytes    int

	reserved int
	releases []func()
}

// Reserve counts text several times over: in the decoder's buffer as it doubles, and decoded.
func (l *loader) Reserve(bytes int64) error {
	release, err := l.r.Site.Work.Memory.Reserve(4 * bytes)
	if err == nil {
		l.releases = append(l.releases, release)
	}
	return err
}

// hold counts bytes that are kept until they are stored.
func (l *loader) hold(bytes int) error {
	const step = 1 << 20
	l.bytes += bytes
	for l.reserved < l.bytes {
		release, err := l.r.Site.Work.Memory.Reserve(step)
		if err != nil {
			return err
		}
		l.releases = append(l.releases, release)
		l.reserved += step
	}
	return nil
}

func (l *loader) release() {
	for _, release := range l.releases {
		release()
	}
}

func (l *loader) Game(game playerdata.Game) error {
	row := results.Row(l.player, game.Game)
	if game.ExtraAttempt {
		row.Handicap = store.ExtraAttempt
	}
	if l.seen[row.Replay] {
		return nil
	}
	l.seen[row.Replay] = true
	has, err := l.has(row)
	if has || err != nil {
		l.storeErr = err
		return err
	}
	row.Record = slices.Clone(row.Record) // without its spare room
	l.games = append(l.games, row)
	if game.Mouse != nil {
		l.mice[row.Replay] = game.Mouse
	}
	return l.hold(row.Bytes() + len(game.Mouse))
}

func (l *loader) has(row store.Game) (bool, error) {
	if row.Mode == store.FileMode {
		_, err := l.r.Site.Store.ReplayFromFile(l.r.Context(), l.player, row.ID)
		if !errors.Is(err, store.ErrNotFound) {
			return err == nil, err
		}
	}
	return l.r.Site.Store.HasGame(l.r.Context(), row)
}

// gameWrites stores some of the games, each with its mouse path if it has one.
func (l *loader) gameWrites(games []store.Game) []store.Write {
	writes := []store.Write{store.KeepGames(games...)}
	for _, game := range games {
		if mouse := l.mice[game.Replay]; mouse != nil {
			writes = append(writes, store.KeepMousePath(game.Replay, mouse))
		}
	}
	return writes
}

func (l *loader) Pattern(p playerdata.Pattern) error {
	if slices.ContainsFunc(l.kept, func(k store.LifePattern) bool {
		return k.Name == p.Name && k.Shared == p.Shared && k.Created.UnixMilli() == p.Created.UnixMilli()
	}) {
		return nil
	}
	if len(l.kept)+len(l.patterns) >= store.MaxLifePatterns {
		return store.ErrLifeQuota
	}
	write, bytes, err := l.shelf.UnpackPattern(l.r.Context(), l.player, p)
	if err != nil {
		return err
	}
	l.patterns = append(l.patterns, write)
	return l.hold(bytes)
}

func (l *loader) store(ctx context.Context, profile playerdata.Profile) error {
	db := l.r.Site.Store
	holdings, err := holdingsOf(l.r, l.player)
	if err != nil {
		return err
	}
	if len(l.games) > 0 && holdings.Games+len(l.games) > playerdata.MaxGames {
		return results.ErrTooMany
	}
	if err := l.gatherProgress(ctx, profile.Progress); err != nil {
		return err
	}
	if err := l.gatherMistakes(ctx, profile.Mistakes); err != nil {
		return err
	}
	if l.bytes > 0 {
		if err := db.Claim(ctx, l.bytes); err != nil {
			return err
		}
	}
	current, err := db.Nickname(ctx, l.player)
	if err != nil {
		return err
	}
	writes := l.patterns
	if current == "" {
		writes = append(writes, store.SetNickname(l.player, profile.Nickname))
	}
	err = db.Apply(ctx, writes...)
	if errors.Is(err, store.ErrLifeQuota) {
		return web.Invalid(err)
	}
	if err != nil {
		return err
	}
	for batch := range slices.Chunk(l.games, gamesAtOnce) {
		if err := db.Apply(ctx, l.gameWrites(batch)...); err != nil {
			return err
		}
	}
	for batch := range slices.Chunk(l.training, gamesAtOnce) {
		if err := db.Apply(ctx, batch...); err != nil {
			return err
		}
	}
	return results.FinishLoading(ctx, l.r.Site, l.player, len(l.games))
}
