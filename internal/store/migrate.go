package store

import (
	"context"
	"database/sql"
	"embed"
	"fmt"
	"io/fs"

	"github.com/pressly/goose/v3"
)

//go:embed migrations/*.sql
var migrations embed.FS

// versionTable is where goose records the migrations applied.
const versionTable = "goose_db_version"

const schemaQuery = `SELECT MAX(version_id) FROM ` + versionTable

// refuseNewer fails if a database has a migration that this release lacks.
func refuseNewer(stored int64) error {
	files, err := migrations.ReadDir("migrations")
	if err != nil {
		return err
	}
	known, err := goose.NumericComponent(files[len(files)-1].Name())
	if err == nil && stored > known {
		err = fmt.Errorf("the database was written by a newer release of Cellar (schema %d; this release knows %d), so it was left untouched", stored, known)
	}
	return err
}

// migrate brings the schema up to date, each step in a transaction of its own.
func migrate(ctx context.Context, db *sql.DB, dialect goose.Dialect) error {
	files, err := fs.Sub(migrations, "migrations")
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(dialect, db, files, goose.WithAllowOutofOrder(true))
	if err != nil {
		return err
	}
	stored, _, err := provider.GetVersions(ctx)
	if err != nil {
		return fmt.Errorf("cannot read the database: %w", err)
	}
	if err := refuseNewer(stored); err != nil {
		return err
	}
	if _, err := provider.Up(ctx); err != nil {
		return fmt.Errorf("cannot bring the database up to date: %w", err)
	}
	return nil
}
