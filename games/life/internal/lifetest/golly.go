package lifetest

import (
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
)

// GollyFolder is where Debian's package keeps Golly's patterns and its help.
const GollyFolder = "/usr/share/golly"

// GollyCollection lists the two-state pattern files that come with Golly.
func GollyCollection() (files []string, err error) {
	for _, folder := range []string{"Life", "HashLife", "Life-Like", "Non-Totalistic"} {
		err := filepath.WalkDir(filepath.Join(GollyFolder, "Patterns", folder), func(path string, entry fs.DirEntry, err error) error {
			// bgolly opens neither scripts nor archives.
			if err == nil && !entry.IsDir() && !slices.Contains([]string{".lua", ".py", ".zip"}, filepath.Ext(path)) {
				files = append(files, path)
			}
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	if len(files) < 200 {
		return nil, fmt.Errorf("found only %d of Golly's patterns", len(files))
	}
	return files, nil
}
