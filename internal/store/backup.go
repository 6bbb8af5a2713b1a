package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Backup writes the database as it is at one instant to a new SQLite file,
// whichever kind it is, while servers go on using it. The file appears whole or
// not at all, and the database is not changed, not even migrated.
func Backup(ctx context.Context, from Config, file string) error {
	if _, err := os.Lstat(file); err == nil {
		return fmt.Errorf("%s exists already; name a new file for the backup", file)
	}
	dir, err := os.MkdirTemp(filepath.Dir(file), ".cellar-backup-")
	if err != nil {
		return fmt.Errorf("cannot write the backup in %s: %w", filepath.Dir(file), withoutPath(err))
	}
	defer func() { _ = os.RemoveAll(dir) }() // at worst a hidden folder stays behind
	if from.URL == "" {
		err = snapshotSQLite(ctx, filepath.Join(from.DataDir, FileName), dir)
	} else {
		err = snapshotPostgres(ctx, from.URL, dir)
	}
	if err != nil {
		return err
	}
	snapshot, err := os.OpenFile(filepath.Join(dir, FileName), os.O_RDWR, 0)
	if err != nil {
		return err
	}
	if err := errors.Join(snapshot.Sync(), snapshot.Close()); err != nil {
		return err
	}
	return os.Rename(snapshot.Name(), file)
}

// snapshotSQLite copies the database file at path into an empty data folder.
func snapshotSQLite(ctx context.Context, path, dir string) error {
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("there is no database at %s", path)
	}
	db, err := sql.Open("sqlite", sqliteURL(path))
	if err != nil {
		return err
	}
	defer db.Close()
	target := filepath.Join(dir, FileName)
	if err := createPrivate(target); err != nil {
		return err
	}
	if _, err := db.ExecContext(ctx, `VACUUM INTO $1`, target); err != nil {
		return fmt.Errorf("cannot copy %s: %w", path, err)
	}
	return nil
}

func snapshotPostgres(ctx context.Context, url, dir string) error {
	pool, err := connectPostgres(url)
	if err != nil {
		return err
	}
	defer pool.Close()
	instant, err := pool.BeginTx(ctx, &sql.TxOptions{Isolation: sql.LevelRepeatableRead, ReadOnly: true})
	if err != nil {
		return unreachable(err)
	}
	defer rollBack(instant)
	from := &Tx{conn: instant}
	var stored, known int64
	if err := from.QueryRow(ctx, `SELECT MAX(version_id) FROM `+versionTable).Scan(&stored); err != nil {
		return fmt.Errorf("the database holds no Cellar installation: %w", err)
	}
	to, err := openSQLite(ctx, dir)
	if err != nil {
		return err
	}
	err = to.transact(ctx, false, func(_ context.Context, tx *Tx) error {
		if err := tx.QueryRow(ctx, `SELECT MAX(version_id) FROM `+versionTable).Scan(&known); err != nil {
			return err
		}
		if stored != known {
			return fmt.Errorf("the database has schema %d and this release has %d; back it up with the release that serves it", stored, known)
		}
		tables, err := listTables(ctx, tx, sqliteColumns)
		if err != nil {
			return err
		}
		_, err = copyTables(ctx, tables, from, tx)
		return err
	})
	return errors.Join(err, to.close())
}
