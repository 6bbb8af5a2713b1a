package records_test

import (
	"context"
	"encoding/json"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/cellar-games/cellar/handlers/records"
	"github.com/cellar-games/cellar/handlers/session"
	"github.com/cellar-games/cellar/handlers/sitetest"
	"github.com/cellar-games/cellar/handlers/web"
	"github.com/cellar-games/cellar/internal/playerdata"
	"github.com/cellar-games/cellar/internal/store"
	"github.com/cellar-games/cellar/internal/store/storetest"
	"github.com/cellar-games/cellar/internal/work"
)

// A shelfBusyOnce packs each pattern as a megabyte of text, but is busy at one call.
type shelfBusyOnce struct {
	records.Shelf
	calls, busyAt int
}

func (s *shelfBusyOnce) PackPattern(context.Context, store.LifePattern) (playerdata.Pattern, error) {
	s.calls++
	if s.calls == s.busyAt {
		return playerdata.Pattern{}, work.ErrBusy
	}
	return playerdata.Pattern{Text: strings.Repeat("o", 1<<20)}, nil
}

// downloadFrom downloads two patterns from an instance that has this shelf.
func downloadFrom(t *testing.T, db *store.Store, shelf records.Shelf) sitetest.Reply {
	t.Helper()
	p := newSite(t, db)()
	p.Must("/life/save", "name", "One")
	p.Must("/life/save", "name", "Two")

	site := &web.Site{
		Sessions: session.NewManager(db, ""), Store: db, Work: work.New(sitetest.Limits()),
		Logger: slog.New(slog.DiscardHandler), Now: time.Now, Zone: time.UTC,
	}
	router := echo.New()
	router.HTTPErrorHandler = site.HandleError
	records.Register(router.Group(""), site, shelf)
	server := httptest.NewServer(router)
	defer server.Close()
	return p.At(server.URL).Do(http.MethodGet, "/records/export", nil)
}

func TestABusyServerRefusesADownloadInWords(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, db *store.Store) {
		reply := downloadFrom(t, db, &shelfBusyOnce{busyAt: 1})
		if reply.Status != http.StatusServiceUnavailable || !strings.Contains(reply.Text, "busy") || reply.Header.Get("Content-Disposition") != "" {
			t.Errorf("status %d, %v: %.300s", reply.Status, reply.Header, reply.Text)
		}
	})
}

func TestADownloadThatHasBegunWaitsForABusyServer(t *testing.T) {
	t.Parallel()
	reply := downloadFrom(t, storetest.Open(t), &shelfBusyOnce{busyAt: 2})
	var file struct{ Patterns []playerdata.Pattern }
	if err := json.Unmarshal([]byte(reply.Text), &file); err != nil || len(file.Patterns) != 2 {
		t.Errorf("the download has %d patterns: %v", len(file.Patterns), err)
	}
}
