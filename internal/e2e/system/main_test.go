//go:build linux

// Package system_test runs the real binary as a host does: behind proxies, as
// several instances, and through crashes, outages and floods. Everything it
// starts is on loopback.
package system_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os/exec"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/cellar-games/cellar/handlers/sitetest"
	"github.com/cellar-games/cellar/internal/e2e/rig"
	"github.com/cellar-games/cellar/internal/testenv"
)

func TestMain(m *testing.M) {
	defer rig.RemoveBinary()
	m.Run()
}

// cellar runs a command that must succeed, and returns its standard output.
func cellar(t *testing.T, stdin []byte, args ...string) []byte {
	t.Helper()
	command := exec.CommandContext(t.Context(), rig.Binary(t), args...)
	command.Stdin, command.Stderr = bytes.NewReader(stdin), t.Output()
	output, err := command.Output()
	if err != nil {
		t.Fatalf("cellar %q: %v", args, err)
	}
	return output
}

// eventually waits for something that has no signal. The long limit is for busy machines.
func eventually(t *testing.T, what string, happened func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !happened(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("still waiting until %s", what)
		}
	}
}

func freeAddress(t *testing.T) string { return "127.0.0.1:" + testenv.FreePort(t) }

// send posts a form where failure is expected, and leaves the answer unread.
func send(v *sitetest.Visitor, path string, form url.Values) (*http.Response, error) {
	request, err := http.NewRequest(http.MethodPost, v.Site+path, strings.NewReader(form.Encode()))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	request.Header.Set("HX-Request", "true")
	return v.Client.Do(request)
}

// try returns a post's status, or 0 if there was no answer.
func try(v *sitetest.Visitor, path string, form url.Values) int {
	response, err := send(v, path, form)
	if err != nil {
		return 0
	}
	defer response.Body.Close()
	_, _ = io.Copy(io.Discard, response.Body) // the status is the acknowledgement
	return response.StatusCode
}

// A tally is a game in which every move adds one to a count that can be read
// back, so that a lost or doubled move shows.
type tally struct {
	*sitetest.Visitor
	life bool
}

// tallyMoves is how many moves a tally has room for.
const tallyMoves = 9000

// newTally flags the cells of a crowded board, or draws on an empty universe.
func newTally(t *testing.T, site string, life bool) tally {
	t.Helper()
	v := sitetest.NewVisitor(t, site)
	if life {
		v.Must("/life/new")
	} else {
		v.Must("/mines/new", "level", "custom", "width", "100", "height", "100", "mines", "7000")
		v.Must("/mines/move", "cell", "99,99")
	}
	return tally{v, life}
}

func (y tally) at(site string) tally { return tally{y.At(site), y.life} }

func (y tally) move(n int) int {
	cell := fmt.Sprintf("%d,%d", n%100, n/100)
	if y.life {
		return try(y.Visitor, "/life/toggle", url.Values{"cell": {cell}})
	}
	return try(y.Visitor, "/mines/move", url.Values{"cell": {cell}, "action": {"flag"}})
}

func (y tally) mustMove(t *testing.T, n int) {
	t.Helper()
	if status := y.move(n); status != http.StatusOK {
		t.Errorf("move %d: status %d", n, status)
	}
}

func (y tally) count(t *testing.T) int {
	t.Helper()
	if y.life {
		population, err := strconv.Atoi(lifeState(t, y.Visitor).Population)
		if err != nil {
			t.Fatal(err)
		}
		return population
	}
	reply := y.Get("/mines/export?format=mine")
	if reply.Status != http.StatusOK {
		t.Fatalf("export: status %d", reply.Status)
	}
	return strings.Count(reply.Text, "F")
}

func (y tally) expect(t *testing.T, want int) {
	t.Helper()
	if got := y.count(t); got != want {
		t.Errorf("%d moves are stored, want %d (Life: %t)", got, want, y.life)
	}
}

type universe struct{ Rule, Generation, Population string }

func lifeState(t *testing.T, v *sitetest.Visitor) (state universe) {
	t.Helper()
	reply := v.Get("/life/export?format=json")
	if err := json.Unmarshal([]byte(reply.Text), &state); err != nil {
		t.Fatalf("export: status %d: %v", reply.Status, err)
	}
	return state
}
