// Package minesweeper serves the ordinary game of Minesweeper, with its coach,
// and the analysis page. Package minestable keeps the game and plays its moves.
package minesweeper

import (
	"github.com/labstack/echo/v4"

	"github.com/cellar-games/cellar/handlers/internal/minestable"
	"github.com/cellar-games/cellar/handlers/web"
	"github.com/cellar-games/cellar/templates"
)

// Register adds the routes of the ordinary game, and returns its table.
func Register(routes *echo.Group, site *web.Site, keeper Keeper) *Table {
	released := &Table{Path: "/mines", Record: "mines", Keeper: keeper, Coached: true}
	table := minestable.From(released)
	change := func(apply func(*web.Request, *minestable.State) error) echo.HandlerFunc {
		return site.Action(func(r *web.Request) error { return minestable.Load(r, table).Change(r, apply) })
	}
	assist := func(apply func(*web.Request, *minestable.State) error) echo.HandlerFunc {
		return site.Action(func(r *web.Request) error { return minestable.Load(r, table).ChangeUnlessPaused(r, apply) })
	}
	routes.GET("/mines", site.Page(func(r *web.Request) error { return minestable.Load(r, table).RenderPage(r) }))
	routes.GET("/mines/export", site.Page(func(r *web.Request) error { return minestable.Load(r, table).Export(r) }))
	routes.GET("/mines/help", site.Page(showHelp))
	routes.POST("/mines/move", site.Action(func(r *web.Request) error { return minestable.Load(r, table).Move(r) }))
	routes.POST("/mines/new", change(newGame))
	routes.POST("/mines/again", change(again))
	routes.POST("/mines/hint", assist(hint))
	routes.POST("/mines/safe", assist(anythingSafe))
	routes.POST("/mines/odds", assist(odds))
	routes.POST("/mines/undo", assist(undo))
	routes.POST("/mines/pause", site.Action(func(r *web.Request) error { return minestable.Load(r, table).SetPaused(r, true) }))
	routes.POST("/mines/resume", site.Action(func(r *web.Request) error { return minestable.Load(r, table).SetPaused(r, false) }))
	routes.POST("/mines/import", site.Handle(importLimit, func(r *web.Request) error { return importBoard(r, table) }))
	registerAnalysis(routes, site)
	return released
}

func showHelp(r *web.Request) error {
	page := r.Page("How to play", "mines")
	page.Styles = []string{"mines/board.css", "train/lessons.css"}
	return r.Render("mines-help-page", templates.MinesHelp{Page: page})
}
