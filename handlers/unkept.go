package handlers

import (
	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/handlers/web"
	"github.com/cellar-games/cellar/templates"
)

// unkept is the keeper of a site that stores no results.
type unkept struct{}

func (unkept) Keep(*web.Request, *mines.Game) error { return nil }

func (unkept) Standing(*web.Request, *mines.Game) (templates.MinesStanding, error) {
	return templates.MinesStanding{}, nil
}
