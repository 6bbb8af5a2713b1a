package static

import (
	"io/fs"
	"regexp"
	"testing"
)

// With "* + *" in any stylesheet, Chromium works out the style of a whole board again
// whenever an element before it is replaced. On 100 × 100 cells that is 60 ms a click.
func TestNoSelectorFollowsAnySibling(t *testing.T) {
	names, err := fs.Glob(files, "*/*.css")
	if err != nil || len(names) == 0 {
		t.Fatalf("found no stylesheets: %v", err)
	}
	anySibling := regexp.MustCompile(`(?m)(^|[ >(])\* ?[+~] .*`)
	for _, name := range names {
		text, err := files.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		if rule := anySibling.Find(text); rule != nil {
			t.Errorf("%s has %q; use :not(:first-child)", name, rule)
		}
	}
}
