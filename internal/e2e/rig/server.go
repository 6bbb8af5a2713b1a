// Package rig builds the real binary and runs it for tests, on a free loopback
// port with a data folder of its own.
package rig

import (
	"bufio"
	"fmt"
	"io"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
)

var buildFolder string

var build = sync.OnceValues(func() (string, error) {
	var err error
	if buildFolder, err = os.MkdirTemp("", "cellar-test-"); err != nil {
		return "", err
	}
	binary := filepath.Join(buildFolder, "cellar.exe") // only Windows minds the ending
	if output, err := exec.Command("go", "build", "-o", binary, "github.com/cellar-games/cellar").CombinedOutput(); err != nil {
		return "", fmt.Errorf("building cellar: %w\n%s", err, output)
	}
	return binary, nil
})

// Binary returns the path of the program, built once for all of a package's tests.
func Binary(t testing.TB) string {
	t.Helper()
	binary, err := build()
	if err != nil {
		t.Fatal(err)
	}
	return binary
}

// RemoveBinary belongs at the end of TestMain.
func RemoveBinary() { _ = os.RemoveAll(buildFolder) }

// A Server is a running `cellar serve`.
type Server struct {
	URL     string // with the base path, and no slash at the end
	Data    string // the data folder
	Command *exec.Cmd

	t     testing.TB
	flags []string
}

var addressPattern = regexp.MustCompile(`http://\S+`)

// Start runs a server until the test ends.
func Start(t testing.TB, flags ...string) *Server {
	t.Helper()
	server := &Server{Data: t.TempDir(), t: t, flags: flags}
	server.start("127.0.0.1:0")
	t.Cleanup(server.Kill)
	return server
}

func (s *Server) start(listen string) {
	s.t.Helper()
	s.Command = exec.Command(Binary(s.t), append([]string{"serve", "--listen", listen, "--data", s.Data}, s.flags...)...)
	s.Command.Stderr = s.t.Output()
	stdout, err := s.Command.StdoutPipe()
	if err != nil {
		s.t.Fatal(err)
	}
	if err := s.Command.Start(); err != nil {
		s.t.Fatal(err)
	}
	for lines := bufio.NewScanner(stdout); lines.Scan(); {
		if address := addressPattern.FindString(lines.Text()); address != "" {
			s.URL = strings.TrimSuffix(address, "/")
			go func() { _, _ = io.Copy(io.Discard, stdout) }()
			return
		}
	}
	s.t.Fatalf("the server ended without printing its address: %v", s.Command.Wait())
}

// Kill ends the server as kill -9 does. It does nothing to one that has ended.
func (s *Server) Kill() {
	_ = s.Command.Process.Kill()
	_ = s.Command.Wait()
}

// Restart kills the server, and starts it again with the same address and data.
func (s *Server) Restart() {
	s.t.Helper()
	s.Kill()
	address, err := url.Parse(s.URL)
	if err != nil {
		s.t.Fatal(err)
	}
	s.start(address.Host)
}
