package life

import (
	"fmt"
	"math/bits"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/cellar-games/cellar/games/life/quad"
	"github.com/cellar-games/cellar/games/life/view"
	"github.com/cellar-games/cellar/games/life/workbench"
	"github.com/cellar-games/cellar/templates"
)

const (
	// maxSoupSide keeps a soup that fills a window, however far it is zoomed out, quick to run.
	maxSoupSide = 512
	// minSoupPercent is several times the least chance that a random fill can give a cell.
	minSoupPercent = 0.01
	// randomSeeds is the number of seeds to choose from: twelve digits can still be copied by hand.
	randomSeeds = 1e12
)

// soup replaces the universe with random cells.
func soup(req *request) error {
	recipe, err := req.soupRecipe()
	if err != nil {
		return err
	}
	if err := req.reserveForEdit(req.soupBytes(float64(recipe.Width), float64(recipe.Height))); err != nil {
		return err
	}
	if err := req.MakeSoup(req.ctx, recipe); err != nil {
		return err
	}
	made := req.LastSoup
	if req.r.Field("width") != "" && (made.Width != recipe.Width || made.Height != recipe.Height) {
		req.showMessage(fmt.Sprintf("The soup is %d × %d, to suit its symmetry, the rule and the grid.", made.Width, made.Height))
	}
	if err := req.warnIfRuleLacks(made.Symmetry); err != nil {
		return err
	}
	return req.announceFigures("Random soup. ")
}

// soupRecipe reads the fields of a soup, each of which may be left out or empty.
func (req *request) soupRecipe() (recipe workbench.SoupRecipe, err error) {
	recipe = req.windowSoup()
	if req.r.Word("width") != "" || req.r.Word("height") != "" {
		recipe.Width, err = req.r.Int("width")
		if err != nil {
			return recipe, err
		}
		recipe.Height, err = req.r.Int("height")
		if err != nil {
			return recipe, err
		}
	}
	recipe.Symmetry = req.r.Word("symmetry")
	recipe.Seed = req.r.Field("seed")
	if req.r.Word("seed") == "" || req.r.Has("reseed") {
		recipe.Seed = strconv.FormatUint(rand.Uint64N(randomSeeds), 10)
	}
	recipe.Percent, err = parsePercent(req.r.Word("density"))
	return recipe, err
}

// windowSoup returns a recipe with a size that fills most of the window.
func (req *request) windowSoup() workbench.SoupRecipe {
	window := req.View.ZoomTo(min(req.View.Zoom(), view.Normal-2)).Window()
	side := func(cells int) int { return min(max(cells*3/4, 16), maxSoupSide) }
	return workbench.SoupRecipe{Width: side(window.Columns), Height: side(window.Rows)}
}

// parsePercent reads a density such as "37.5", "37,5" or "50 %". It gives 0 for "".
func parsePercent(text string) (float64, error) {
	if text == "" {
		return 0, nil
	}
	number := strings.TrimSpace(strings.TrimSuffix(text, "%"))
	percent, err := strconv.ParseFloat(strings.Replace(number, ",", ".", 1), 64)
	if inRange := percent >= minSoupPercent && percent <= 100; err != nil || !inRange {
		return 0, invalid("the density must be a percentage from %v to 100, such as 37.5, not %.40q", minSoupPercent, text)
	}
	return percent, nil
}

// warnIfRuleLacks says when a soup's symmetry is not one that its rule keeps.
func (req *request) warnIfRuleLacks(code string) error {
	present, err := req.AnyRule(req.ctx)
	if err != nil {
		return err
	}
	lacks := func(turn quad.Symmetry) bool { return !present.Symmetric(turn) }
	for _, symmetry := range workbench.SoupSymmetries() {
		if symmetry.Code == code && slices.ContainsFunc(symmetry.Turns, lacks) {
			req.showMessage("Under this rule, the soup may lose its symmetry as it runs.")
		}
	}
	return nil
}

// soupForm fills the soup dialog with the latest soup's recipe, so that it can be varied.
func (req *request) soupForm() (*templates.LifeSoupForm, error) {
	present, err := req.AnyRule(req.ctx)
	form := &templates.LifeSoupForm{SoupRecipe: req.windowSoup(), UsualPercent: workbench.UsualSoupPercent(present)}
	if req.LastSoup != nil {
		form.SoupRecipe = *req.LastSoup
	}
	return form, err
}

func showSoupForm(req *request) error {
	form, err := req.soupForm()
	if err != nil {
		return err
	}
	return req.r.Render("life-soup-fields", form)
}

// soupBytes is about the memory of a random fill: half a byte to a cell, for each
// bit of a state.
func (req *request) soupBytes(width, height float64) int64 {
	side := func(cells float64) float64 { return min(max(cells, 0), workbench.MaxSoup) }
	return int64(side(width)*side(height)/2) * int64(bits.Len(uint(req.Now().States()-1)))
}
