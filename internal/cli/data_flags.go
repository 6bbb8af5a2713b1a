package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"

	"github.com/cellar-games/cellar/internal/store"
)

// dataFlags say where an SQLite installation is.
type dataFlags struct {
	Data string `env:"CELLAR_DATA" placeholder:"DIR" help:"Folder of the SQLite database (default: cellar in the user's data directory)."`
}

func (f dataFlags) dir() (string, error) {
	if f.Data != "" {
		return f.Data, nil
	}
	base, err := userDataDir()
	if err != nil {
		return "", fmt.Errorf("name a data folder with --data, since %w", err)
	}
	return filepath.Join(base, "cellar"), nil
}

func userDataDir() (string, error) {
	switch runtime.GOOS {
	case "windows":
		return os.UserCacheDir() // %LocalAppData%, which does not roam
	case "darwin":
		return os.UserConfigDir() // Application Support
	}
	if dir := os.Getenv("XDG_DATA_HOME"); filepath.IsAbs(dir) {
		return dir, nil
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, ".local", "share"), err
}

// storeFlags say where the data is.
type storeFlags struct {
	dataFlags
	Database string `env:"CELLAR_DATABASE" placeholder:"URL" help:"A postgres:// URL, in place of SQLite."`
}

func (f storeFlags) config() (store.Config, error) {
	if f.Database != "" {
		return store.Config{URL: f.Database}, nil
	}
	dir, err := f.dir()
	return store.Config{DataDir: dir}, err
}

// withStore opens an installation that exists. A mistyped folder must not become a new, empty one.
func (f storeFlags) withStore(ctx context.Context, use func(*store.Store) error) error {
	config, err := f.config()
	if err != nil {
		return err
	}
	if _, err := os.Stat(filepath.Join(config.DataDir, store.FileName)); config.URL == "" && errors.Is(err, os.ErrNotExist) {
		return fmt.Errorf("there is no database in %s; name the server's folder with --data", config.DataDir)
	}
	db, err := store.Open(ctx, config)
	if err != nil {
		return err
	}
	return errors.Join(use(db), db.Close())
}
