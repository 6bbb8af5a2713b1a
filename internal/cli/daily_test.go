package cli

import (
	"strings"
	"testing"

	"github.com/cellar-games/cellar/handlers"
	"github.com/cellar-games/cellar/handlers/sitetest"
	"github.com/cellar-games/cellar/internal/store"
	"github.com/cellar-games/cellar/internal/store/storetest"
)

func TestHostRemovesADailyEntryWhileServing(t *testing.T) {
	data := t.TempDir()
	site := sitetest.Start(t, handlers.Config{
		Store: storetest.OpenConfig(t, store.Config{DataDir: data}), Now: sitetest.NewClock("2030-06-01T12:00:00Z").Now,
	})
	player := sitetest.NewVisitor(t, site)
	player.Must("/daily/new")
	replay := player.Win("/daily").Find("#review").AttrOr("href", "")
	player.Must("/daily/nickname", "nickname", "Rude 名前")

	for _, step := range []struct {
		command, want string
		status        int
	}{
		{"list 2030-06-01", strings.TrimPrefix(replay, "/replays/") + `  0.000    "Rude 名前"`, 0},
		{"list 1/6/2030", "must be a date", 1},
		{"list --time-zone Mars", `no time zone "Mars"`, 1},
		{"list --data " + t.TempDir(), "no database in", 1},
		{"remove aaaaaaaaaaaaaaaa", "no daily entry", 1},
		{"remove --all " + site + replay + "?move=3", "removed: 1", 0},
		{"remove " + site + replay, "no daily entry", 1},
		{"list 2030-06-01", "is empty", 0},
	} {
		t.Setenv("CELLAR_DATA", data)
		var output strings.Builder
		if status := Run(strings.Fields("daily "+step.command), nil, &output, &output); status != step.status || !strings.Contains(output.String(), step.want) {
			t.Errorf("daily %s: status %d: %s", step.command, status, output.String())
		}
	}
	if strings.Contains(player.Get("/daily").Find("#leaders").Text(), "Rude") {
		t.Error("the entry is still on the leaderboard")
	}
}
