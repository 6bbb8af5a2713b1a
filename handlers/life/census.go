package life

import (
	"fmt"
	"image"

	"github.com/dustin/go-humanize"

	"github.com/cellar-games/cellar/handlers/internal/revision"
	"github.com/cellar-games/cellar/templates"
)

// markCensusRow shows where the objects in a row of the census are.
func markCensusRow(req *request) error {
	row, err := req.r.Int("row")
	if err != nil {
		return err
	}
	finding, err := req.Reported(req.ctx)
	if err != nil {
		return err
	}
	// A revision does not cover the finding, which another tab may have closed.
	if row != 0 && finding.Places(row) == nil && req.r.Has(revision.Field) {
		return errChanged
	}
	within, err := req.uncoveredPart()
	if err != nil {
		return err
	}
	if err := req.MarkRow(req.ctx, row, within); err != nil {
		return err
	}
	if row == 0 {
		req.announce("Nothing is marked.")
		return nil
	}
	tally, places := finding.Census[row-1], finding.Places(row)
	req.announce("%s: %d marked, the first at %v, %v.", tally.Name, len(places), places[0].Min.X, places[0].Min.Y)
	if len(places) < tally.Count {
		req.showMessage(fmt.Sprintf("Only %s of them are marked.", humanize.Comma(int64(len(places)))))
	}
	if finding.Generation.Cmp(req.Now().Generation) != 0 {
		req.showMessage(fmt.Sprintf("The marks show where they will be at generation %s.", templates.LifeFigure{Int: finding.Generation}.Short()))
	}
	return nil
}

// uncoveredPart returns the pixels of the window that are clear of the census and the
// figures. The page says where they begin. Without script, that is a guess.
func (req *request) uncoveredPart() (image.Rectangle, error) {
	width, height := req.View.Size()
	if !req.r.Has("uncovered") {
		return image.Rect(width/3, height/4, width, height), nil
	}
	corner, err := req.pair("uncovered")
	// However small the window, some of it is used.
	left, top := min(max(corner.X, 0), width*2/3), min(max(corner.Y, 0), height/2)
	return image.Rect(left, top, width, height), err
}
