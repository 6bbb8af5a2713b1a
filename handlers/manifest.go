package handlers

import (
	"encoding/json"

	"github.com/cellar-games/cellar/handlers/web"
	"github.com/cellar-games/cellar/static"
)

// manifest lets a phone add the site to its home screen.
func manifest(r *web.Request) error {
	url := r.Site.Templates.URL
	icon := func(side string) map[string]string {
		return map[string]string{
			"src": url(static.Path("icons/icon-" + side + ".png")), "sizes": side + "x" + side,
			"type": "image/png", "purpose": "any maskable",
		}
	}
	return json.NewEncoder(r.Body("application/manifest+json")).Encode(map[string]any{
		"name": "Cellar", "short_name": "Cellar", "description": "Minesweeper and Conway's Life",
		"start_url": url("/"), "scope": url("/"), "display": "standalone",
		"background_color": "#edebe6", "theme_color": "#faf9f6",
		"icons": []map[string]string{icon("192"), icon("512")},
	})
}
