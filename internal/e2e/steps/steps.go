// Package steps holds the steps that several packages of browser tests share.
//
// Those tests are in five packages, so that none comes near the ten minutes that
// go test allows to one: minesweeper, records, life and site use Chromium alone,
// and everybrowser uses each engine.
package steps

import (
	"flag"
	"fmt"
	"runtime"
	"strconv"
	"testing"
	"time"

	"github.com/cellar-games/cellar/internal/e2e/browser"
	"github.com/cellar-games/cellar/internal/e2e/rig"
)

// RunTests is the TestMain of a package of browser tests.
func RunTests(m *testing.M) {
	// Many of these tests spend their time waiting on a slow or broken line.
	// A -parallel on the command line is read later, and wins.
	if err := flag.Set("test.parallel", strconv.Itoa(runtime.GOMAXPROCS(0)+1)); err != nil {
		panic(err)
	}
	defer rig.RemoveBinary()
	defer browser.Close()
	m.Run()
}

// Visit starts a server and opens a page of it. The site has a base path, so
// that an address made without the URL helper fails here.
func Visit(t *testing.T, path string, options browser.Options) (*browser.Tab, *rig.Server) {
	t.Helper()
	server := rig.Start(t, "--base-path", "/games", "--time-zone", zoneAtNoon())
	tab := browser.Open(t, server.URL, options)
	tab.Visit(path)
	return tab, server
}

// zoneAtNoon names a time zone in which the daily board will not change during a test.
// The sign in these names is that of the hours behind UTC.
func zoneAtNoon() string { return fmt.Sprintf("Etc/GMT%+d", time.Now().UTC().Hour()-12) }

// StaysPut does each step, and fails the test if one moves or resizes the board.
func StaysPut(t *testing.T, tab *browser.Tab, board string, steps ...func()) {
	t.Helper()
	place := func() string {
		tab.Settle()
		return browser.Eval[string](tab, `(b => [b.x + scrollX, b.y + scrollY, b.width, b.height].join())(document.querySelector(%q).getBoundingClientRect())`, board)
	}
	want := place()
	for i, step := range steps {
		step()
		if place() != want {
			t.Fatalf("step %d moved %s from %s to %s", i+1, board, want, place())
		}
	}
}
