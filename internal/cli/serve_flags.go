package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"time"

	"github.com/alecthomas/kong"

	"github.com/cellar-games/cellar/internal/store"
	"github.com/cellar-games/cellar/internal/work"
)

// dropEmptyVariables lets CELLAR_MEMORY= mean the default, as it does to the
// writer of a compose file.
func dropEmptyVariables() {
	for _, variable := range os.Environ() {
		if name, value, _ := strings.Cut(variable, "="); value == "" && strings.HasPrefix(name, "CELLAR_") {
			_ = os.Unsetenv(name) // otherwise the flag reports it
		}
	}
}

// siteFlags say where the site is.
type siteFlags struct {
	Listen   listenAddress `env:"CELLAR_LISTEN" default:"127.0.0.1:8080" help:"Address to listen on; :8080 lets other machines in."`
	BasePath string        `env:"CELLAR_BASE_PATH" placeholder:"/PATH" help:"Path under which the site is served."`
}

// A listenAddress is HOST:PORT. A bare port is on loopback.
type listenAddress string

func (a *listenAddress) UnmarshalText(text []byte) error {
	*a = listenAddress(text)
	host, port, err := net.SplitHostPort(string(text))
	if err != nil {
		host, port = "127.0.0.1", string(text)
	}
	if len(text) == 0 {
		return nil
	}
	if _, err := strconv.ParseUint(port, 10, 16); err != nil {
		return fmt.Errorf("%q is not an address such as 127.0.0.1:8080", text)
	}
	*a = listenAddress(net.JoinHostPort(host, port))
	return nil
}

// dataFlags say where an SQLite installation is.
type dataFlags struct {
	Data string `env:"CELLAR_DATA" placeholder:"DIR" help:"Folder of the SQLite database (default: cellar in the user's data directory)."`
}

func (f dataFlags) dir() (string, error) {
	if f.Data != "" {
		return f.Data, nil
	}
	base, err := userDataDir()
	if err != nil {
		return "", fmt.Errorf("name a data folder with --data, since %w", err)
	}
	return filepath.Join(base, "cellar"), nil
}

func userDataDir() (string, error) {
	switch runtime.GOOS {
	case "windows":
		return os.UserCacheDir() // %LocalAppData%, which does not roam
	case "darwin":
		return os.UserConfigDir() // Application Support
	}
	if dir := os.Getenv("XDG_DATA_HOME"); filepath.IsAbs(dir) {
		return dir, nil
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, ".local", "share"), err
}

// storeFlags say where the data is.
type storeFlags struct {
	dataFlags
	Database string `env:"CELLAR_DATABASE" placeholder:"URL" help:"A postgres:// URL, in place of SQLite."`
}

func (f storeFlags) config() (store.Config, error) {
	if f.Database != "" {
		return store.Config{URL: f.Database}, nil
	}
	dir, err := f.dir()
	return store.Config{DataDir: dir}, err
}

type logFlags struct {
	LogLevel  string `env:"CELLAR_LOG_LEVEL" default:"info" enum:"debug,info,warn,error" help:"One of ${enum}; debug logs every request."`
	LogFormat string `env:"CELLAR_LOG_FORMAT" default:"text" enum:"text,json" help:"One of ${enum}."`
}

func (f logFlags) logger(w io.Writer) *slog.Logger {
	levels := map[string]slog.Level{"debug": slog.LevelDebug, "info": slog.LevelInfo, "warn": slog.LevelWarn, "error": slog.LevelError}
	options := &slog.HandlerOptions{Level: levels[f.LogLevel]}
	if f.LogFormat == "json" {
		return slog.New(slog.NewJSONHandler(w, options))
	}
	return slog.New(slog.NewTextHandler(w, options))
}

// limitFlags' defaults suit a machine with 512 MB; docs/hosting.md gives their reasons.
type limitFlags struct {
	RateLimit     float64       `env:"CELLAR_RATE_LIMIT" default:"1000" help:"Requests a second from one client; 0 turns the limit off."`
	Memory        byteSize      `env:"CELLAR_MEMORY" default:"${memory}" help:"Memory ceiling; half of it is for Life and heavy jobs."`
	Storage       byteSize      `env:"CELLAR_STORAGE" default:"4GiB" help:"Cap on stored bytes; 0 turns it off."`
	Connections   int           `env:"CELLAR_CONNECTIONS" default:"2048" help:"Connections open at once."`
	ClientTimeout time.Duration `env:"CELLAR_CLIENT_TIMEOUT" default:"20s" help:"How long a client may stall."`
	Uploads       int           `env:"CELLAR_UPLOADS" default:"${uploads}" help:"Uploads being received at once."`
	Streams       int           `env:"CELLAR_STREAMS" default:"${streams}" help:"Life universes playing at once."`
	ShortJobs     int           `env:"CELLAR_SHORT_JOBS" default:"${short_jobs}" help:"Hints, no-guess boards and imports running at once."`
	ShortJobTime  time.Duration `env:"CELLAR_SHORT_JOB_TIME" default:"${short_time}" help:"Time limit for each of those."`
	LongJobs      int           `env:"CELLAR_LONG_JOBS" default:"${long_jobs}" help:"Life jumps and searches running at once."`
	LongJobTime   time.Duration `env:"CELLAR_LONG_JOB_TIME" default:"${long_time}" help:"Time limit for each of those."`
}

// limitDefaults gives the flags the defaults that the pools' own tests use.
func limitDefaults() kong.Vars {
	limits := work.DefaultLimits()
	return kong.Vars{
		"memory":  fmt.Sprintf("%dMiB", 2*limits.Memory>>20),
		"uploads": strconv.Itoa(limits.Uploads), "streams": strconv.Itoa(limits.Streams),
		"short_jobs": strconv.Itoa(limits.ShortJobs), "short_time": limits.ShortTime.String(),
		"long_jobs": strconv.Itoa(limits.LongJobs), "long_time": limits.LongTime.String(),
	}
}

// leastMemory is what the program and a small Life pattern need together.
const leastMemory = 128 << 20

// leastStorage catches a size given without its unit.
const leastStorage = 1 << 20

func (f limitFlags) check() error {
	if !(f.RateLimit >= 0 && f.RateLimit <= 1e9) { // NaN too
		return errors.New("--rate-limit must be a number of requests a second, or 0 for no limit")
	}
	if f.Memory < leastMemory {
		return fmt.Errorf("--memory must be at least %dMiB", leastMemory>>20)
	}
	if f.Storage != 0 && f.Storage < leastStorage {
		return fmt.Errorf("--storage must be at least %dMiB, or 0 for no cap", leastStorage>>20)
	}
	return cmp.Or(
		positive("connections", f.Connections), positive("client-timeout", f.ClientTimeout),
		positive("uploads", f.Uploads), positive("streams", f.Streams),
		positive("short-jobs", f.ShortJobs), positive("short-job-time", f.ShortJobTime),
		positive("long-jobs", f.LongJobs), positive("long-job-time", f.LongJobTime),
	)
}

func positive[T int | time.Duration](flag string, value T) error {
	if value <= 0 {
		return fmt.Errorf("--%s must be more than 0", flag)
	}
	return nil
}

// pools gives jobs half the memory. The rest is for the program, connections
// and garbage not yet collected.
func (f limitFlags) pools() *work.Pools {
	return work.New(work.Limits{
		Memory: int64(f.Memory) / 2, Streams: f.Streams, Uploads: f.Uploads,
		ShortJobs: f.ShortJobs, ShortTime: f.ShortJobTime, LongJobs: f.LongJobs, LongTime: f.LongJobTime,
	})
}
