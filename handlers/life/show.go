package life

import (
	"cmp"
	"context"
	"math/big"

	"github.com/cellar-games/cellar/games/life/anyrule"
	"github.com/cellar-games/cellar/games/life/quad"
	"github.com/cellar-games/cellar/games/life/states"
	"github.com/cellar-games/cellar/games/life/view"
	"github.com/cellar-games/cellar/games/life/workbench"
	"github.com/cellar-games/cellar/templates"
)

// cellsAndRule loads the present cells, and the rule that they follow.
func cellsAndRule(ctx context.Context, b *workbench.Bench) (states.Cells, anyrule.Rule, error) {
	cells, err := b.AnyCells(ctx)
	if err != nil {
		return states.Cells{}, anyrule.Rule{}, err
	}
	present, err := b.AnyRule(ctx)
	return cells, present, err
}

// scene loads what a picture of the bench's present cells needs.
func (b *bench) scene(ctx context.Context) (templates.LifeScene, error) {
	cells, present, err := cellsAndRule(ctx, b.Bench)
	if err != nil {
		return templates.LifeScene{}, err
	}
	scene := templates.LifeScene{Cells: cells, Rule: present, Pen: b.PenState(), Previous: b.previousCells()}
	if b.Stamp != nil {
		scene.Stamp, err = b.AnyStampCells(ctx)
		if err != nil {
			return templates.LifeScene{}, err
		}
	}
	scene.Finding, err = b.Reported(ctx)
	return scene, err
}

func (b *bench) drawScene(scene templates.LifeScene, v view.Viewport) templates.LifeBoard {
	board := templates.DrawLifeBoard(b.Bench, scene, v)
	board.RevisionID = revisionOf(b.Bench)
	return board
}

// previousCells returns the previous generation, if newborn cells are to be marked
// and it is at hand.
func (b *bench) previousCells() *quad.Tree {
	if !b.Newborns {
		return nil
	}
	before := b.Now().At(new(big.Int).Sub(b.Now().Generation, big.NewInt(1)))
	if known, ok := b.lease.Recall(before); ok && known.Equal(before) {
		return new(known.Counted(known.Cells))
	}
	return nil
}

func (req *request) board(v view.Viewport) (templates.LifeBoard, error) {
	scene, err := req.scene(req.ctx)
	if err != nil {
		return templates.LifeBoard{}, err
	}
	return req.withRequestState(req.drawScene(scene, v)), nil
}

// withRequestState adds to a board what only the request knows.
func (req *request) withRequestState(board templates.LifeBoard) templates.LifeBoard {
	if req.linkID != "" {
		board.GameID, board.Visiting = req.linkGame(), true
	}
	board.Grows = req.knownToGrow(board.Found)
	board.Said, board.Aloud = req.message, req.messageVisible
	return board
}

// show answers with the board or, without script, the way back to the page.
func (req *request) show() error {
	if !req.r.FromScript() {
		return req.r.Redirect(cmp.Or(req.redirect, "/life"))
	}
	board, err := req.board(req.View)
	if err != nil {
		return err
	}
	return req.r.Render("life-answer", board)
}
