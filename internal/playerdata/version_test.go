package playerdata_test

import (
	"strings"
	"testing"
)

func TestWhatTheFirstVersionLacksGivesTheSecond(t *testing.T) {
	t.Parallel()
	changed := strings.NewReplacer
	for name, change := range map[string]*strings.Replacer{
		"a paused game":         changed(`"id":"A",`, `"id":"A","paused":true,`),
		"a resumed game":        changed(`"dealt"`, `"resumed"`),
		"a replay file's game":  changed(`"dealt"`, `"file"`),
		"flags around a number": changed(`"moves":"o0,0@0 o6,0@900`, `"moves":"o0,0@0 a6,0@900 o6,0@900`, `"clicks":4,`, `"clicks":5,`),
		"an extra attempt":      changed(`"origin":"daily",`, `"origin":"daily","extra_attempt":true,`),
		"a new preference":      changed(`"theme"`, `"keep_flag":true,"theme"`),
	} {
		if got, err := rewrite(change.Replace(sample)); !strings.Contains(got, `"version":2`) {
			t.Errorf("%s: %v\n%s", name, err, got)
		}
	}
}
