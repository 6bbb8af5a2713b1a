package replayload

import (
	"archive/zip"
	"bytes"
	"errors"
	"io"
	"testing"

	"github.com/cellar-games/cellar/handlers/web"
	"github.com/cellar-games/cellar/internal/work"
)

func uploaded(data []byte) web.File {
	return web.File{Content: io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data)))}
}

func TestManyZipsTakeMemoryOnlyForTheirLists(t *testing.T) {
	var packed bytes.Buffer // it takes every write
	archive := zip.NewWriter(&packed)
	file, _ := archive.CreateHeader(&zip.FileHeader{Name: "game", Method: zip.Store})
	_, _ = file.Write(make([]byte, maxDirectory))
	_ = archive.Close()

	list := lister{memory: work.New(work.Limits{Memory: 20 << 20}).Memory}
	for range 30 {
		if err := list.add(uploaded(packed.Bytes())); err != nil {
			t.Fatal(err)
		}
	}
	list.release()
	if len(list.entries) != 30 || list.memory.Reserved() != 0 {
		t.Errorf("%d files are listed, and %d bytes still reserved", len(list.entries), list.memory.Reserved())
	}
}

func TestAFileAfterAFullZipIsOverTheLimit(t *testing.T) {
	list := lister{entries: make([]entry, MaxFiles)}
	if err := list.add(uploaded([]byte("one more"))); err != nil {
		t.Fatal(err)
	}
	if _, err := list.entries[MaxFiles].open(); !errors.Is(err, errManyFiles) {
		t.Errorf("got %v", err)
	}
}
