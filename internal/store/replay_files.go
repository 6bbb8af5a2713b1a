package store

import (
	"context"
	"errors"
)

// FileMode is the mode of the categories that hold games from replay files.
const FileMode = "imported"

// isFromFile is written exactly as in the partial index, so that it is used.
const isFromFile = ` mode = '` + FileMode + `' `

// ReplayFromFile returns the link of a player's game from a replay file, or ErrNotFound.
func (s *Store) ReplayFromFile(ctx context.Context, player, id string) (replay string, err error) {
	err = s.queryRow(ctx, `SELECT replay FROM games WHERE player = $1 AND id = $2 AND`+isFromFile, player, id).Scan(&replay)
	return replay, err
}

// KeepMousePath stores the path of a game. It does nothing if the game has one, or is not stored.
func KeepMousePath(replay string, record []byte) Write {
	return exec(`INSERT INTO mouse_paths (replay, record) SELECT replay, $2 FROM games WHERE replay = $1
		ON CONFLICT DO NOTHING`, replay, record)
}

// MousePath returns the record of a game's path, or nil if it has none.
func (s *Store) MousePath(ctx context.Context, g Game) (record []byte, err error) {
	if g.Mode != FileMode {
		return nil, nil
	}
	err = s.queryRow(ctx, `SELECT record FROM mouse_paths WHERE replay = $1`, g.Replay).Scan(&record)
	if errors.Is(err, ErrNotFound) {
		return nil, nil
	}
	return record, err
}

// mergeFiles must come before [mergeGames]. A file without a date is dated when it is
// loaded, so two players' copies get one date here, by which they are seen to be one
// game. The copy that stays takes the other's path if it has none.
func mergeFiles(from, into string) Write {
	const ourCopy = ` FROM games ours WHERE ours.player = $2 AND ours.id = games.id AND` + isFromFile
	return inOrder([]Write{
		exec(`UPDATE games SET finished = (SELECT MIN(ours.finished)`+ourCopy+`)
			WHERE player = $1 AND`+isFromFile+`AND EXISTS (SELECT 1`+ourCopy+`)`, from, into),
		exec(`UPDATE mouse_paths SET replay = ours.replay`+sharedGames+`AND mouse_paths.replay = theirs.replay
			AND NOT EXISTS (SELECT 1 FROM mouse_paths own WHERE own.replay = ours.replay)`, from, into),
	})
}
