// Package e2e_test plays Cellar in real browsers, against the real binary.
package e2e_test

import (
	"testing"

	"github.com/cellar-games/cellar/internal/e2e/browser"
	"github.com/cellar-games/cellar/internal/e2e/rig"
)

func TestMain(m *testing.M) {
	defer rig.RemoveBinary()
	defer browser.Close()
	m.Run()
}

// visit starts a server and opens a page of it. The site has a base path, so
// that an address made without the URL helper fails here.
func visit(t *testing.T, path string, options browser.Options) (*browser.Tab, *rig.Server) {
	t.Helper()
	server := rig.Start(t, "--base-path", "/games")
	tab := browser.Open(t, server.URL, options)
	tab.Visit(path)
	return tab, server
}
