package cli

import (
	"strings"
	"testing"

	"github.com/cellar-games/cellar/handlers"
	"github.com/cellar-games/cellar/handlers/sitetest"
	"github.com/cellar-games/cellar/internal/store"
	"github.com/cellar-games/cellar/internal/store/storetest"
)

func TestHostListsAndRemovesRacesWhileServing(t *testing.T) {
	data := t.TempDir()
	t.Setenv("CELLAR_DATA", data)
	site := sitetest.Start(t, handlers.Config{
		Store: storetest.OpenConfig(t, store.Config{DataDir: data}), Now: sitetest.NewClock("2030-06-01T12:00:00Z").Now,
	})
	player := sitetest.NewVisitor(t, site)
	first := player.Submit("/races").Header.Get("Location")
	second := player.Submit("/races").Header.Get("Location")
	player.Must(first+"/start", "nickname", "Rude 名前")

	for _, step := range []struct {
		command, want string
		status        int
	}{
		{"list --time-zone Asia/Tokyo", strings.TrimPrefix(first, "/races/") + `  2030-06-01 21:00  1        "Rude 名前"`, 0},
		{"list --count 0", "count", 1},
		{"list --data " + t.TempDir(), "no database in", 1},
		{"remove aaaaaaaaaaaaaaaa", "no race", 1},
		{"remove %zz", "no race", 1},
		{"remove https://example.org/games" + first + "/watch?a=b", "is removed", 0},
		{"remove " + site + first, "no race", 1},
		{"remove " + strings.TrimPrefix(second, "/races/"), "is removed", 0},
		{"list", "There are no races", 0},
	} {
		var output strings.Builder
		if status := Run(strings.Fields("races "+step.command), nil, &output, &output); status != step.status || !strings.Contains(output.String(), step.want) {
			t.Errorf("races %s: status %d: %s", step.command, status, output.String())
		}
	}
	if page := player.Get(first); !strings.Contains(page.Text, "no such race") {
		t.Errorf("the race's page has status %d", page.Status)
	}
}
