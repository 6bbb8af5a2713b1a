package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/pressly/goose/v3"
)

// FileName is the SQLite database's name in the data folder.
const FileName = "cellar.db"

// sqliteReaders lets a few slow reads run without holding up the rest.
const sqliteReaders = 4

// checkpointDelay is how long a commit waits for others to share its trip to the disk.
const checkpointDelay = 200 * time.Millisecond

// sqliteDB reads through a small pool and writes through one connection. In
// WAL mode readers never wait for the writer.
type sqliteDB struct {
	readers    *sql.DB
	read       *Tx
	background sync.WaitGroup
	*writer
}

func openSQLite(ctx context.Context, dir string) (*sqliteDB, error) {
	path := filepath.Join(dir, FileName)
	if err := createPrivate(path); err != nil {
		return nil, fmt.Errorf("cannot write in the data folder %s: %w", dir, err)
	}
	if err := inspectSQLite(ctx, path); err != nil {
		return nil, explainOpening(err, dir)
	}
	// With synchronous=NORMAL a commit is in the operating system's hands when
	// it returns: it survives the death of the process, and a power cut can
	// lose the last commits but not damage the file.
	writes, err := sql.Open("sqlite", sqliteURL(path, "journal_mode(WAL)", "synchronous(NORMAL)",
		"foreign_keys(ON)", "wal_autocheckpoint(4000)", "journal_size_limit(16777216)"))
	if err != nil {
		return nil, err
	}
	if err = migrate(ctx, writes, goose.DialectSQLite3); err == nil {
		// SQLite opens a file that it cannot write without a word.
		_, err = writes.ExecContext(ctx, `DELETE FROM health WHERE id = 0`)
	}
	if err != nil {
		return nil, errors.Join(explainOpening(err, dir), writes.Close())
	}
	writer, err := startWriter(ctx, writes)
	if err != nil {
		return nil, errors.Join(err, writes.Close())
	}
	readers, err := sql.Open("sqlite", sqliteURL(path, "query_only(ON)"))
	if err != nil {
		return nil, errors.Join(err, writer.stop())
	}
	readers.SetMaxOpenConns(sqliteReaders)
	readers.SetMaxIdleConns(sqliteReaders)
	db := &sqliteDB{readers: readers, read: &Tx{conn: readers, prepared: new(sync.Map)}, writer: writer}
	db.background.Go(db.checkpoint)
	return db, nil
}

// inspectSQLite refuses a file that is not for this release, before switching to
// WAL mode would change it.
func inspectSQLite(ctx context.Context, path string) error {
	db, err := sql.Open("sqlite", sqliteURL(path))
	if err != nil {
		return err
	}
	defer db.Close()
	var tables, stored int64
	err = db.QueryRowContext(ctx, `SELECT COUNT(*) FROM sqlite_schema`).Scan(&tables)
	if err == nil && tables > 0 {
		err = db.QueryRowContext(ctx, schemaQuery).Scan(&stored)
	}
	if err != nil {
		return fmt.Errorf("cannot read %s as Cellar's data: %w", path, err)
	}
	return refuseNewer(stored)
}

func explainOpening(err error, dir string) error {
	if isReadOnly(err) {
		return fmt.Errorf("cannot write in the data folder %s: this user must be able to change both it and %s", dir, FileName)
	}
	return err
}

// checkpoint moves commits from the WAL to the main file, and so onto the disk,
// while the writer goes on. Otherwise the writer would stop to do it, with every
// click waiting; now it finds little left when the WAL is due to start over.
func (db *sqliteDB) checkpoint() {
	for {
		select {
		case <-db.committed:
		case <-db.closing:
			return
		}
		select {
		case <-time.After(checkpointDelay):
		case <-db.closing:
			return
		}
		// If this fails the commits stay in the WAL, where they are safe.
		_, _ = db.readers.Exec(`PRAGMA wal_checkpoint(PASSIVE)`)
	}
}

// createPrivate makes sure that the file exists and can be written, and that
// a new one is for its owner's eyes only.
func createPrivate(path string) error {
	err := os.MkdirAll(filepath.Dir(path), 0o700)
	if err == nil {
		var file *os.File
		if file, err = os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o600); err == nil {
			return file.Close()
		}
	}
	if errors.Is(err, fs.ErrExist) {
		return nil
	}
	return withoutPath(err)
}

// withoutPath keeps only the cause, for a message that names the path itself.
func withoutPath(err error) error {
	if inPath, ok := errors.AsType[*fs.PathError](err); ok {
		return inPath.Err
	}
	return err
}

func sqliteURL(path string, pragmas ...string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	path = "/" + strings.TrimPrefix(filepath.ToSlash(path), "/") // C:\x becomes /C:/x
	// Temporary tables stay in memory: a container may have no folder for them.
	// The cache is a small one, in KiB, since the operating system has its own.
	query := url.Values{"_pragma": append([]string{"busy_timeout(5000)", "temp_store(MEMORY)", "cache_size(-512)"}, pragmas...)}
	return (&url.URL{Scheme: "file", Path: path, RawQuery: query.Encode()}).String()
}

func (db *sqliteDB) reader() *Tx { return db.read }

// readRow is too quick to be worth the goroutines that would watch ctx.
func (db *sqliteDB) readRow(ctx context.Context, query string, args ...any) Row {
	return db.read.QueryRow(context.WithoutCancel(ctx), query, args...)
}

func (db *sqliteDB) size(ctx context.Context) (size int64, err error) {
	err = db.read.QueryRow(ctx, `SELECT (page_count - freelist_count) * page_size
		FROM pragma_page_count, pragma_freelist_count, pragma_page_size`).Scan(&size)
	return size, err
}

// close leaves one file: the last connection to close folds the WAL in.
func (db *sqliteDB) close() error {
	err := db.stop()
	db.background.Wait()
	return errors.Join(err, db.readers.Close())
}
