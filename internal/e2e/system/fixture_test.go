//go:build linux

package system_test

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/cellar-games/cellar/handlers/sitetest"
	"github.com/cellar-games/cellar/internal/e2e/rig"
	"github.com/cellar-games/cellar/internal/store"
	"github.com/cellar-games/cellar/internal/store/storetest"
)

// Each folder of testdata/releases is a database that a release wrote, its player's
// download, and what they saw there. None is ever changed. A release that stores
// something new adds a folder; see [TestMakeFixture].
const releases = "testdata/releases"

type fixture struct {
	CookieName string            `json:"cookie_name"` // absent for schema 3, where it is "cellar"
	Cookie     string            `json:"cookie"`
	Day        string            `json:"day"`
	Replay     string            `json:"replay"`
	Share      string            `json:"share"`
	DeviceLink string            `json:"device_link"`
	Seen       map[string]string `json:"seen"`

	// These are absent for schema 3.
	Race       string `json:"race"`        // the player is in the middle of it, and a rival has won
	FileReplay string `json:"file_replay"` // a game from a replay file
}

const downloadFile = "download.json"

func readFixture(t *testing.T, name string) (f fixture, dir string) {
	t.Helper()
	dir = filepath.Join(releases, name)
	text, err := os.ReadFile(filepath.Join(dir, "player.json"))
	if err := errors.Join(err, json.Unmarshal(text, &f)); err != nil {
		t.Fatal(err)
	}
	return f, dir
}

// checkDownloadLoads loads a player's file into an empty server, and downloads it again.
func checkDownloadLoads(t *testing.T, file string) {
	text, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	v := sitetest.NewVisitor(t, rig.Start(t).URL)
	if reply := v.Upload("/records/import", string(text)); reply.Status != http.StatusSeeOther {
		t.Fatalf("loading: status %d: %s", reply.Status, reply.Text)
	}
	var want, got map[string]any
	if err := errors.Join(json.Unmarshal(text, &want), json.Unmarshal([]byte(v.Get("/records/export").Text), &got)); err != nil {
		t.Fatal(err)
	}
	for _, field := range []string{"nickname", "preferences", "games", "patterns", "progress", "mistakes"} {
		if !reflect.DeepEqual(got[field], want[field]) {
			t.Errorf("%s:\n%v\nwant:\n%v", field, got[field], want[field])
		}
	}
}

func TestEveryReleasesDatabaseOpensWhole(t *testing.T) {
	t.Parallel()
	folders, err := os.ReadDir(releases)
	if err != nil || len(folders) == 0 {
		t.Fatalf("no fixtures: %v", err)
	}
	for _, folder := range folders {
		t.Run(folder.Name(), func(t *testing.T) {
			f, dir := readFixture(t, folder.Name())
			t.Run("download", func(t *testing.T) { checkDownloadLoads(t, filepath.Join(dir, downloadFile)) })
			storetest.EachConfig(t, func(t *testing.T, config store.Config) {
				data := t.TempDir()
				if err := os.CopyFS(data, os.DirFS(dir)); err != nil {
					t.Fatal(err)
				}
				if config.URL != "" { // there and back, and there again
					first, backup := storetest.PostgresURL(t), filepath.Join(t.TempDir(), "backup")
					cellar(t, nil, "copy", "--data", data, "--database", first)
					cellar(t, nil, "backup", backup, "--database", first)
					cellar(t, nil, "restore", backup, "--database", config.URL)
				}
				where := []string{"--data", data, "--database", config.URL}
				seen := f.visitAll(t, rig.Start(t, where...).URL, where...)
				for name, want := range f.Seen {
					if seen[name] != want {
						t.Errorf("%s:\n%s\nwant:\n%s", name, seen[name], want)
					}
				}
			})
		})
	}
}

const (
	nickname  = "Zoë 地雷"
	savedName = "Soup «kept»"
	rivalName = "Rival Å"
)

// player returns a browser that holds the fixture's cookie.
func (f fixture) player(t *testing.T, site string) *sitetest.Visitor {
	v := sitetest.NewVisitor(t, site)
	address, _ := url.Parse(site) // the server printed it
	v.Client.Jar.SetCookies(address, []*http.Cookie{{Name: cmp.Or(f.CookieName, "cellar"), Value: f.Cookie, Path: "/"}})
	return v
}

// visitAll opens everything that the player has. It reads exports rather than
// markup, which later releases are free to change.
func (f fixture) visitAll(t *testing.T, site string, where ...string) map[string]string {
	v, guest, seen := f.player(t, site), sitetest.NewVisitor(t, site), map[string]string{}
	get := func(v *sitetest.Visitor, path string) sitetest.Reply {
		reply := v.Get(path)
		if reply.Status != http.StatusOK {
			t.Errorf("%s: status %d", path, reply.Status)
		}
		return reply
	}
	shows := func(v *sitetest.Visitor, path, text string) {
		if !strings.Contains(get(v, path).Text, text) {
			t.Errorf("%s does not show %s", path, text)
		}
	}
	shows(v, "/settings", `data-theme="dark"`)
	shows(v, "/life/library", savedName)
	if leaders := cellar(t, nil, append([]string{"daily", "list", f.Day}, where...)...); !strings.Contains(string(leaders), nickname) {
		t.Errorf("the leaderboard lacks the player:\n%s", leaders)
	}
	get(v, "/records")
	get(guest, f.Replay)

	var data struct {
		Games []struct {
			Won          bool `json:"won"`
			Milliseconds int  `json:"milliseconds"`
			ThreeBV      int  `json:"three_bv"`
		}
	}
	if err := json.Unmarshal([]byte(get(v, "/records/export?format=json").Text), &data); err != nil {
		t.Error(err)
	}
	seen["finished games"] = fmt.Sprintf("%+v", data.Games)

	if f.Race != "" {
		shows(v, "/mines", "data-paused")
		v.Must("/mines/resume")
		shows(v, f.Race, rivalName)
		seen["race"] = get(v, f.Race+"/export").Text
		seen["replay file"] = get(guest, f.FileReplay+"/export?format=rawvf").Text
		seen["puzzle"] = get(v, "/train/export").Text
		_, seen["progress"], _ = strings.Cut(get(v, "/records/export").Text, `"progress":`)
		seen["progress"], _, _ = strings.Cut(seen["progress"], "]")
	}

	seen["board"] = get(v, "/mines/export?format=mine").Text
	v.Must("/mines/undo")
	seen["board after undo"] = get(v, "/mines/export?format=mine").Text

	universe := func(v *sitetest.Visitor) string { return get(v, "/life/export?format=rle").Text }
	seen["universe"] = universe(v)
	v.Must("/life/undo")
	seen["universe after undo"] = universe(v)
	guest.Must("/life/step", "game", get(guest, f.Share).Find(`input[name="game"]`).AttrOr("value", ""))
	seen["shared universe, a step on"] = universe(guest)

	device := sitetest.NewVisitor(t, site)
	device.Submit(f.DeviceLink)
	seen["board on a linked device"] = get(device, "/mines/export?format=mine").Text
	return seen
}
