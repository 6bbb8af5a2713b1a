package store

// A Category is the games whose records are kept together. Its Level may also be
// a size, such as "8x8x10", which picks the custom games of that size.
type Category struct{ Level, Mode string }

// The levels that the store treats apart.
const (
	DailyLevel  = "daily"  // attempts at a daily board
	CustomLevel = "custom" // its games also count in the category of their size
)

// IsSize reports whether the category is that of one custom size.
func (c Category) IsSize() bool { return c.Level != "" && c.Level[0] >= '0' && c.Level[0] <= '9' }

// inCategory takes the values of [Category.args]. It matches any size if $4 is empty.
const inCategory = ` FROM games WHERE player = $1 AND level = $2 AND mode = $3 AND ($4 = '' OR size = $4) `

// args gives the player, level, mode and size of the category's games, and then more.
func (c Category) args(player string, more ...any) []any {
	if c.IsSize() {
		return append([]any{player, CustomLevel, c.Mode, c.Level}, more...)
	}
	return append([]any{player, c.Level, c.Mode, ""}, more...)
}

// categories lists those in which a game counts.
func (g *Game) categories() []Category {
	if g.Level == CustomLevel && g.Size != "" {
		return []Category{g.Category, {Level: g.Size, Mode: g.Mode}}
	}
	return []Category{g.Category}
}
