package templates

// A RecordsListing holds the controls of the history.
type RecordsListing struct {
	Show, Sort RecordsMenu
	SortedBy   string // "" for the newest first, "oldest", or a figure such as "efficiency"
	Unfolded   string // the path of this list with its quick restarts, if they are folded away
}

// A RecordsMenu offers the values of one field as links.
type RecordsMenu struct {
	Label, Chosen string
	Links         []RecordsLink
}

// A RecordsLink is one choice of a menu.
type RecordsLink struct {
	Name, Path string
	Current    bool
}

// ColumnClass is the class of a figure's column. A phone has room for one beside
// the time: the one that the list is sorted by, or else the speed.
func (l RecordsListing) ColumnClass(figure string) string {
	narrow := "speed"
	if l.SortedBy == "efficiency" || l.SortedBy == "3bv" {
		narrow = l.SortedBy
	}
	if figure == narrow {
		return "number last-narrow"
	}
	return "number wide"
}
