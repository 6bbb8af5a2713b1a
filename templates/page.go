package templates

import (
	"cmp"
	"strings"
)

// A Page is what the layout needs. Each page's view embeds one.
type Page struct {
	Title       string
	ShortTitle  string // for a phone's top bar, if the title is too long for it
	Section     string // the lit entry of the top bar: "mines", "life", "daily", "records", "settings"
	Description string // for search results and shared links
	Preview     string // the path of a picture for shared links, if not the site's own
	Styles      []string
	Scripts     []string // modules, by their names in package static

	Preferences Preferences
	Notice      string
	Origin      string // scheme and host, as the visitor sees them
	Click       string // numbers the page's posts when there is no script to do it
	Visitor     string // a secret that joins the first posts of a visitor who has no cookie yet
}

// An ErrorPage says why a request was refused.
type ErrorPage struct {
	Page
	Sentence string
	Back     string // the path of the page to return to
}

// BackName says where Back leads, after "Go to".
func (p ErrorPage) BackName() string {
	names := map[string]string{
		"/mines": "Minesweeper", "/life": "Life", "/daily": "the daily board", "/records": "your records", "/settings": "your settings",
		"/learn": "the lessons", "/train": "your puzzle", "/races": "your races",
	}
	if strings.HasPrefix(p.Back, "/races/") {
		return "the race"
	}
	return cmp.Or(names[p.Back], "the games")
}
