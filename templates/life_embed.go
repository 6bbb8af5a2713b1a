package templates

// A LifeEmbed is a pattern for a frame in another site's page.
type LifeEmbed struct {
	ID, Name string
	Link     string // where it leads
	Ground   string // the colour round the picture
	Moves    bool   // there is an animation, and not only a picture
	Refusal  string // why there is nothing to show
}

// A LifeLink is what Share offers to copy. The zero value offers nothing.
type LifeLink struct {
	Address   string
	EmbedLine string // HTML for another site, which this one shows as text
	InLibrary bool   // it is the library's link, which opens the pattern at its start
}
