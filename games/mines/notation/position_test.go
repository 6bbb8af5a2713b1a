package notation

import (
	"errors"
	"io"
	"reflect"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"
)

const cleanPosition = "3x4x3\nHHH\nHFH\n121\n000\n"

// untidy saves text in the ways that should make no difference to any format.
func untidy(t *testing.T, text string) map[string]string {
	t.Helper()
	utf16 := func(order unicode.Endianness) string {
		encoded, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text)
		if err != nil {
			t.Fatal(err)
		}
		return encoded
	}
	return map[string]string{
		"clean":           text,
		"CRLF":            strings.ReplaceAll(text, "\n", "\r\n"),
		"CR":              strings.ReplaceAll(text, "\n", "\r"),
		"no last newline": strings.TrimSuffix(text, "\n"),
		"BOM":             "\ufeff" + text,
		"UTF-16LE":        utf16(unicode.LittleEndian),
		"UTF-16BE":        utf16(unicode.BigEndian),
		"lower case":      strings.ToLower(text),
		"upper case":      strings.ToUpper(text),
		"blank lines":     "\n\n" + strings.ReplaceAll(text, "\n", "\n\n"),
		"title":           "Game 12: lost at 12:30\n9x9 boards\n\n" + text,
		"note below":      text + "\nSent from my phone\n",
		"indented":        "  " + strings.ReplaceAll(text, "\n", "\n  "),
		"trailing spaces": strings.ReplaceAll(text, "\n", " \t\n"),
		"code fence":      "```\n" + text + "```\n",
	}
}

func TestUntidyPositionsReadAsTheCleanOne(t *testing.T) {
	files := untidy(t, cleanPosition)
	files["spaced cells"] = "3 x 4 x 3\nH H H\nH F H\n1 2 1\n0 0 0\n"
	files["indented rows"] = "3x4x3\n HHH\n HFH\n 121\n 000\n"
	files["other letters"] = "3×4×3\n?M#\nIO.\n121\n000\n"
	files["spaces and short rows"] = "3x4x3\n   \n F\n121\n000\n"
	files["notes"] = "3x4x3 # mine\n# top row\nHHH\nHFH <- flag here\n121\n000\n"
	for name, file := range files {
		view, err := ReadPosition(strings.NewReader(file))
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if got := FormatPosition(view); got != cleanPosition {
			t.Errorf("%s: read as\n%s", name, got)
		}
	}
}

var badPositions = map[string]string{
	"":                         "there is no position",
	"hello":                    "there is no position",
	"3x2\nHHH\n121\n":          `line 1: the header "3x2"`,
	"3x2x-1\nHHH\n121\n":       `the header "3x2x-1"`,
	"HHH\n121\n":               "need a header",
	"0x2x1\n\n\n":              "not 0 × 2",
	"256x1x1\nH\n":             "from 1 to 255",
	"99999999999999999999x1x1": "the header",
	"2x1x3\nHH\n":              "3 mines do not fit",
	"3x3x1\nHHH\n111\n":        "the rows stop after 2",
	"3x1x1\nHHH\n111\n":        "line 3 is one row too many",
	"3x2x1\nHHHH\n1110\n":      "line 2 has more cells",
	"3x1x1\nH H H H\n":         "line 2 has more cells",
	"1x1x0\nH\n1x1x0\nH\n":     "a second position starts on line 3",
}

func TestBadPositionsAreRefusedByCause(t *testing.T) {
	for file, cause := range badPositions {
		if _, err := ReadPosition(strings.NewReader(file)); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q: got %v, want %q", file, err, cause)
		}
	}
	if _, err := ReadPosition(strings.NewReader(strings.Repeat("\n", maxBytes+1))); !errors.Is(err, errTooLarge) {
		t.Errorf("a huge file: got %v", err)
	}
}

// A stalledReader stands for a pipe whose writer is waiting for an answer.
type stalledReader struct{ t *testing.T }

func (s stalledReader) Read([]byte) (int, error) {
	s.t.Error("read past the end of the position")
	return 0, io.EOF
}

func TestAStreamAnswersWithoutWaitingForMore(t *testing.T) {
	files := untidy(t, cleanPosition)
	for _, name := range []string{"clean", "CR", "CRLF", "BOM", "UTF-16LE"} {
		pipe := io.MultiReader(strings.NewReader(files[name]), stalledReader{t})
		if _, err := NewPositionReader(pipe).Read(); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestAStreamGoesOnAfterABadPosition(t *testing.T) {
	stream := "2x1x1\n1H\n" + "2x3x1\nHHH\nHH\nHH\n" + "2x2\nHH\nHH\n" + "2x2x1\nHH\n" + "\ufeff2x1x1\nH1\n"
	var got []string
	for reader := NewPositionReader(strings.NewReader(stream)); ; {
		view, err := reader.Read()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			got = append(got, "error")
		} else {
			got = append(got, view.String())
		}
	}
	if want := []string{"1H\n", "error", "error", "error", "H1\n"}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAStreamEndsAfterAFailureToRead(t *testing.T) {
	reader := NewPositionReader(iotest.ErrReader(io.ErrClosedPipe))
	for _, want := range []error{io.ErrClosedPipe, io.EOF} {
		if _, err := reader.Read(); !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
}

func FuzzPositions(f *testing.F) {
	f.Add(cleanPosition + cleanPosition)
	for file := range badPositions {
		f.Add(file)
	}
	f.Fuzz(func(t *testing.T, file string) {
		reader := NewPositionReader(strings.NewReader(file))
		for range len(file) + 2 {
			view, err := reader.Read()
			if errors.Is(err, io.EOF) {
				return
			} else if err != nil {
				continue
			}
			if again, err := ReadPosition(strings.NewReader(FormatPosition(view))); err != nil || !reflect.DeepEqual(again, view) {
				t.Fatalf("wrote\n%v\nand read back\n%v\n%v", view, again, err)
			}
		}
		t.Fatal("the stream never ended")
	})
}
