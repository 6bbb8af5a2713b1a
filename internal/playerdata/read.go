package playerdata

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	// MaxGames is fifty games a day for a decade, and some to spare.
	MaxGames = 200_000

	// maxGameBytes holds the largest board with the most moves that a game can have.
	maxGameBytes = 2 << 20
	// maxPatternBytes bounds the text of one pattern, as JSON writes it.
	maxPatternBytes = 32 << 20
)

// A Loader takes the contents of a file one by one. Its errors end the reading,
// and are passed on wrapped.
type Loader interface {
	Game(Game) error
	Pattern(Pattern) error
	// Reserve is told of each mebibyte by which the text being held grows.
	Reserve(bytes int64) error
}

var errNotOurs = errors.New(`this is not the file that "Download everything" makes`)

// Read reads a file in UTF-8, or in UTF-16 with a byte order mark.
func Read(file io.Reader, loader Loader) (Profile, error) {
	text := &valueLimitReader{text: transform.NewReader(file, unicode.BOMOverride(encoding.UTF8Validator)), reserve: loader.Reserve}
	r := reader{text: text, json: json.NewDecoder(text), loader: loader}
	err := r.file()
	// An error of the loader or the upload says nothing about the file, even if it
	// wraps io.EOF, as that of a lost database connection does.
	if r.loaderErr != nil || r.isReadError(err) {
		return Profile{}, err
	}
	return r.profile, r.explain(err)
}

type reader struct {
	text   *valueLimitReader
	json   *json.Decoder
	loader Loader

	loaderErr error // what the loader last returned

	profile Profile
	format  string
	version int
	begun   bool // the opening brace has been read
}

// isReadError reports whether err came from reading the text, rather than from what it holds.
func (r *reader) isReadError(err error) bool {
	return r.text.err != nil && errors.Is(err, r.text.err) && !errors.Is(err, io.EOF) && !errors.Is(err, encoding.ErrInvalidUTF8)
}

// explain words the decoder's errors for a player.
func (r *reader) explain(err error) error {
	_, syntax := errors.AsType[*json.SyntaxError](err)
	switch ended := errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF); {
	case err == nil:
		return nil
	case !r.begun && errors.Is(err, io.EOF):
		return errors.New("the file is empty")
	case !r.begun:
		return fmt.Errorf("%w, which is JSON and starts with {", errNotOurs)
	case ended:
		return errors.New("the file is cut short; download it again")
	case errors.Is(err, encoding.ErrInvalidUTF8):
		return errors.New("the file must be saved as UTF-8")
	case syntax:
		return fmt.Errorf("the file is not valid JSON: %w", err)
	}
	return err
}

func (r *reader) file() error {
	if err := r.expect('{', errNotOurs); err != nil {
		return err
	}
	r.begun = true
	for r.json.More() {
		key, err := r.json.Token()
		if err != nil {
			return err
		}
		if err := r.field(strings.ToLower(fmt.Sprint(key))); err != nil {
			return err
		}
	}
	if err := r.expect('}', errNotOurs); err != nil {
		return err
	}
	if _, err := r.json.Token(); !errors.Is(err, io.EOF) {
		return errors.New("the file goes on after the end of its data; load one download at a time")
	}
	if r.format != formatName || r.version < 1 {
		return errNotOurs
	}
	return nil
}

func (r *reader) expect(delimiter json.Delim, otherwise error) error {
	r.text.startValue(maxGameBytes)
	token, err := r.json.Token()
	if err == nil && token != delimiter {
		return otherwise
	}
	return err
}

func (r *reader) field(name string) error {
	switch name {
	case "format":
		return r.value(name, &r.format, maxGameBytes)
	case "version":
		return r.checkVersion()
	case "nickname":
		return r.nickname()
	case "preferences":
		return r.value(name, &r.profile.Preferences, maxGameBytes)
	case "games":
		return r.list("game", r.game)
	case "under_way":
		return r.list("unfinished game", r.underWay)
	case "patterns":
		return r.list("pattern", r.pattern)
	case "progress":
		return r.list("skill", r.progress)
	case "mistakes":
		return r.list("mistake", r.mistake)
	}
	// Skipping it could drop a list of games whose name was mistyped.
	return fmt.Errorf("%w: it has a field %.40q", errNotOurs, name)
}

func (r *reader) checkVersion() error {
	if err := r.value("version", &r.version, maxGameBytes); err != nil {
		return err
	}
	if r.version > version {
		return fmt.Errorf("the file is from a newer release of Cellar (version %d of its format; this release reads %d)", r.version, version)
	}
	return nil
}

func (r *reader) nickname() (err error) {
	var text string
	if err := r.value("nickname", &text, maxGameBytes); err != nil {
		return err
	}
	r.profile.Nickname, err = CleanNickname(text)
	return err
}

func (r *reader) value(name string, into any, limit int64) error {
	r.text.startValue(limit)
	err := r.json.Decode(into)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		if wrong.Field != "" {
			name = wrong.Field[strings.LastIndex(wrong.Field, ".")+1:]
		}
		return fmt.Errorf("%q cannot be a JSON %.40s", name, wrong.Value)
	}
	if wrong, ok := errors.AsType[*time.ParseError](err); ok {
		return fmt.Errorf("a time must be written like 2030-12-31T23:59:00Z, not %.40q", wrong.Value)
	}
	return err
}

func (r *reader) list(noun string, item func() error) error {
	notList := fmt.Errorf("the %ss must be a list", noun)
	if err := r.expect('[', notList); err != nil {
		return err
	}
	for number := 1; r.json.More(); number++ {
		if number > MaxGames {
			return fmt.Errorf("the file has over %d %ss, which is the limit", MaxGames, noun)
		}
		if err := item(); err != nil {
			return fmt.Errorf("%s %d: %w", noun, number, err)
		}
	}
	return r.expect(']', notList)
}

func (r *reader) game() error {
	var entry gameEntry
	if err := r.value("game", &entry, maxGameBytes); err != nil {
		return err
	}
	game, err := entry.play()
	if err != nil {
		return err
	}
	if err := entry.checkMouse(game); err != nil {
		return err
	}
	r.loaderErr = r.loader.Game(Game{Game: game, ExtraAttempt: entry.Extra, Mouse: entry.Mouse})
	return r.loaderErr
}

func (r *reader) pattern() error {
	var pattern Pattern
	if err := r.value("pattern", &pattern, maxPatternBytes); err != nil {
		return err
	}
	if pattern.Created.Year() < firstYear {
		return errors.New("the time at which it was created is missing or absurd")
	}
	// An older release stored NUL in names, and wrote it here.
	pattern.Name = strings.ReplaceAll(pattern.Name, "\x00", "\uFFFD")
	r.loaderErr = r.loader.Pattern(pattern)
	return r.loaderErr
}
