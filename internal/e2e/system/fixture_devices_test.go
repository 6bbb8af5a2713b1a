//go:build linux

package system_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/cellar-games/cellar/handlers"
	"github.com/cellar-games/cellar/handlers/sitetest"
	"github.com/cellar-games/cellar/internal/store"
	"github.com/cellar-games/cellar/internal/store/storetest"
)

// In schema 3, linked browsers hold the same token.
func TestBrowsersLinkedInSchema3KeepWorking(t *testing.T) {
	t.Parallel()
	f, dir := readFixture(t, "schema-3")
	storetest.EachConfig(t, func(t *testing.T, config store.Config) {
		backup := t.TempDir()
		if err := os.CopyFS(backup, os.DirFS(dir)); err != nil {
			t.Fatal(err)
		}
		if err := store.Restore(t.Context(), filepath.Join(backup, store.FileName), config); err != nil {
			t.Fatal(err)
		}
		site := sitetest.Start(t, handlers.Config{Store: storetest.OpenConfig(t, config)})
		laptop, phone, third := f.player(t, site), f.player(t, site), sitetest.NewVisitor(t, site)
		hasGames := func(v *sitetest.Visitor) bool {
			return v.Get("/mines/export?format=mine").Text == f.Seen["board"] &&
				v.Get("/life/export?format=rle").Text == f.Seen["universe"] &&
				v.Get("/records/data").Find("#holdings b").Text() == "3 finished games and 2 Life patterns"
		}

		third.Must("/settings", "theme", "light")
		phone.Submit(third.Submit("/move").Header.Get("Location"))
		if !hasGames(laptop) || !hasGames(phone) || !hasGames(third) {
			t.Fatalf("who has the games: laptop %t, phone %t, third computer %t", hasGames(laptop), hasGames(phone), hasGames(third))
		}

		for range 2 {
			laptop.Submit("/records/devices/separate")
		}
		list := laptop.Get("/records/data").Find("#devices li")
		shared := list.Has(".shared").Find("[name=device]")
		if list.Length() != 3 || shared.Length() != 1 || !hasGames(phone) {
			t.Fatalf("after separating the laptop, the list is: %s", list.Text())
		}
		laptop.Submit("/records/devices/sign-out", "device", shared.AttrOr("value", ""))
		if !hasGames(laptop) || hasGames(phone) {
			t.Errorf("who has the games: laptop %t, signed-out phone %t", hasGames(laptop), hasGames(phone))
		}
	})
}
