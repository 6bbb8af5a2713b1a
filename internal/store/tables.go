package store

import (
	"context"
	"strings"
)

// A table is found by asking the database, so that code which handles every
// table needs no list to keep up to date.
type table struct {
	name    string
	columns []string
}

// These list each table's columns, the tables in the order of their creation,
// which puts a table before those that refer to it.
const (
	sqliteColumns = `SELECT t.name, c.name FROM sqlite_schema t, pragma_table_info(t.name) c
		WHERE t.type = 'table' AND t.name NOT LIKE 'sqlite%' ORDER BY t.rowid, c.cid`
	postgresColumns = `SELECT t.relname, c.attname FROM pg_class t JOIN pg_attribute c ON c.attrelid = t.oid
		WHERE t.relkind = 'r' AND t.relnamespace = current_schema()::regnamespace
		AND has_table_privilege(t.oid, 'SELECT') AND c.attnum > 0 AND NOT c.attisdropped ORDER BY t.oid, c.attnum`
)

// listTables leaves out the tables that are about the database itself.
func listTables(ctx context.Context, tx *Tx, columnsQuery string) ([]table, error) {
	rows, err := tx.query(ctx, columnsQuery)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var tables []table
	for rows.Next() {
		var name, column string
		if err := rows.Scan(&name, &column); err != nil {
			return nil, err
		}
		if name == versionTable || name == "health" {
			continue
		}
		if len(tables) == 0 || tables[len(tables)-1].name != name {
			tables = append(tables, table{name: name})
		}
		last := &tables[len(tables)-1]
		last.columns = append(last.columns, column)
	}
	return tables, rows.Err()
}

func (t table) columnList() string {
	quoted := make([]string, len(t.columns))
	for i, column := range t.columns {
		quoted[i] = quote(column)
	}
	return strings.Join(quoted, ", ")
}

func quote(name string) string { return `"` + strings.ReplaceAll(name, `"`, `""`) + `"` }
