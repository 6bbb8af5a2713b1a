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
)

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
