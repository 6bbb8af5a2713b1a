package e2e_test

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

	"github.com/cellar-games/cellar/internal/e2e/rig"
	"github.com/cellar-games/cellar/internal/testenv"
)

func TestBothGamesInFirefox(t *testing.T) {
	site := rig.Start(t).URL
	fox := startFirefox(t)

	fox.visit(site + "/mines")
	fox.wait(`fetch("/mines/import", {method: "POST", body: new URLSearchParams({board: %q})}).then(r => r.ok)`, workedBoard)
	fox.visit(site + "/mines")
	const left, right = 0, 2
	fox.click(left, mineCell(0, 0))
	fox.click(left, mineCell(6, 0))
	fox.click(right, mineCell(3, 3))
	fox.click(left, mineCell(2, 2))
	fox.wait(`document.querySelector("[data-state=won]")`)

	const exported = `fetch("/life/export?format=json").then(r => r.json()).then(u => %s)`
	fox.visit(site + "/life")
	fox.click(left, "#life-step")
	fox.wait(exported, `u.generation === "1" && u.population === "5"`)
	fox.click(left, "#life-play")
	fox.wait(`Number(document.querySelector(%q).textContent) > 10`, "#life-generation")
}

// firefox is just enough of WebDriver BiDi to play. Debian has no driver for it,
// and the protocol is plain JSON over a socket.
type firefox struct {
	t       *testing.T
	ctx     context.Context
	socket  *websocket.Conn
	tab     string
	command int
}

type object = map[string]any

func startFirefox(t *testing.T) *firefox {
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

	fox := &firefox{t: t, ctx: ctx}
	for lines := bufio.NewScanner(messages); fox.socket == nil && lines.Scan(); {
		if _, address, found := strings.Cut(lines.Text(), "WebDriver BiDi listening on "); found {
			if fox.socket, _, err = websocket.Dial(ctx, address+"/session", nil); err != nil { //nolint:bodyclose // Dial does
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

func (f *firefox) call(method string, params object, result any) {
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

func (f *firefox) visit(url string) {
	f.t.Helper()
	f.call("browsingContext.navigate", object{"context": f.tab, "url": url, "wait": "complete"}, nil)
}

// wait returns what an expression gives, as JSON, once that is truthy.
func (f *firefox) wait(format string, args ...any) []byte {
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

func (f *firefox) click(button int, selector string) {
	f.t.Helper()
	var box struct{ X, Y, Width, Height float64 }
	if err := json.Unmarshal(f.wait(`document.querySelector(%q)?.getBoundingClientRect()`, selector), &box); err != nil {
		f.t.Fatal(err)
	}
	f.call("input.performActions", object{"context": f.tab, "actions": []object{{"type": "pointer", "id": "mouse", "actions": []object{
		{"type": "pointerMove", "x": int(box.X + box.Width/2), "y": int(box.Y + box.Height/2)},
		{"type": "pointerDown", "button": button},
		{"type": "pointerUp", "button": button},
	}}}}, nil)
}
