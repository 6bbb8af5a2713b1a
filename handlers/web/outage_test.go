package web

import (
	"fmt"
	"log/slog"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/cellar-games/cellar/internal/store"
)

func TestAnOutageIsLoggedOnceAMinute(t *testing.T) {
	var log strings.Builder
	now := time.Unix(0, 0)
	site := &Site{Logger: slog.New(slog.NewTextHandler(&log, nil)), Now: func() time.Time { return now }}
	for range 61 {
		if status, _ := site.Explain(fmt.Errorf("%w: disk full", store.ErrUnavailable)); status != http.StatusServiceUnavailable {
			t.Fatalf("status %d", status)
		}
		now = now.Add(time.Second)
	}
	lines := strings.Split(strings.TrimSpace(log.String()), "\n")
	if len(lines) != 2 || !strings.Contains(lines[0], "disk full") || !strings.HasSuffix(lines[1], "=60") {
		t.Errorf("want the cause at once, and a count a minute later; got:\n%s", &log)
	}
}
