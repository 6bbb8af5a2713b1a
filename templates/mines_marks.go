package templates

import (
	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/games/mines/coach"
)

// Mark puts a sprite over cells, and adds a note to their spoken labels.
func (p *MinesPicture) Mark(sprite, note string, cells ...mines.Point) {
	if len(cells) == 0 {
		return
	}
	var path runPath
	for _, cell := range cells {
		path.add(cell.X, cell.Y, 1)
		p.note(cell, note)
	}
	p.Marks = append(p.Marks, minesLayer{sprite, string(path.data)})
}

// Cover is [MinesPicture.Mark] for a sprite that hides the tile. A flag keeps a
// badge, since its cell will not open, and an exploded mine stays in sight.
func (p *MinesPicture) Cover(sprite, note string, cells ...mines.Point) {
	p.Mark(sprite, note, cells...)
	var flags, hits []mines.Point
	for _, cell := range cells {
		switch p.tiles[p.Index(cell)] {
		case uint8(mines.Flagged), wrongFlagTile:
			flags = append(flags, cell)
		case hitTile:
			hits = append(hits, cell)
		}
	}
	p.Mark("flag-badge", "", flags...)
	p.Mark("hit", "", hits...)
	p.Mark("outline", "", hits...)
}

func (p *MinesPicture) note(cell mines.Point, note string) {
	if p.notes == nil {
		p.notes = map[int]string{}
	}
	if note != "" {
		p.notes[p.Index(cell)] = note
	}
}

// ShowAdvice draws the marks that a hint's reason speaks of.
func (p *MinesPicture) ShowAdvice(advice coach.Advice) {
	p.Mark("outline", "used by the hint", advice.Clues...)
	p.Mark("dot", "dotted", advice.Shared...)
	p.Cover("danger", "provably a mine", advice.Mines...)
	p.Cover("tick", "provably safe", advice.Safe...)
	if advice.Kind == coach.BestGuess {
		p.Cover("ring", "best guess", advice.Guess)
	}
}
