//go:build linux

package storetest

import (
	"fmt"
	"net/url"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/cellar-games/cellar/internal/testenv"
)

// PgBouncerURL returns the URL of a new, empty database behind a PgBouncer in
// transaction mode, which shares two connections to it among all its clients.
func PgBouncerURL(t testing.TB) string {
	t.Helper()
	program := testenv.Server(t, "pgbouncer", "/usr/sbin/pgbouncer")
	database, err := pgx.ParseConfig(PostgresURL(t))
	if err != nil {
		t.Fatal(err)
	}
	port := testenv.FreePort(t)
	dir := serverFolder(t, map[string]string{
		"users": fmt.Sprintf("%q %q\n", database.User, database.Password),
		"pgbouncer.ini": fmt.Sprintf(`[databases]
cellar = host=%s port=%d dbname=%s
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = %s
unix_socket_dir =
auth_type = plain
auth_file = users
pool_mode = transaction
default_pool_size = 2
server_round_robin = 1
log_connections = 0
log_disconnections = 0
`, database.Host, database.Port, database.Database, port),
	})
	address := "postgres://" + url.UserPassword(database.User, database.Password).String() + "@127.0.0.1:" + port + "/cellar?sslmode=disable"
	server := unprivileged(dir, program, "pgbouncer.ini")
	startServer(t, address, server)
	t.Cleanup(func() { _ = server.Process.Kill() }) // on SIGINT it would wait for open transactions
	return address
}
