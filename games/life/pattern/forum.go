package pattern

import "regexp"

// A post that is copied from a forum's page has no [code] tags. A label stands above
// each block of code, and nothing marks its end, so the post's words run on from a
// rule file's last line.
const forumLabel = "Code: Select all"

// proseLine matches two words in a row, or a word on its own, on a line that defines nothing.
var proseLine = regexp.MustCompile(`^[^=#]*\pL \pL[^=]*$|^\pL+[.!:]?$`)

// hasForumLabel reports whether a text was copied from a forum's page.
func hasForumLabel(l lines) bool {
	for l.next() {
		if _, found := cutPrefixFold(l.line, forumLabel); found {
			return true
		}
	}
	return false
}

// cutAtProse returns the text above a line, counted from 1, if that line is prose.
func cutAtProse(text string, number int) (above string, isProse bool) {
	l := lines{rest: text}
	for before := l; l.next(); before = l {
		if l.number == number {
			return text[:len(text)-len(before.rest)], proseLine.MatchString(l.line)
		}
	}
	return "", false
}
