package life

import (
	"bytes"
	"errors"
	"net/http"

	"github.com/cellar-games/cellar/games/life/view"
	"github.com/cellar-games/cellar/games/life/workbench"
	"github.com/cellar-games/cellar/internal/runner"
	"github.com/cellar-games/cellar/templates"
)

var styles = []string{"life/picture.css", "life/page.css", "life/patterns.css", "life/dialogs.css", "life/palette.css", "life/small-screens.css"}

// The page names every module, so that the browser fetches them all at once.
var scripts = []string{
	"life/page.js", "life/view.js", "life/play.js", "life/sliders.js", "life/palette.js", "life/pointer.js", "life/hover.js",
	"life/files.js", "life/clipboard.js", "life/library.js", "life/dialogs.js", "life/keys.js", "life/controls.js",
}

func showPage(req *request) error {
	if req.News != "" {
		req.showMessage(req.News)
	}
	// Until script has measured the window, the picture must cover any.
	v := req.View
	if v.Equal(v.Resize(view.Viewport{}.Size())) {
		v = v.Resize(1920, 1200)
	}
	board, err := req.board(v)
	if err != nil {
		if errors.Is(err, runner.ErrGone) && req.sessionChanged() {
			return err
		}
		// The tools must still be there to clear what cannot be shown.
		status, sentence := req.h.site.Explain(markRefusal(err))
		if status >= http.StatusInternalServerError {
			return err
		}
		req.r.Notify(sentence)
		req.Stamp, req.Finding = nil, workbench.Blob{}
		present, _ := req.AnyRule(req.ctx) // if it cannot be had, the board shows B/S
		board = req.withRequestState(req.drawScene(templates.LifeScene{Rule: present, Pen: 1}, v))
	}
	page := templates.LifePage{Page: req.r.Page("Life", "life"), Board: board, MaxUpload: maxUpload, AllRules: req.r.Has("rules")}
	page.Styles, page.Scripts = styles, scripts
	page.Description = "Conway's Life on an endless plane: draw, open any pattern, and go to any generation."
	if name := req.Title().Name; name != "" {
		page.Title += " · " + name
	}
	if req.linkID != "" {
		page.Description = "A pattern shared from Cellar: " + caption(req.Now(), board.Population) + "."
		page.Preview = "/life/s/" + req.linkID + "/preview.png"
	}
	page.About, _ = req.about() // if the pattern cannot be read, the notice says so already
	if req.r.Has("soup") {
		page.Soup, _ = req.soupForm() // as above
	}
	page.Link, err = req.existingLink()
	if err != nil {
		return err
	}
	page.Library, err = req.library()
	if err != nil {
		return err
	}
	return req.r.Render("life-page", page)
}

// sessionChanged reports whether the session has been stored again since it was read.
func (req *request) sessionChanged() bool {
	now, err := req.h.site.Sessions.Load(req.ctx, req.r.Session.Token())
	return err == nil && !bytes.Equal(now.Get(recordName), req.r.Session.Get(recordName))
}
