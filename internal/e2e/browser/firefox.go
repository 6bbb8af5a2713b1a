package browser

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/cellar-games/cellar/internal/testenv"
)

// Firefox is just enough of WebDriver BiDi to play. Debian has no driver for it,
// and the protocol is plain JSON over a socket.
type Firefox struct {
	t       *testing.T
	ctx     context.Context
	socket  *websocket.Conn
	tab     string
	command int
}

type object = map[string]any

// StartFirefox opens a tab in a headless Firefox, until the test ends.
func StartFirefox(t *testing.T) *Firefox {
	program := testenv.Program(t, "firefox-esr", "firefox")
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	t.Cleanup(cancel)
	profile, err := os.MkdirTemp("", "cellar-firefox-")
	if err != nil {
		t.Fatal(err)
	}
	// With names unresolved, Firefox cannot call home.
	preferences := `user_pref("network.dns.disabled", true); user_pref("network.proxy.type", 0);`
	if err := os.WriteFile(filepath.Join(profile, "user.js"), []byte(preferences), 0o600); err != nil {
		t.Fatal(err)
	}
	process := exec.CommandContext(ctx, program, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0")
	process.Env = append(os.Environ(), "HOME="+profile)
	messages, err := process.StderrPipe()
	if err == nil {
		err = process.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = process.Wait()        // the context has ended it
		_ = os.RemoveAll(profile) // its children may still be writing there
	})

	fox := &Firefox{t: t, ctx: ctx}
	for lines := bufio.NewScanner(messages); fox.socket == nil && lines.Scan(); {
		if _, address, found := strings.Cut(lines.Text(), "WebDriver BiDi listening on "); found {
			if fox.socket, _, err = websocket.Dial(ctx, address+"/session", nil); err != nil {
				t.Fatal(err)
			}
		}
	}
	if fox.socket == nil {
		t.Fatal("Firefox ended without listening")
	}
	go func() { _, _ = io.Copy(io.Discard, messages) }()
	fox.socket.SetReadLimit(-1)
	fox.call("session.new", object{"capabilities": object{}}, nil)
	var tab struct{ Context string }
	fox.call("browsingContext.create", object{"type": "tab"}, &tab)
	fox.tab = tab.Context
	fox.call("session.subscribe", object{"events": []string{"log.entryAdded"}, "contexts": []string{fox.tab}}, nil)
	return fox
}

func (f *Firefox) call(method string, params object, result any) {
	f.t.Helper()
	f.command++
	err := wsjson.Write(f.ctx, f.socket, object{"id": f.command, "method": method, "params": params})
	for err == nil {
		var reply struct {
			ID      int
			Message string
			Result  json.RawMessage
			Params  struct{ Level, Text string }
		}
		err = wsjson.Read(f.ctx, f.socket, &reply)
		switch {
		case reply.Params.Level == "error":
			f.t.Errorf("console: %s", reply.Params.Text)
		case reply.ID != f.command:
		case reply.Message != "":
			f.t.Fatalf("%s: %s", method, reply.Message)
		case result == nil || json.Unmarshal(reply.Result, result) == nil:
			return
		}
	}
	f.t.Fatalf("%s %v: %v", method, params, err)
}

// Visit loads an address.
func (f *Firefox) Visit(url string) {
	f.t.Helper()
	f.call("browsingContext.navigate", object{"context": f.tab, "url": url, "wait": "complete"}, nil)
}

// Wait returns what an expression gives, as JSON, once that is truthy.
func (f *Firefox) Wait(format string, args ...any) []byte {
	f.t.Helper()
	expression := `Promise.resolve(` + fmt.Sprintf(format, args...) + `).then(value => value ? JSON.stringify(value) : "")`
	for ; ; time.Sleep(20 * time.Millisecond) {
		var evaluated struct{ Result struct{ Value string } }
		f.call("script.evaluate", object{"expression": expression, "target": object{"context": f.tab}, "awaitPromise": true}, &evaluated)
		if evaluated.Result.Value != "" {
			return []byte(evaluated.Result.Value)
		}
	}
}

// Click clicks the middle of an element.
func (f *Firefox) Click(button Button, selector string) {
	f.t.Helper()
	var box struct{ X, Y, Width, Height float64 }
	if err := json.Unmarshal(f.Wait(`document.querySelector(%q)?.getBoundingClientRect()`, selector), &box); err != nil {
		f.t.Fatal(err)
	}
	number := map[Button]int{Left: 0, Middle: 1, Right: 2}[button]
	f.call("input.performActions", object{"context": f.tab, "actions": []object{{"type": "pointer", "id": "mouse", "actions": []object{
		{"type": "pointerMove", "x": int(box.X + box.Width/2), "y": int(box.Y + box.Height/2)},
		{"type": "pointerDown", "button": number},
		{"type": "pointerUp", "button": number},
	}}}}, nil)
}
