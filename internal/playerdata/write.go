package playerdata

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"iter"
)

// Write writes the file that [Read] reads, with a line for each game and pattern.
// It ranges over the games twice, since the version at the top depends on them.
func Write(w io.Writer, profile Profile, games iter.Seq2[Game, error], patterns iter.Seq2[Pattern, error]) error {
	fileVersion, err := lowestVersion(profile, games)
	if err != nil {
		return err
	}
	head, err := json.Marshal(struct {
		Format      string          `json:"format"`
		Version     int             `json:"version"`
		Nickname    string          `json:"nickname"`
		Preferences json.RawMessage `json:"preferences"`
	}{formatName, fileVersion, profile.Nickname, profile.Preferences})
	if err != nil {
		return err
	}
	out := bufio.NewWriter(w) // it keeps its first error for the later writes
	fmt.Fprintf(out, "%s", head[:len(head)-1])
	if err := writeList(out, "games", games, entryOf); err != nil {
		return err
	}
	if err := writeIfAny(out, "under_way", profile.UnderWay); err != nil {
		return err
	}
	if err := writeList(out, "patterns", patterns, func(p Pattern) Pattern { return p }); err != nil {
		return err
	}
	if err := writeIfAny(out, "progress", profile.Progress); err != nil {
		return err
	}
	if err := writeIfAny(out, "mistakes", profile.Mistakes); err != nil {
		return err
	}
	fmt.Fprint(out, "}\n")
	return out.Flush()
}

// writeIfAny leaves an empty list out, since the first version has no such field.
func writeIfAny[Item any](out io.Writer, name string, items []Item) error {
	if len(items) == 0 {
		return nil
	}
	each := func(yield func(Item, error) bool) {
		for _, item := range items {
			if !yield(item, nil) {
				return
			}
		}
	}
	return writeList(out, name, each, func(item Item) Item { return item })
}

func writeList[Item, Entry any](out io.Writer, name string, items iter.Seq2[Item, error], entry func(Item) Entry) error {
	fmt.Fprintf(out, ",\n%q:[", name)
	separator := "\n"
	for item, err := range items {
		if err != nil {
			return err
		}
		line, err := json.Marshal(entry(item))
		if err != nil {
			return err
		}
		if _, err := fmt.Fprintf(out, "%s%s", separator, line); err != nil {
			return err
		}
		separator = ",\n"
	}
	fmt.Fprint(out, "\n]")
	return nil
}
