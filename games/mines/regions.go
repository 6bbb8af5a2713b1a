package mines

// isBlank reports whether p is a safe cell that shows a 0.
func (l *Layout) isBlank(p Point) bool { return !l.IsMine(p) && l.Clue(p) == 0 }

// isLone reports whether p is a safe cell that no opening brings along.
func (l *Layout) isLone(p Point) bool {
	if l.IsMine(p) || l.isBlank(p) {
		return false
	}
	for q := range l.size.Neighbours(p) {
		if l.isBlank(q) {
			return false
		}
	}
	return true
}

// groups splits the cells that belong into sets that touch, corners included.
func (l *Layout) groups(belongs func(Point) bool) [][]Point {
	var groups [][]Point
	seen := make([]bool, l.size.Area())
	// visit reports whether p belongs and has not been seen before.
	visit := func(p Point) bool {
		i := l.size.Index(p)
		if seen[i] {
			return false
		}
		seen[i] = true
		return belongs(p)
	}
	for start := range l.size.Points() {
		if !visit(start) {
			continue
		}
		group := []Point{start}
		for next := 0; next < len(group); next++ {
			for p := range l.size.Neighbours(group[next]) {
				if visit(p) {
					group = append(group, p)
				}
			}
		}
		groups = append(groups, group)
	}
	return groups
}

// Openings counts the areas of 0s, each of which one click opens.
func (l *Layout) Openings() int { return len(l.groups(l.isBlank)) }

// Islands counts the groups of safe cells that no opening brings along.
func (l *Layout) Islands() int { return len(l.groups(l.isLone)) }
