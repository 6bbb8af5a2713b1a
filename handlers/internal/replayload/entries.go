package replayload

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"path"
	"strings"
	"time"

	"github.com/cellar-games/cellar/games/mines/replayfile"
	"github.com/cellar-games/cellar/handlers/web"
	"github.com/cellar-games/cellar/internal/work"
)

const (
	// MaxUpload holds a thousand expert games that are not zipped, and several thousand that are.
	MaxUpload = 100 << 20
	// MaxFiles counts those within zips too.
	MaxFiles = 10_000

	// Replays shrink to a tenth at best. The zips of an upload may unpack to
	// maxShrinkage times their size, or to minUnpacked, but never past maxUnpacked.
	maxShrinkage             = 50
	minUnpacked, maxUnpacked = 16 << 20, 512 << 20

	// maxDirectory bounds a zip's list of files, which is held whole. It allows
	// MaxFiles with long names, and takes up to directoryGrowth times as much in memory.
	maxDirectory    = 3 << 20
	directoryGrowth = 6
)

// An entry is a file that was uploaded, or one within a zip. Only open reads it.
type entry struct {
	name string
	size int64
	open func() (io.ReadCloser, error)
}

func refusedEntry(name string, cause error) entry {
	return entry{name: name, open: func() (io.ReadCloser, error) { return nil, cause }}
}

func newEntry(name string, size uint64, open func() (io.ReadCloser, error)) entry {
	if size > replayfile.MaxBytes {
		return refusedEntry(name, replayfile.ErrTooLarge)
	}
	return entry{name, int64(size), open}
}

func (e entry) replay(now time.Time) (replayfile.Replay, error) {
	file, err := e.open()
	if err != nil {
		return replayfile.Replay{}, err
	}
	defer file.Close()
	// A zip's reader fails at the first byte past the size that it gave.
	data, err := io.ReadAll(file)
	if err != nil {
		return replayfile.Replay{}, errors.New("it is damaged within its zip")
	}
	if isZip(data) {
		return replayfile.Replay{}, errors.New("it is a zip within a zip; load it by itself")
	}
	return replayfile.Read(data, now)
}

func isZip(data []byte) bool {
	start := string(data[:min(len(data), 4)])
	return start == "PK\x03\x04" || start == "PK\x05\x06" // a first file, or none
}

// A lister gathers the entries of an upload.
type lister struct {
	memory   *work.Memory
	releases []func() // of the memory that the zips' lists take

	entries          []entry
	zipped, unpacked int64 // bytes, of the zips that were accepted
}

func (l *lister) release() {
	for _, release := range l.releases {
		release()
	}
}

// add lists a file or, if it is a zip, the files in it. A zip that is refused
// becomes one entry that says why.
func (l *lister) add(file web.File) error {
	if len(l.entries) >= MaxFiles {
		l.entries = append(l.entries, refusedEntry(file.Name, errManyFiles))
		return nil
	}
	start := make([]byte, 4)
	_, _ = file.Content.ReadAt(start, 0) // a shorter file is no zip
	if !isZip(start) {
		open := func() (io.ReadCloser, error) { return io.NopCloser(file.Content), nil }
		l.entries = append(l.entries, newEntry(file.Name, uint64(file.Content.Size()), open))
		return nil
	}
	// The length of a zip's list is known only once it is read. From then on just that
	// much is reserved, so that an upload can have many zips.
	release, err := l.memory.Reserve(directoryGrowth * min(file.Content.Size(), maxDirectory))
	if err != nil {
		return err
	}
	listBytes, refusal := l.addZip(file.Content)
	release()
	if refusal != nil {
		l.entries = append(l.entries, refusedEntry(file.Name, refusal))
		return nil
	}
	release, err = l.memory.Reserve(directoryGrowth * listBytes)
	if err == nil {
		l.releases = append(l.releases, release)
	}
	return err
}

var errManyFiles = fmt.Errorf("it brings the upload to over %d files, which is the limit", MaxFiles)

// addZip returns how much of the zip was read to list its files.
func (l *lister) addZip(content *io.SectionReader) (listBytes int64, err error) {
	source := &limitedReaderAt{content, maxDirectory}
	archive, err := zip.NewReader(source, content.Size())
	switch {
	case errors.Is(err, errManyFiles):
		return 0, err
	case err != nil && !errors.Is(err, zip.ErrInsecurePath): // names are only shown
		return 0, errors.New("the zip is cut short or damaged")
	}
	listBytes = maxDirectory - source.left
	source.left = 2 * maxUnpacked // entries may overlap, and so be read more than once
	return listBytes, l.addEntries(archive, content.Size())
}

// addEntries lists all the files of a zip or, if that would pass a limit, none.
func (l *lister) addEntries(archive *zip.Reader, size int64) error {
	var entries []entry
	zipped, unpacked := l.zipped+size, l.unpacked
	for _, file := range archive.File {
		if !isClutter(file.Name) {
			entries = append(entries, zipEntry(file))
			unpacked += entries[len(entries)-1].size
		}
	}
	switch {
	case len(entries) == 0:
		return errors.New("the zip has no files in it")
	case len(l.entries)+len(entries) > MaxFiles:
		return errManyFiles
	case unpacked > maxUnpacked:
		return fmt.Errorf("the zip unpacks to over %d MiB, which is the limit for one upload", maxUnpacked>>20)
	case unpacked > max(minUnpacked, maxShrinkage*zipped):
		return fmt.Errorf("the zip unpacks to over %d times its size, which is the limit", maxShrinkage)
	}
	l.entries, l.zipped, l.unpacked = append(l.entries, entries...), zipped, unpacked
	return nil
}

func zipEntry(file *zip.File) entry {
	const encrypted = 1
	switch {
	case file.Flags&encrypted != 0:
		return refusedEntry(file.Name, errors.New("it is locked with a password; zip it again without one"))
	case file.Method != zip.Store && file.Method != zip.Deflate:
		return refusedEntry(file.Name, errors.New("it is packed by an unusual method; zip it again with Deflate"))
	}
	return newEntry(file.Name, file.UncompressedSize64, file.Open)
}

// isClutter reports whether a name is a folder's, or that of a file that macOS or Windows adds to one.
func isClutter(name string) bool {
	name = strings.ToLower(strings.ReplaceAll(name, `\`, "/"))
	base := path.Base(name)
	return strings.HasSuffix(name, "/") || strings.HasPrefix(base, "._") ||
		base == ".ds_store" || base == "thumbs.db" || base == "desktop.ini"
}

// A limitedReaderAt gives only so many bytes in all. It is the one way to stop
// package zip within a list of millions of files.
type limitedReaderAt struct {
	io.ReaderAt
	left int64
}

func (r *limitedReaderAt) ReadAt(p []byte, offset int64) (int, error) {
	r.left -= int64(len(p))
	if r.left < 0 {
		return 0, errManyFiles
	}
	return r.ReaderAt.ReadAt(p, offset)
}
