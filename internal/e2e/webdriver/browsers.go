// Package webdriver drives several browsers for tests, through the W3C WebDriver
// protocol. A window fails its test on any script error, and waits for conditions
// rather than for lengths of time.
//
// The protocol is a dozen JSON requests, and Go has no maintained client for it.
// Tests that need touch, themes or a slow network use package browser, which
// has those for Chromium alone.
package webdriver

import (
	"bufio"
	"os"
	"os/exec"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/cellar-games/cellar/internal/testenv"
)

type object = map[string]any

// A Browser is a browser that is looked for on PATH, with its driver.
type Browser struct {
	Name string

	// prepare returns the driver's command, less its port, and the capabilities to ask of it.
	prepare func(t testing.TB) (*exec.Cmd, object)
}

// Chromium is the browser for tests that need only one.
var Chromium = Browser{"chromium", chromium}

// Browsers are today's three engines, and the oldest Firefox releases that Cellar supports.
var Browsers = []Browser{
	Chromium,
	{"firefox", firefox("firefox", "firefox-esr")},
	{"firefox-115", firefox("firefox-115")},
	{"firefox-102", firefox("firefox-102")},
	{"webkit", webKit},
}

func chromium(t testing.TB) (*exec.Cmd, object) {
	t.Helper()
	arguments := []string{"--headless", "--disable-gpu", "--disable-quic", "--disable-component-update",
		// Headless Chromium otherwise says that it has no mouse.
		"--blink-settings=primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4",
	}
	if os.Geteuid() == 0 {
		arguments = append(arguments, "--no-sandbox") // Chromium will not start as root without it
	}
	// Not the headless shell, which as Debian starts it outlives its driver.
	program := testenv.Server(t, testenv.WholeChromium...)
	return exec.Command(testenv.Server(t, "chromedriver")), object{"goog:chromeOptions": object{"binary": program, "args": arguments}}
}

func firefox(names ...string) func(testing.TB) (*exec.Cmd, object) {
	return func(t testing.TB) (*exec.Cmd, object) {
		t.Helper()
		options := object{
			"binary": testenv.Server(t, names...),
			"args":   []string{"--headless"},
			"prefs": object{
				"network.dns.disabled":             true, // so that Firefox cannot call home
				"dom.ipc.processPrelaunch.enabled": false,
				"ui.primaryPointerCapabilities":    6, // a mouse, which headless Firefox says that it lacks
				"ui.allPointerCapabilities":        6,
			},
		}
		return exec.Command(testenv.Server(t, "geckodriver")), object{"moz:firefoxOptions": options}
	}
}

func webKit(t testing.TB) (*exec.Cmd, object) {
	t.Helper()
	driver := exec.Command(testenv.Server(t, "WebKitWebDriver"))
	// The browser's window is no narrower than its toolbar, so a style sheet shrinks that.
	config := t.TempDir()
	sheet := fstest.MapFS{"gtk-3.0/gtk.css": {Data: []byte("button, entry { min-width: 0; padding: 0 }")}}
	if err := os.CopyFS(config, sheet); err != nil {
		t.Fatal(err)
	}
	driver.Env = append(os.Environ(), "XDG_CONFIG_HOME="+config, "DISPLAY="+startDisplay(t), "GDK_BACKEND=x11", "NO_AT_BRIDGE=1")
	return driver, object{}
}

// startDisplay runs an X server with no screen until the test ends, and returns its name.
func startDisplay(t testing.TB) string {
	t.Helper()
	server := exec.Command(testenv.Server(t, "Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1600x1200x24")
	output, err := server.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	runUntilCleanup(t, server)
	number, err := bufio.NewReader(output).ReadString('\n')
	if err != nil {
		t.Fatalf("Xvfb ended without a display: %v", err)
	}
	return ":" + strings.TrimSpace(number)
}
