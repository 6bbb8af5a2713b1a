// Package testenv finds the outside programs and files that some tests need, and
// ports to run them on. A missing one skips a test on a developer's machine, and fails it in CI.
package testenv

import (
	"os"
	"os/exec"
	"testing"
)

// Names under which Chromium is installed, in the order to try them. The headless
// shell is the same engine with no toolbars, and runs the tests in half the time.
var (
	WholeChromium    = []string{"chromium", "chromium-browser", "google-chrome"}
	LightestChromium = append([]string{"chromium-headless-shell"}, WholeChromium...)
)

// Missing ends a test that cannot run without the thing named.
func Missing(t testing.TB, what string) {
	t.Helper()
	if os.Getenv("CI") == "true" {
		t.Fatalf("%s is not installed, and CI must have it", what)
	}
	t.Skipf("%s is not installed", what)
}

// SkipIfShort skips a test that is about to start a browser or a server program,
// since -short promises to start neither.
func SkipIfShort(t testing.TB) {
	t.Helper()
	if testing.Short() {
		t.Skip("-short starts no browser or server program")
	}
}

// Server is Program for a browser or a server, which -short does not start.
func Server(t testing.TB, names ...string) string {
	t.Helper()
	SkipIfShort(t)
	return Program(t, names...)
}

// Program returns the path of the first of these programs that is installed.
func Program(t testing.TB, names ...string) string {
	t.Helper()
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	Missing(t, names[0])
	return ""
}
