package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
)

const (
	// postgresConnections lets five instances share PostgreSQL's default of 100.
	postgresConnections = 16
	// postgresTimeout turns a server that has gone silent into an error.
	postgresTimeout = 10 * time.Second
	// migrationLock names an advisory lock; it spells "cellar".
	migrationLock = 0x63656c6c6172
)

type postgresDB struct {
	pool   *sql.DB
	read   *Tx
	tables []table
}

func connectPostgres(url string) (*sql.DB, error) {
	config, err := pgx.ParseConfig(url)
	if err != nil || !strings.HasPrefix(url, "postgres://") && !strings.HasPrefix(url, "postgresql://") {
		// The parser's message may quote the password.
		return nil, errors.New("the database URL is not valid; it should look like postgres://user:password@host/name")
	}
	if config.ConnectTimeout == 0 {
		config.ConnectTimeout = postgresTimeout / 2
	}
	pool := stdlib.OpenDB(*config)
	pool.SetMaxOpenConns(postgresConnections)
	pool.SetMaxIdleConns(postgresConnections)
	return pool, nil
}

// unreachable keeps one line of the driver's account of every attempt it made.
func unreachable(err error) error {
	lines := strings.Split(err.Error(), "\n")
	return fmt.Errorf("cannot reach PostgreSQL: %s", strings.TrimSpace(lines[len(lines)-1]))
}

func openPostgres(ctx context.Context, url string) (*postgresDB, error) {
	pool, err := connectPostgres(url)
	if err != nil {
		return nil, err
	}
	db := &postgresDB{pool: pool, read: &Tx{conn: pool}}
	if err := db.migrate(ctx); err != nil {
		return nil, errors.Join(err, pool.Close())
	}
	if db.tables, err = listTables(ctx, db.read, postgresColumns); err != nil {
		return nil, errors.Join(err, pool.Close())
	}
	return db, nil
}

// migrate holds a lock meanwhile, so that instances can start together.
func (db *postgresDB) migrate(ctx context.Context) error {
	lock, err := db.pool.BeginTx(ctx, nil)
	if err != nil {
		return unreachable(err)
	}
	defer rollBack(lock)
	if _, err := lock.ExecContext(ctx, `SELECT pg_advisory_xact_lock($1)`, int64(migrationLock)); err != nil {
		return err
	}
	return migrate(ctx, db.pool, goose.DialectPostgres)
}

func (db *postgresDB) reader() *Tx { return db.read }

func (db *postgresDB) readRow(ctx context.Context, query string, args ...any) Row {
	ctx, cancel := context.WithTimeout(ctx, postgresTimeout)
	row := db.read.QueryRow(ctx, query, args...)
	row.scanned = cancel
	return row
}

func (db *postgresDB) transact(ctx context.Context, lone bool, change Write) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	// A change that has begun is seen through, so that its outcome is known.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), postgresTimeout)
	defer cancel()
	if lone {
		return change(ctx, db.read)
	}
	tx, err := db.pool.BeginTx(ctx, nil)
	if err != nil {
		return classify(err)
	}
	defer rollBack(tx)
	if err := change(ctx, &Tx{conn: tx}); err != nil {
		return err
	}
	return classify(tx.Commit())
}

// size adds up the stored values, because PostgreSQL's files do not shrink
// when rows are deleted. Large values are measured without being read.
func (db *postgresDB) size(ctx context.Context) (int64, error) {
	var total int64
	for _, table := range db.tables {
		sum := strconv.Itoa(rowOverhead)
		for _, column := range table.columns {
			sum += " + COALESCE(pg_column_size(" + quote(column) + "), 0)"
		}
		var size int64
		if err := db.read.QueryRow(ctx, "SELECT COALESCE(SUM("+sum+"), 0) FROM "+quote(table.name)).Scan(&size); err != nil {
			return 0, err
		}
		total += size
	}
	return total, nil
}

func (db *postgresDB) close() error { return db.pool.Close() }

// rollBack ends a transaction that was not committed. If that fails the
// connection is dropped, which ends it too.
func rollBack(tx *sql.Tx) { _ = tx.Rollback() }
