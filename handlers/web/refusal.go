package web

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/cellar-games/cellar/internal/store"
	"github.com/cellar-games/cellar/internal/work"
	"github.com/cellar-games/cellar/templates"
)

// A refusal is an error whose text is meant for the visitor.
type refusal struct {
	status int
	cause  error
}

func (r refusal) Error() string { return r.cause.Error() }
func (r refusal) Unwrap() error { return r.cause }

// Refuse makes an error that the visitor reads as a sentence, with this status.
// Keep 409 for a tab that shows an older game: on it the page drops its queue.
func Refuse(status int, format string, args ...any) error {
	return refusal{status, fmt.Errorf(format, args...)}
}

// Invalid passes on a complaint about the visitor's input. It is nil for nil.
func Invalid(err error) error {
	if err == nil {
		return nil
	}
	return refusal{http.StatusUnprocessableEntity, err}
}

// ErrNotFound refuses an address that leads nowhere.
var ErrNotFound = Refuse(http.StatusNotFound, "there is nothing at this address")

// Explain turns any error into a status and a sentence fit for a visitor. What
// is unexpected is logged, and its detail hidden.
func (s *Site) Explain(err error) (status int, sentence string) {
	for _, known := range []refusal{
		{http.StatusServiceUnavailable, store.ErrFull},
		{http.StatusServiceUnavailable, store.ErrUnavailable},
		{http.StatusServiceUnavailable, store.ErrConflict},
		{http.StatusServiceUnavailable, work.ErrBusy},
		{http.StatusServiceUnavailable, work.ErrMemory},
		{http.StatusUnprocessableEntity, work.ErrTime},
	} {
		if errors.Is(err, known.cause) {
			if errors.Is(err, store.ErrUnavailable) {
				s.Logger.Error("storage failed", "error", err)
			}
			return known.status, templates.Sentence(known.Error())
		}
	}
	if errors.Is(err, context.Canceled) {
		return http.StatusServiceUnavailable, "The request was cut short; try again."
	}
	if refused, ok := errors.AsType[refusal](err); ok {
		return refused.status, templates.Sentence(refused.Error())
	}
	if routing, ok := errors.AsType[*echo.HTTPError](err); ok {
		switch routing.Code {
		case http.StatusNotFound:
			return s.Explain(ErrNotFound)
		case http.StatusMethodNotAllowed:
			return routing.Code, "This address does not take that kind of request."
		}
	}
	s.Logger.Error("request failed", "error", err)
	return http.StatusInternalServerError, "Something went wrong on the server. Your game is as it was."
}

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
	_ = r.send() // a visitor who has left cannot be told
}

func (r *Request) renderErrorPage(status int, sentence string) error {
	title, back := "That did not work", "/"
	switch section, _, _ := strings.Cut(strings.TrimPrefix(r.HTTP.URL.Path, r.Site.Templates.URL("/")), "/"); {
	case status == http.StatusNotFound:
		title = "Not found"
	case section == "mines" || section == "life" || section == "daily" || section == "records" || section == "settings":
		back += section
	}
	if status < http.StatusInternalServerError {
		_ = r.Load() // only for the visitor's theme
	}
	return r.Render("error-page", templates.ErrorPage{Page: r.Page(title, ""), Sentence: sentence, Back: back})
}
