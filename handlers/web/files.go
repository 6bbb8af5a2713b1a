package web

import (
	"errors"
	"io"
	"mime/multipart"
	"net/http"

	"github.com/labstack/echo/v4"
)

// A File is one that a visitor uploaded.
type File struct {
	Name    string // as the visitor's browser gave it
	Content *io.SectionReader
}

// UploadMany serves a post with up to maxFiles files in the field "file". They are
// held in memory, within the server's ceiling. The session is left to the handler.
//
// The forms of [Site.Handle] do not serve, since net/http stops those at 1,000 files,
// and takes twice their size to read them.
func (s *Site) UploadMany(limit int64, maxFiles int, handle func(r *Request, files []File) error) echo.HandlerFunc {
	return func(c echo.Context) error {
		r := s.newRequest(c)
		defer r.release()
		if err := r.limitBody(limit); err != nil {
			return err
		}
		files, err := r.readFiles(maxFiles)
		if err != nil {
			r.formMemory.release()
		}
		// A browser that is still sending takes an early answer for a lost connection.
		_, drainErr := io.Copy(io.Discard, r.HTTP.Body)
		if _, ok := errors.AsType[*http.MaxBytesError](drainErr); ok {
			return tooLarge(limit)
		}
		if err == nil {
			err = handle(r, files)
		}
		if err != nil {
			r.setCookies() // an earlier update may have made the session
			return err
		}
		return r.send()
	}
}

func (r *Request) readFiles(maxFiles int) ([]File, error) {
	parts, err := r.HTTP.MultipartReader()
	if err != nil {
		return nil, errNoFile
	}
	held := &spool{memory: &r.formMemory}
	var files []File
	for {
		part, err := parts.NextPart()
		switch {
		case err == io.EOF && len(files) == 0: //nolint:errorlint // a wrapped EOF is a form that was cut short
			return nil, errNoFile
		case err == io.EOF: //nolint:errorlint // as above
			return files, nil
		case err != nil:
			return nil, errUploadCut
		case part.FormName() != "file":
			continue
		case len(files) == maxFiles:
			return nil, Refuse(http.StatusUnprocessableEntity, "that is over %d files, which is the limit for one upload", maxFiles)
		}
		file, err := held.add(part)
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
}

var errUploadCut = Refuse(http.StatusBadRequest, "the upload was cut short or is not a valid form; nothing was loaded")

// A spool holds files end to end in blocks of one size, so that it never copies them as it grows.
type spool struct {
	memory *reservation
	blocks [][]byte
	size   int64
}

func (s *spool) add(part *multipart.Part) (File, error) {
	const maxName = 255
	start := s.size
	for {
		if s.size == int64(len(s.blocks))*bodyStep {
			if err := s.memory.growTo(s.size); err != nil {
				return File{}, err
			}
			s.blocks = append(s.blocks, make([]byte, bodyStep))
		}
		n, err := part.Read(s.blocks[len(s.blocks)-1][s.size%bodyStep:])
		s.size += int64(n)
		if errors.Is(err, io.EOF) {
			name := []byte(part.FileName()) // copied, so that a long header is not kept
			return File{string(name[:min(len(name), maxName)]), io.NewSectionReader(s, start, s.size-start)}, nil
		}
		if err != nil {
			return File{}, errUploadCut
		}
	}
}

// ReadAt is only asked for bytes that the spool has, by the files' section readers.
func (s *spool) ReadAt(p []byte, offset int64) (n int, err error) {
	for n < len(p) {
		at := offset + int64(n)
		n += copy(p[n:], s.blocks[at/bodyStep][at%bodyStep:])
	}
	return n, nil
}
