package pattern

import (
	"strings"
	"unicode"

	"github.com/dustin/go-humanize"
)

// note keeps a comment.
func (r *reader) note(text string) {
	if text, ok := r.keep(text); ok {
		r.pattern.Comments = append(r.pattern.Comments, text)
	}
}

// label sets the name or the author, or keeps a comment if it is already set.
func (r *reader) label(field *string, text string) {
	if text = strings.TrimSpace(text); *field == "" {
		*field, _ = r.keep(text)
	} else {
		r.note(text)
	}
}

// keep copies words out of the file, so that they do not hold all of it in memory.
func (r *reader) keep(text string) (string, bool) {
	const overhead = 16 // of a string, so that empty comments count too
	if r.noteBytes > maxNotes {
		return "", false
	}
	if r.noteBytes += len(text) + overhead; r.noteBytes > maxNotes {
		r.warn("the comments pass the limit of %s, and the rest were left out", humanize.IBytes(maxNotes))
		return "", false
	}
	return strings.Clone(oneLine(text)), true
}

// oneLine replaces the characters that could end a comment or steer a terminal.
func oneLine(text string) string {
	return strings.TrimRight(strings.Map(func(c rune) rune {
		if c != '\t' && unicode.IsControl(c) || c == '\u2028' || c == '\u2029' {
			return ' '
		}
		return c
	}, text), " \t")
}

// noteLabelled keeps a comment, which may be "Name: …" or "Author: …".
func (r *reader) noteLabelled(text string) {
	if name, ok := cutPrefixFold(text, "Name:"); ok && r.pattern.Name == "" {
		r.label(&r.pattern.Name, name)
	} else if author, ok := cutPrefixFold(text, "Author:"); ok && r.pattern.Author == "" {
		r.label(&r.pattern.Author, author)
	} else {
		r.note(text)
	}
}
