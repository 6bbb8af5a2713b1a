package handlers

import (
	"io"

	"github.com/labstack/echo/v4"

	"github.com/cellar-games/cellar/handlers/web"
	"github.com/cellar-games/cellar/static"
)

// registerSite adds the routes that belong to neither game.
func registerSite(routes *echo.Group, site *web.Site) {
	routes.GET("/healthz", site.Handle(0, health))
	routes.GET("/manifest.webmanifest", site.Handle(0, manifest))
	routes.GET("/static/:fingerprint/*", func(c echo.Context) error {
		return serveStatic(c, c.Param("fingerprint"), c.Param("*"))
	})
	routes.GET("/favicon.ico", func(c echo.Context) error { return serveStatic(c, "", "icons/icon-192.png") })
	routes.GET("/settings", site.Page(showSettings))
	routes.POST("/settings", site.Action(saveSettings))
}

func serveStatic(c echo.Context, fingerprint, name string) error {
	if !static.Serve(c.Response(), c.Request(), fingerprint, name) {
		return web.ErrNotFound
	}
	return nil
}

func health(r *web.Request) error {
	if err := r.Site.Store.Check(r.Context()); err != nil {
		return err
	}
	_, err := io.WriteString(r.Body("text/plain; charset=utf-8"), "ok\n")
	return err
}
