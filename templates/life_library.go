package templates

import (
	"sync"

	"github.com/cellar-games/cellar/games/life/library"
)

// A LifeLibrary is the list of patterns beside the board.
type LifeLibrary struct {
	Query, Group string
	Current      string // the slug of the pattern on the board
	Kept         []LifeKept
	Groups       []library.Group
	Partial      bool // the other groups come on request
}

// A LifeKept is an entry of My patterns.
type LifeKept struct {
	ID, Name, Caption string
	Link              string // if it is shared
}

// GroupTitles lists the library's headings.
func (LifeLibrary) GroupTitles() (titles []string) {
	for _, group := range library.Search("") {
		titles = append(titles, group.Title)
	}
	return titles
}

var thumbnails = sync.OnceValue(func() map[string]LifePicture {
	pictures := map[string]LifePicture{}
	for _, entry := range library.All() {
		cells := entry.Pattern().Cells
		pictures[entry.Slug] = DrawLife(cells, nil, thumbnailView(cells))
	}
	return pictures
})

// Thumbnail returns the picture of a library entry.
func (LifeLibrary) Thumbnail(slug string) LifePicture { return thumbnails()[slug] }
