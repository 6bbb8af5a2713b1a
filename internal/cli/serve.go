package cli

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"
	"syscall"
	"time"

	"github.com/cellar-games/cellar/handlers"
	"github.com/cellar-games/cellar/handlers/guard"
	"github.com/cellar-games/cellar/internal/store"
	"github.com/cellar-games/cellar/internal/work"
)

type serveCommand struct {
	siteFlags
	storeFlags
	zoneFlags
	TrustedProxy  []string      `env:"CELLAR_TRUSTED_PROXY" placeholder:"ADDRESS" help:"Addresses or ranges of proxies whose forwarded headers are believed."`
	MetricsListen listenAddress `env:"CELLAR_METRICS_LISTEN" placeholder:"ADDRESS" help:"Serve Prometheus metrics on this address."`
	logFlags
	Limits limitFlags `embed:"" group:"Limits"`
}

// A stop has three stages, which together end within the ten seconds that
// container engines allow.
const (
	finishTime = 2 * time.Second // for requests to finish by themselves
	cancelTime = 4 * time.Second // for those cancelled then, and jobs, to store their work
	closeTime  = 2 * time.Second // for the database to close
)

const sweepInterval = 5 * time.Minute

func (s *serveCommand) Run(ctx context.Context, c *console) (err error) {
	if err := s.Limits.check(); err != nil {
		return err
	}
	proxies, err := guard.ParseProxies(s.TrustedProxy)
	if err != nil {
		return err
	}
	basePath, err := handlers.CleanBasePath(s.BasePath)
	if err != nil {
		return err
	}
	zone, err := s.zone()
	if err != nil {
		return err
	}
	config, err := s.config()
	if err != nil {
		return err
	}
	config.MaxBytes = int64(s.Limits.Storage)
	// The port comes first, so that a second copy never migrates under the first.
	listener, err := listen(s.Listen, "--listen")
	if err != nil {
		return err
	}
	defer listener.Close()
	db, err := store.Open(ctx, config)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, closeStore(db)) }()

	ctx, stop := context.WithCancel(ctx)
	defer stop()
	logger, pools := s.logger(c.err), s.Limits.pools()
	site, err := handlers.New(ctx, handlers.Config{Store: db, Work: pools, BasePath: basePath, Logger: logger, Zone: zone})
	if err != nil {
		return err
	}
	var metrics *guard.Metrics
	if s.MetricsListen != "" {
		metrics = guard.NewMetrics(pools, db.Bytes)
		if err := s.serveMetrics(ctx, metrics, logger); err != nil {
			return err
		}
	}
	server := guard.NewServer(site, guard.Config{
		Proxies: proxies, RateLimit: s.Limits.RateLimit, Connections: s.Limits.Connections,
		Timeout: s.Limits.ClientTimeout, Uploads: pools.Uploads, Logger: logger, Metrics: metrics,
	})
	tuneRuntime(s.Limits, pools) // last, since the pools and the site size themselves by the real cores
	go shrinkWhenIdle(ctx)
	go sweep(ctx, db, logger)

	storage := slog.String("data", config.DataDir)
	if config.URL != "" {
		storage = slog.String("database", "PostgreSQL") // its URL may hold a password
	}
	logger.Info("serving", "listen", listener.Addr().String(), storage, "version", buildVersion())
	fmt.Fprintf(c.out, "Cellar is at http://%s%s/\n", reachable(listener.Addr().String()), basePath)
	return serveUntilStopped(ctx, server, listener, pools, logger)
}

func listen(address listenAddress, flag string) (net.Listener, error) {
	if address == "" { // net.Listen would pick any port, on every interface
		return nil, fmt.Errorf("%s needs an address such as 127.0.0.1:8080", flag)
	}
	listener, err := net.Listen("tcp", string(address))
	const windowsAddressInUse = syscall.Errno(10048)
	switch {
	case err == nil:
		return listener, nil
	case errors.Is(err, syscall.EADDRINUSE), errors.Is(err, windowsAddressInUse):
		return nil, fmt.Errorf("%s is already in use; stop the program that has it, or choose another address with %s", address, flag)
	case errors.Is(err, os.ErrPermission):
		return nil, fmt.Errorf("this user may not listen on %s; choose a port above 1023 with %s", address, flag)
	case errors.Is(err, syscall.EADDRNOTAVAIL):
		return nil, fmt.Errorf("%s is not an address of this machine; choose another with %s", address, flag)
	}
	return nil, fmt.Errorf("cannot listen on %s: %w", address, err)
}

// reachable turns an address that means every interface into one to connect to.
func reachable(address string) string {
	host, port, err := net.SplitHostPort(address)
	if err == nil && (host == "" || net.ParseIP(host).IsUnspecified()) {
		return net.JoinHostPort("127.0.0.1", port)
	}
	return address
}

func (s *serveCommand) serveMetrics(ctx context.Context, metrics *guard.Metrics, logger *slog.Logger) error {
	listener, err := listen(s.MetricsListen, "--metrics-listen")
	if err != nil {
		return err
	}
	routes := http.NewServeMux()
	routes.Handle("GET /metrics", metrics)
	server := &http.Server{Handler: routes, ReadTimeout: s.Limits.ClientTimeout, WriteTimeout: s.Limits.ClientTimeout}
	context.AfterFunc(ctx, func() { _ = server.Close() }) // the process is ending
	go func() {
		if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			logger.Error("serving metrics failed", "error", err)
		}
	}()
	logger.Info("serving metrics", "listen", listener.Addr().String())
	return nil
}

func sweep(ctx context.Context, db *store.Store, logger *slog.Logger) {
	for ticks := time.Tick(sweepInterval); ; {
		deleted, err := db.Sweep(ctx, time.Now())
		switch {
		case err != nil && ctx.Err() == nil:
			logger.Error("sweep failed", "error", err)
		case deleted > 0:
			logger.Info("swept", "rows", deleted, "stored_bytes", db.Bytes())
		}
		select {
		case <-ticks:
		case <-ctx.Done():
			return
		}
	}
}

func serveUntilStopped(ctx context.Context, server *http.Server, listener net.Listener, pools *work.Pools, logger *slog.Logger) error {
	requests, cancelRequests := context.WithCancel(context.WithoutCancel(ctx))
	defer cancelRequests()
	server.BaseContext = func(net.Listener) context.Context { return requests }
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}

	logger.Info("stopping")
	defer time.AfterFunc(finishTime, cancelRequests).Stop()
	deadline, cancel := context.WithTimeout(context.Background(), finishTime+cancelTime)
	defer cancel()
	if server.Shutdown(deadline) != nil {
		logger.Warn("closing the connections that are still open")
		return server.Close()
	}
	for pools.Long.Running() > 0 && deadline.Err() == nil { // these outlive their requests
		time.Sleep(10 * time.Millisecond)
	}
	return nil
}

// closeStore does not wait for a database that has gone silent.
func closeStore(db *store.Store) error {
	closed := make(chan error, 1)
	go func() { closed <- db.Close() }()
	select {
	case err := <-closed:
		return err
	case <-time.After(closeTime):
		return errors.New("the database did not close in time; every change that was acknowledged is stored")
	}
}
