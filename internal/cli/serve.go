package cli

import (
	"context"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"time"

	"github.com/cellar-games/cellar/handlers"
	"github.com/cellar-games/cellar/internal/store"
	"github.com/cellar-games/cellar/internal/work"
)

type serveCommand struct {
	Listen    string  `env:"CELLAR_LISTEN" default:"127.0.0.1:8080" help:"Address to listen on."`
	Data      string  `env:"CELLAR_DATA" help:"Folder for the SQLite database."`
	Database  string  `env:"CELLAR_DATABASE" help:"A postgres:// URL, in place of SQLite."`
	BasePath  string  `env:"CELLAR_BASE_PATH" help:"Path under which the site is served."`
	RateLimit float64 `env:"CELLAR_RATE_LIMIT" help:"Requests a second from one client; 0 turns the limit off."`
}

func (s *serveCommand) Run(ctx context.Context, c *console) error {
	db, err := store.Open(ctx, store.Config{DataDir: s.Data, URL: s.Database})
	if err != nil {
		return err
	}
	defer db.Close()
	site, err := handlers.New(ctx, handlers.Config{
		Store: db, Work: work.New(work.DefaultLimits()), BasePath: s.BasePath,
		Logger: slog.New(slog.NewTextHandler(c.err, nil)),
	})
	if err != nil {
		return err
	}
	listener, err := net.Listen("tcp", s.Listen)
	if err != nil {
		return err
	}
	fmt.Fprintf(c.out, "Cellar is at http://%s%s/\n", listener.Addr(), s.BasePath)
	server := &http.Server{
		Handler: site, ReadHeaderTimeout: 10 * time.Second,
		BaseContext: func(net.Listener) context.Context { return ctx },
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
		return server.Shutdown(context.Background())
	}
}
