package web

import (
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/cellar-games/cellar/internal/store"
	"github.com/cellar-games/cellar/internal/work"
	"github.com/cellar-games/cellar/templates"
)

// HandleError answers a failed request: with a notice for htmx, a page for a
// browser, and the bare sentence for anything else.
func (s *Site) HandleError(err error, c echo.Context) {
	if c.Response().Committed {
		return
	}
	status, sentence := s.Explain(err)
	r := s.newRequest(c)
	defer r.release()
	r.SetStatus(status)
	if status == http.StatusServiceUnavailable {
		r.SetHeader("Retry-After", "2")
		if errors.Is(err, work.ErrBusy) || errors.Is(err, work.ErrMemory) || errors.Is(err, store.ErrFull) {
			r.SetHeader("Cellar-Retry", "no") // waiting would hold up the clicks queued behind it
		}
	}
	switch {
	case r.FromScript():
		err = r.Render("notice", sentence)
	case strings.Contains(r.HTTP.Header.Get("Accept"), "text/html"):
		err = r.renderErrorPage(status, sentence)
	default:
		_, err = fmt.Fprintln(r.Body("text/plain; charset=utf-8"), sentence)
	}
	if err != nil {
		s.Logger.Error("rendering an error failed", "error", err)
	}
	_ = r.send() // fails only if the visitor has gone
}

func (r *Request) renderErrorPage(status int, sentence string) error {
	title, back := "That did not work", "/"
	section, rest, _ := strings.Cut(strings.TrimPrefix(r.HTTP.URL.Path, r.Site.Templates.URL("/")), "/")
	switch {
	case status == http.StatusNotFound:
		title = "Not found"
	case section == "mines" || section == "life" || section == "daily" || section == "records" || section == "settings",
		section == "learn" || section == "train":
		back += section
	case section == "races":
		race, _, _ := strings.Cut(rest, "/")
		back = strings.TrimSuffix("/races/"+url.PathEscape(race), "/")
	}
	if status < http.StatusInternalServerError {
		_ = r.Load() // only for the visitor's theme
	}
	return r.Render("error-page", templates.ErrorPage{Page: r.Page(title, ""), Sentence: sentence, Back: back})
}
