package mines

// MinesAround lists the cells that [FlagAround] would flag. If the number at p
// touches just as many cells that are not open, they are all mines, and those
// without a flag are listed. Flags are not trusted, so the list is never wrong.
func (v View) MinesAround(p Point) []Point {
	number := v.At(p)
	if !number.IsOpen() {
		return nil
	}
	var unflagged []Point
	covered := 0
	for q := range v.Neighbours(p) {
		if v.At(q).IsOpen() {
			continue
		}
		covered++
		if v.At(q) != Flagged {
			unflagged = append(unflagged, q)
		}
	}
	if covered != int(number) {
		return nil
	}
	return unflagged
}

func (b *board) flagAround(number Point) bool {
	cells := b.view.MinesAround(number)
	for _, p := range cells {
		b.view.Cells[b.view.Index(p)] = Flagged
	}
	b.flags += len(cells)
	return len(cells) > 0
}
