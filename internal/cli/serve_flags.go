package cli

import (
	"fmt"
	"io"
	"log/slog"
	"time"
	_ "time/tzdata" // containers and Windows have no zone files
)

// siteFlags say where the site is.
type siteFlags struct {
	Listen   listenAddress `env:"CELLAR_LISTEN" default:"127.0.0.1:8080" help:"Address to listen on; :8080 lets other machines in."`
	BasePath string        `env:"CELLAR_BASE_PATH" placeholder:"/PATH" help:"Path under which the site is served."`
}

// zoneFlags say when the day changes.
type zoneFlags struct {
	TimeZone string `env:"CELLAR_TIME_ZONE" default:"UTC" placeholder:"ZONE" help:"Where the daily board changes at midnight, such as Europe/London (default: UTC)."`
}

func (f zoneFlags) zone() (*time.Location, error) {
	zone, err := time.LoadLocation(f.TimeZone)
	if err != nil {
		return nil, fmt.Errorf("there is no time zone %q; give --time-zone a name such as Europe/London or America/New_York", f.TimeZone)
	}
	return zone, nil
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
