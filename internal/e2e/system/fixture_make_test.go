//go:build linux

package system_test

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/games/mines/notation"
	"github.com/cellar-games/cellar/games/mines/solver"
	"github.com/cellar-games/cellar/handlers/sitetest"
	"github.com/cellar-games/cellar/internal/e2e/rig"
	"github.com/cellar-games/cellar/internal/store"
	"github.com/cellar-games/cellar/internal/store/storetest"
)

var newFixture = flag.String("fixture", "", "write a database fixture under this name")

// TestMakeFixture adds a folder to testdata/releases:
//
//	go test ./internal/e2e/system -run MakeFixture -fixture NAME
func TestMakeFixture(t *testing.T) {
	t.Parallel()
	if *newFixture == "" {
		t.Skip("name the new fixture with -fixture")
	}
	server := rig.Start(t)
	f := playEverything(t, sitetest.NewVisitor(t, server.URL))
	err := storetest.OpenConfig(t, store.Config{DataDir: server.Data}).Apply(t.Context(), func(ctx context.Context, tx *store.Tx) error {
		never := time.Now().AddDate(100, 0, 0).Unix()
		_, sessions := tx.Exec(ctx, `UPDATE sessions SET expires = $1`, never)
		_, links := tx.Exec(ctx, `UPDATE device_links SET expires = $1`, never)
		_, races := tx.Exec(ctx, `UPDATE races SET made = $1, closes = $1`, 1000*never)
		return errors.Join(sessions, links, races)
	})
	dir := filepath.Join(releases, *newFixture)
	if err := errors.Join(err, os.MkdirAll(dir, 0o755)); err != nil {
		t.Fatal(err)
	}
	cellar(t, nil, "backup", filepath.Join(dir, store.FileName), "--data", server.Data)
	download := f.player(t, server.URL).Get("/records/export").Text
	if err := os.WriteFile(filepath.Join(dir, downloadFile), []byte(download), 0o644); err != nil {
		t.Fatal(err)
	}
	f.Seen = f.visitAll(t, server.URL, "--data", server.Data)
	text, err := json.MarshalIndent(f, "", "  ")
	if err := errors.Join(err, os.WriteFile(filepath.Join(dir, "player.json"), append(text, '\n'), 0o644)); err != nil {
		t.Fatal(err)
	}
}

// twoClicks is a replay file with a move of the mouse.
const twoClicks = `Width: 3
Height: 2
Mines: 1
Board:
*00
000
Events:
0.000 lc 3 1 (40 8)
0.000 lr 3 1 (40 8)
0.700 mv 2 2 (22 19)
1.500 lc 1 2 (8 24)
1.500 lr 1 2 (8 24)
`

// swapRule is a rule file of three states.
const swapRule = `@RULE Swap
@TABLE
n_states:3
neighborhood:Moore
symmetries:permute
var a={0,1,2}
var b={0,1,2}
var c={0,1,2}
var d={0,1,2}
var e={0,1,2}
var f={0,1,2}
var g={0,1,2}
var h={0,1,2}
1,a,b,c,d,e,f,g,h,2
2,a,b,c,d,e,f,g,h,1
`

func redirectOf(reply sitetest.Reply) string {
	path, _, _ := strings.Cut(reply.Header.Get("Location"), "?")
	return path
}

// playRace leaves the player in the middle of a race that a rival has won.
func playRace(t *testing.T, v *sitetest.Visitor) string {
	race := redirectOf(v.Submit("/races", "level", "intermediate"))
	rival := sitetest.NewVisitor(t, v.Site)
	rival.Must(race+"/start", "nickname", rivalName)
	rival.Win(race)
	v.Must(race + "/start")
	solve(t, v, race, 3)
	return race
}

// playEverything leaves a row in every table.
func playEverything(t *testing.T, v *sitetest.Visitor) (f fixture) {
	v.Must("/settings", "theme", "dark", "flag_by_number", "on")
	f.Day = time.Now().UTC().Format(time.DateOnly)
	v.Must("/daily/new")
	solve(t, v, "/daily", 1000)
	v.Submit("/daily/nickname", "nickname", nickname)

	f.Race = playRace(t, v)
	f.FileReplay = redirectOf(v.Upload("/records/replays", twoClicks))

	// A game that flags around a number, is paused, and is lost by a mistake, which is then answered as a puzzle.
	v.Must("/mines/import", "board", "5x2x3\nMHMHH\nHHHHM")
	v.Must("/mines/move", "cell", "0,1", "then", "open:1,1 open:1,0 open:2,1 open:3,0 open:3,1")
	v.Must("/mines/move", "cell", "0,1", "action", "flag")
	v.Must("/mines/pause")
	v.Must("/mines/resume")
	lost := v.Must("/mines/move", "cell", "2,0").Find("#review").AttrOr("href", "")
	v.Must("/train/next", "topic", "mistakes", "replay", strings.TrimPrefix(lost, "/replays/"))
	v.Must("/train/answer")
	v.Must("/train/next", "topic", "1-2")
	v.Must("/train/answer")
	v.Must("/train/next")

	for _, moves := range []int{1000, 3, 12} { // one won, one abandoned, one under way
		v.Must("/mines/new", "level", "intermediate", "mode", "no-guess")
		v.Must("/mines/move", "cell", "3,3")
		solve(t, v, "/mines", moves)
	}
	f.Replay = v.Get("/records").Find(`a[href^="/replays/"]`).AttrOr("href", "")

	v.Must("/mines/pause")

	v.Must("/life/import", "pattern", string(soup(64, "B36/S23")))
	v.Must("/life/save", "name", savedName)
	v.Must("/life/step", "by", "7")
	f.Share = v.Submit("/life/share", "name", "Shared soup").Header.Get("Location")
	v.Must("/life/import", "pattern", swapRule)
	v.Must("/life/toggle", "cell", "-99,99", "state", "2")
	v.Must("/life/save", "name", "Three states")
	v.Must("/life/toggle", "cell", "99,99")

	reply := v.Submit("/move")
	cookie, err := http.ParseSetCookie(reply.Header.Get("Set-Cookie"))
	if err != nil {
		t.Fatal(err)
	}
	f.CookieName, f.Cookie, f.DeviceLink = cookie.Name, cookie.Value, reply.Header.Get("Location")
	return f
}

// solve plays so many proven moves, flags first, or fewer if that wins.
func solve(t *testing.T, v *sitetest.Visitor, table string, moves int) {
	for range moves {
		view, err := notation.ReadPosition(strings.NewReader(v.Get(table + "/export?format=mine").Text))
		if err != nil {
			t.Fatal(err)
		}
		analysis, err := solver.Analyse(t.Context(), view, solver.DefaultBudget)
		if err != nil {
			t.Fatal(err)
		}
		if len(analysis.Safe()) == 0 {
			return
		}
		for _, mine := range analysis.Mines() {
			if view.At(mine) == mines.Covered {
				v.Must(table+"/move", "cell", mine.String(), "action", "flag")
				break
			}
		}
		v.Must(table+"/move", "cell", analysis.Safe()[0].String())
	}
}
