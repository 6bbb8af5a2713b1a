package playerdata

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// MaxNickname is in code points, of which one letter or emoji may take several.
const MaxNickname = 32

// forbidden are the control characters, and those that turn the text after them round.
var forbidden = regexp.MustCompile(`[\p{Cc}\x{202A}-\x{202E}\x{2066}-\x{2069}]`)

// CleanNickname tidies the spaces of a nickname in any script, or says what is wrong with it.
func CleanNickname(text string) (string, error) {
	nickname := norm.NFC.String(strings.Join(strings.Fields(text), " "))
	switch length := utf8.RuneCountInString(nickname); {
	case !utf8.ValidString(text) || forbidden.MatchString(nickname):
		return "", fmt.Errorf("a nickname must be plain text, which %.40q is not", text)
	case length > MaxNickname:
		return "", fmt.Errorf("a nickname can have %d characters, not %d", MaxNickname, length)
	case !strings.ContainsFunc(nickname, unicode.IsGraphic):
		return "", nil
	}
	return nickname, nil
}
