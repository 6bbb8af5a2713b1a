package webdriver

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"syscall"
	"testing"
	"time"

	"github.com/cellar-games/cellar/internal/testenv"
)

// timeout is how long a window waits for anything. It only costs time when a test fails.
const timeout = time.Minute

// client uses no proxy, whatever the environment says.
var client = &http.Client{Transport: &http.Transport{DisableKeepAlives: true}, Timeout: 2 * timeout}

// send makes one request of a driver, and decodes the value of its answer into result.
func send(method, address string, parameters, result any) error {
	var body bytes.Buffer
	if parameters != nil {
		if err := json.NewEncoder(&body).Encode(parameters); err != nil {
			return err
		}
	}
	request, err := http.NewRequest(method, address, &body)
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := client.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	var answer struct{ Value json.RawMessage }
	if err := json.NewDecoder(response.Body).Decode(&answer); err != nil {
		return err
	}
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("%.400s", answer.Value)
	}
	if result == nil {
		return nil
	}
	return json.Unmarshal(answer.Value, result)
}

// startSession runs a browser until the test ends, and returns the address of its session.
func startSession(t testing.TB, browser Browser, proxy string) string {
	t.Helper()
	driver, capabilities := browser.prepare(t)
	capabilities["proxy"] = object{"proxyType": "manual", "httpProxy": proxy, "sslProxy": proxy, "noProxy": []string{"127.0.0.1"}}
	capabilities["timeouts"] = object{"script": timeout.Milliseconds(), "pageLoad": timeout.Milliseconds()}
	address := startDriver(t, driver)

	var session struct {
		SessionID    string
		Capabilities struct{ BrowserName, BrowserVersion string }
	}
	if err := send(http.MethodPost, address+"/session", object{"capabilities": object{"alwaysMatch": capabilities}}, &session); err != nil {
		t.Fatalf("starting %s: %v", browser.Name, err)
	}
	t.Logf("%s %s", session.Capabilities.BrowserName, session.Capabilities.BrowserVersion)
	address += "/session/" + session.SessionID
	t.Cleanup(func() { _ = send(http.MethodDelete, address, nil, nil) }) // it ends the browser
	return address
}

// startDriver runs a driver until the test ends, and returns its address once it answers.
func startDriver(t testing.TB, driver *exec.Cmd) string {
	t.Helper()
	// Not t.TempDir: a browser's last processes may still write here while it is removed.
	home, err := os.MkdirTemp("", "cellar-browser-")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(home) })
	port := testenv.FreePort(t)
	driver.Args = append(driver.Args, "--port="+port)
	driver.Env = append(driver.Environ(), "HOME="+home, "TMPDIR="+home)
	runUntilCleanup(t, driver)

	address := "http://127.0.0.1:" + port
	for deadline := time.Now().Add(timeout); ; time.Sleep(20 * time.Millisecond) {
		err := send(http.MethodGet, address+"/status", nil, nil)
		if err == nil {
			return address
		}
		if time.Now().After(deadline) {
			t.Fatalf("%s does not answer: %v", driver.Path, err)
		}
	}
}

func runUntilCleanup(t testing.TB, program *exec.Cmd) {
	t.Helper()
	if err := program.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		// SIGTERM lets Xvfb remove its socket. SIGINT would not do, since a shell
		// makes its background jobs ignore it.
		_ = program.Process.Signal(syscall.SIGTERM)
		killTimer := time.AfterFunc(5*time.Second, func() { _ = program.Process.Kill() })
		defer killTimer.Stop()
		_ = program.Wait()
	})
}
