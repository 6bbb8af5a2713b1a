package handlers

import (
	"errors"
	"fmt"
	"net/http"
	"runtime/debug"
	"strings"

	"github.com/klauspost/compress/gzhttp"
	"github.com/klauspost/compress/gzip"
	"github.com/labstack/echo/v4"

	"github.com/cellar-games/cellar/handlers/guard"
	"github.com/cellar-games/cellar/handlers/web"
)

// Life's zoomed-out frames are PNGs inside the SVG, hence data: for images.
const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; " +
	"connect-src 'self'; manifest-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"

// protect sets the security headers, and refuses posts from other sites.
func protect() echo.MiddlewareFunc {
	crossOrigin := http.NewCrossOriginProtection()
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			c.Response().Before(func() { setPolicies(c.Response().Header()) })
			if crossOrigin.Check(c.Request()) != nil {
				return web.Refuse(http.StatusForbidden, "posts from other sites are refused")
			}
			return next(c)
		}
	}
}

func setPolicies(header http.Header) {
	header.Set("X-Content-Type-Options", "nosniff")
	// Scripts and stylesheets obey the page that loads them, and on each of them
	// the policies would add up to kilobytes of a first visit.
	if kind, _, _ := strings.Cut(header.Get("Content-Type"), ";"); kind == "text/javascript" || kind == "text/css" {
		return
	}
	header.Set("Content-Security-Policy", contentPolicy)
	// On plain HTTP the cross-origin check reads Origin, which no-referrer would blank.
	header.Set("Referrer-Policy", "same-origin")
}

func nameRoute(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		guard.NameRoute(c.Request(), c.Path())
		return next(c)
	}
}

// recoverPanics makes a panic an error like any other: logged, with nothing stored.
func recoverPanics(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) (err error) {
		defer func() {
			switch cause := recover(); cause {
			case nil:
			case http.ErrAbortHandler:
				panic(cause)
			default:
				err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
			}
		}()
		return next(c)
	}
}

// forgiving lets /mines/ reach /mines, and routes HEAD to the GET handlers.
// net/http still sees the original request, and so drops the body.
func forgiving(home string, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if path := r.URL.Path; path != home && path != "/" {
			r.URL.Path = strings.TrimSuffix(path, "/")
		}
		if r.Method == http.MethodHead {
			r = r.Clone(r.Context())
			r.Method = http.MethodGet
		}
		next.ServeHTTP(w, r)
	})
}

// compressed packs whole pages tightly, since they are most of a first visit,
// and everything else quickly, since there is an answer for each click.
func compressed(next http.Handler) (http.Handler, error) {
	tightly, tightErr := gzhttp.NewWrapper(gzhttp.CompressionLevel(gzip.DefaultCompression), gzhttp.EnableZstd(false))
	quickly, quickErr := gzhttp.NewWrapper(gzhttp.CompressionLevel(gzip.BestSpeed), gzhttp.EnableZstd(false))
	if err := errors.Join(tightErr, quickErr); err != nil {
		return nil, err
	}
	pages, others := tightly(next), quickly(next)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if guard.WantsPage(r) {
			pages(w, r)
		} else {
			others(w, r)
		}
	}), nil
}
