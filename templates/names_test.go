package templates

import (
	"io/fs"
	"regexp"
	"testing"
)

// html/template lets a later file replace an earlier one's template, with no error.
func TestNoTemplateIsDefinedTwice(t *testing.T) {
	paths, err := fs.Glob(files, "*/*.html")
	if err != nil || len(paths) == 0 {
		t.Fatalf("found no templates: %v", err)
	}
	definition := regexp.MustCompile(`{{-? ?define "([^"]+)"`)
	definedIn := map[string]string{}
	for _, path := range paths {
		text, err := files.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, match := range definition.FindAllSubmatch(text, -1) {
			name := string(match[1])
			if earlier, defined := definedIn[name]; defined {
				t.Errorf("%s is defined in both %s and %s", name, earlier, path)
			}
			definedIn[name] = path
		}
	}
}
