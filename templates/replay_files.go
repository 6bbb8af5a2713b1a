package templates

import (
	"fmt"
	"strings"

	"github.com/cellar-games/cellar/games/mines"
)

// ReplayFiles is the page that loads replay files, and says what came of them.
type ReplayFiles struct {
	Page        Page
	RecordsPath string // where the games are listed

	Total   int // files, those within zips too
	Read    int // files that held a game
	Added   int // games that were new
	Refused int
	Stopped string // why the rest were not tried, or ""

	// Only the first of each are listed.
	Games    []LoadedReplay
	Refusals []RefusedFile
}

// A LoadedReplay is a file that held a game.
type LoadedReplay struct {
	Name string
	Game RecordedGame
}

// A RefusedFile is one that held none.
type RefusedFile struct {
	Name  string
	Cause error
}

// Why gives the cause as a sentence.
func (f RefusedFile) Why() string { return Sentence(f.Cause.Error()) }

// AddGame counts a file that held a game, whether new or not.
func (f *ReplayFiles) AddGame(name string, game RecordedGame) {
	const listed = 20
	f.Read++
	if len(f.Games) < listed {
		f.Games = append(f.Games, LoadedReplay{fileName(name), game})
	}
}

// AddRefusal counts a file that held no game.
func (f *ReplayFiles) AddRefusal(name string, cause error) {
	const listed = 100
	f.Refused++
	if len(f.Refusals) < listed {
		f.Refusals = append(f.Refusals, RefusedFile{fileName(name), cause})
	}
}

// fileName keeps the end of a long name, which tells it from others in its folder.
func fileName(name string) string {
	const longest = 80
	letters := []rune(name) // this replaces the bytes of any other encoding
	switch {
	case name == "":
		return "A file without a name"
	case len(letters) > longest:
		return "…" + string(letters[len(letters)-longest:])
	}
	return string(letters)
}

// Done is how many files have been tried.
func (f *ReplayFiles) Done() int { return f.Read + f.Refused }

// Summary gives the counts, as "Added 12 games. 3 were here already. 1 file was refused."
func (f *ReplayFiles) Summary() string {
	were := func(count int) string {
		if count == 1 {
			return "was"
		}
		return "were"
	}
	sentences := []string{"No game was added."}
	if f.Added > 0 {
		sentences[0] = "Added " + plural(f.Added, "game") + "."
	}
	if known := f.Read - f.Added; known > 0 {
		sentences = append(sentences, fmt.Sprintf("%s %s here already.", plural(known, "game"), were(known)))
	}
	if f.Refused > 0 {
		sentences = append(sentences, fmt.Sprintf("%s %s refused.", plural(f.Refused, "file"), were(f.Refused)))
	}
	if left := f.Total - f.Done(); left > 0 {
		sentences = append(sentences, fmt.Sprintf("%s %s not reached.", plural(left, "file"), were(left)))
	}
	return strings.Join(sentences, " ")
}

// InOneLine is the summary and the first cause, for a page's notice line.
func (f *ReplayFiles) InOneLine() string {
	if f.Stopped != "" || len(f.Refusals) == 0 {
		return f.Summary() + " " + f.Stopped
	}
	return fmt.Sprintf("%s %s: %s", f.Summary(), f.Refusals[0].Name, f.Refusals[0].Why())
}

// FileCategoryName names the games from replay files at a level, as "Expert · Replay file",
// or else those of a size that is not zero.
func FileCategoryName(level string, size mines.Size) string {
	if size != (mines.Size{}) {
		return SizeText(size) + " · Replay file"
	}
	return capitalised(level) + " · Replay file"
}
