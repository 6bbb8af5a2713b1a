package replayload

import (
	"net/http"

	"github.com/cellar-games/cellar/handlers/web"
	"github.com/cellar-games/cellar/internal/store"
	"github.com/cellar-games/cellar/templates"
)

// Script takes the files that are dropped on a page.
const Script = "mines/replay-drop.js"

const recordsPath = "/records?mode=" + store.FileMode

// NewView returns the page of replay files, before any is loaded.
func NewView(r *web.Request) *templates.ReplayFiles {
	view := &templates.ReplayFiles{Page: r.Page("Replay files", "records"), RecordsPath: recordsPath}
	view.Page.Styles, view.Page.Scripts = []string{"mines/replay-files.css"}, []string{Script}
	return view
}

// manyFiles take long enough for a progress bar.
const manyFiles = 100

// showProgress sends the top of the page early, and then a new bar for each percent.
// A browser shows a page as it arrives, so this needs no script. It waits for a first
// game, so that an upload with none is still refused with a status.
func (l *loader) showProgress() error {
	report, set := l.report, l.r.Site.Templates
	percent := 100 * report.Done() / report.Total
	if report.Total < manyFiles || report.Read == 0 || percent == l.shown || l.r.FromScript() {
		return nil
	}
	l.shown = percent
	if l.stream == nil {
		l.r.SetHeader("X-Accel-Buffering", "no") // nginx would hold the page back
		l.stream = l.r.Stream("text/html; charset=utf-8")
		if err := set.Render(l.stream, "replay-files-top", report); err != nil {
			return err
		}
	}
	if err := set.Render(l.stream, "replay-files-progress", report); err != nil {
		return err
	}
	return http.NewResponseController(l.stream).Flush()
}

// answer opens the review of a single game, or else says what came of each file.
// Err is what stopped the loading, if anything did.
func (l *loader) answer(err error) error {
	r, report := l.r, l.report
	if err != nil && report.Read == 0 {
		return err
	}
	status := http.StatusOK
	if err != nil {
		status, report.Stopped = r.Site.Explain(err)
	}
	switch {
	case l.stream != nil:
		return r.Site.Templates.Render(l.stream, "replay-files-rest", report)
	case report.Total == 1 && report.Read == 1 && err == nil:
		return r.Redirect(report.Games[0].Game.Replay)
	case report.Total == 1 && report.Read == 0:
		return web.Invalid(report.Refusals[0].Cause)
	case report.Read == 0:
		status = http.StatusUnprocessableEntity
	}
	if !r.FromScript() {
		r.SetStatus(status)
		return r.Render("replay-files-page", report)
	}
	if report.Read == report.Total && err == nil {
		return r.Redirect(recordsPath)
	}
	r.SetStatus(status)
	return r.Render("notice", report.InOneLine())
}
