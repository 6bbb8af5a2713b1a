package rig

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"
)

// Build compiles this checkout into a folder, and returns the program's path.
func Build(folder string) (string, error) {
	binary := filepath.Join(folder, "cellar.exe") // only Windows minds the ending
	if output, err := exec.Command("go", "build", "-o", binary, "github.com/cellar-games/cellar").CombinedOutput(); err != nil {
		return "", fmt.Errorf("building cellar: %w\n%s", err, output)
	}
	return binary, nil
}

var buildFolder string

var buildOnce = sync.OnceValues(func() (binary string, err error) {
	if buildFolder, err = os.MkdirTemp("", "cellar-test-"); err != nil {
		return "", err
	}
	return Build(buildFolder)
})

// Binary returns the path of the program, built once for all of a package's tests.
func Binary(t testing.TB) string {
	t.Helper()
	binary, err := buildOnce()
	if err != nil {
		t.Fatal(err)
	}
	return binary
}

// RemoveBinary belongs at the end of TestMain.
func RemoveBinary() { _ = os.RemoveAll(buildFolder) }
