// Package records keeps the results of Minesweeper games, shows a player theirs,
// and lets them move, download, load and delete all their data.
package records

import (
	"github.com/labstack/echo/v4"

	"github.com/cellar-games/cellar/handlers/internal/replayload"
	"github.com/cellar-games/cellar/handlers/web"
)

// Register adds the routes of the records page and of a player's data.
func Register(routes *echo.Group, site *web.Site, shelf Shelf) {
	h := handler{shelf}
	routes.GET("/records", site.Page(showRecords))
	routes.GET("/records/insight", site.Page(showInsight))
	routes.GET("/records/data", site.Page(showData))
	routes.GET("/records/export", site.Page(h.download))
	routes.POST("/records/import", site.Upload(maxUpload, h.load))
	routes.GET("/records/replays", site.Page(showReplayFiles))
	routes.POST("/records/replays", site.UploadMany(replayload.MaxUpload, replayload.MaxFiles, replayload.Load))
	routes.POST("/records/delete", site.Handle(web.FormLimit, deleteEverything))
	routes.POST("/records/devices/sign-out", site.Action(signOut))
	routes.POST("/records/devices/separate", site.Action(separateDevice))
	routes.POST("/move", site.Action(makeLink))
	routes.GET("/move/:code", site.Page(showLink))
	routes.POST("/move/:code", site.Handle(web.FormLimit, h.useLink))
}
