// Package handlers assembles the site: it routes requests to the handlers of
// each game, behind the protections that all of them share.
package handlers

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"log/slog"
	"net/http"
	"regexp"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/cellar-games/cellar/games/life/library"
	"github.com/cellar-games/cellar/handlers/daily"
	"github.com/cellar-games/cellar/handlers/internal/minestable"
	"github.com/cellar-games/cellar/handlers/internal/results"
	"github.com/cellar-games/cellar/handlers/life"
	"github.com/cellar-games/cellar/handlers/minesweeper"
	"github.com/cellar-games/cellar/handlers/races"
	"github.com/cellar-games/cellar/handlers/records"
	"github.com/cellar-games/cellar/handlers/replays"
	"github.com/cellar-games/cellar/handlers/session"
	"github.com/cellar-games/cellar/handlers/train"
	"github.com/cellar-games/cellar/handlers/web"
	"github.com/cellar-games/cellar/internal/store"
	"github.com/cellar-games/cellar/internal/study"
	"github.com/cellar-games/cellar/internal/work"
	"github.com/cellar-games/cellar/templates"
)

// Config is what a site is made from.
type Config struct {
	Store    *store.Store
	Work     *work.Pools
	Logger   *slog.Logger
	BasePath string           // "" or a path such as "/games"
	Now      func() time.Time // the server's clock; nil means time.Now
	Zone     *time.Location   // where days begin and end; nil means UTC
	Rules    fs.FS            // Life's NAME.rule files; nil means none
	Patterns library.Catalog  // Life's library; the zero value has only what is built in
}

// New returns the whole site, once games that an earlier release stored are up to
// date. Work that outlives a request ends with ctx.
func New(ctx context.Context, config Config) (http.Handler, error) {
	basePath, err := CleanBasePath(config.BasePath)
	if err != nil {
		return nil, err
	}
	set, err := templates.Parse(basePath)
	if err != nil {
		return nil, err
	}
	if err := results.Upgrade(ctx, config.Store, config.Logger); err != nil {
		return nil, fmt.Errorf("cannot bring the stored games up to date: %w", err)
	}
	site := &web.Site{
		Sessions: session.NewManager(config.Store, basePath), Templates: set,
		Store: config.Store, Work: config.Work, Logger: config.Logger, Now: config.Now,
		Zone: cmp.Or(config.Zone, time.UTC), Rules: config.Rules, Patterns: config.Patterns, Lifetime: ctx,
		Studies: study.NewWorker(ctx, config.Store, config.Work, config.Logger),
	}
	if site.Now == nil {
		site.Now = time.Now
	}

	return withGzip(headAsGet(newRouter(site, basePath)))
}

func newRouter(site *web.Site, basePath string) *echo.Echo {
	router := echo.New()
	router.HTTPErrorHandler = site.HandleError
	router.Pre(removeTrailingSlash(basePath + "/"))
	router.Use(nameRoute, recoverPanics(), secure())
	if basePath != "" {
		router.GET(basePath, func(c echo.Context) error { return c.Redirect(http.StatusFound, basePath+"/") })
	}
	routes := router.Group(basePath)
	registerSite(routes, site)
	table := minesweeper.Register(routes, site, records.Keeper{})
	front := home{life: life.Register(routes, site), mines: minestable.From(table)}
	routes.GET("/", site.Page(front.show))
	records.Register(routes, site, front.life)
	daily.Register(routes, site, table)
	races.Register(routes, site)
	replays.Register(routes, site, table)
	train.Register(routes, site, front.mines)
	return router
}

var basePathPattern = regexp.MustCompile(`^(/[A-Za-z0-9_~-][A-Za-z0-9._~-]*)*$`)

// CleanBasePath gives a base path as the site uses it: "", or "/games" for any
// of "games", "/games" and "/games/".
func CleanBasePath(path string) (string, error) {
	clean := strings.TrimSuffix("/"+strings.Trim(path, "/"), "/")
	if !basePathPattern.MatchString(clean) {
		return "", fmt.Errorf("the base path %q must be a plain path such as /games", path)
	}
	return clean, nil
}
