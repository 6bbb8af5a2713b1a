// Package life serves Life: its page, the posts that work on a universe, the
// stream of frames while it plays, and the jobs that outlast a request.
//
// Every post loads a workbench from the session, makes one change and stores it
// again. A stream and a job run the rule outside the session's lock, and store
// what they reach about once a second, unless the pattern has been edited
// meanwhile. That is why drawing works while a pattern plays, and why any instance
// can take any request.
//
// To follow a post, read request.go and then its action. To follow a frame, read
// play.go, stream.go and playback.go. To follow a job, read jobs.go and job_progress.go.
package life

import (
	"github.com/labstack/echo/v4"

	"github.com/cellar-games/cellar/handlers/web"
	"github.com/cellar-games/cellar/internal/runner"
)

// A Handler serves Life for one site.
type Handler struct {
	site      *web.Site
	runner    *runner.Runner
	workers   workers
	playbacks playbacks
	embeds    *embedCache
}

// Register adds Life's routes.
func Register(routes *echo.Group, site *web.Site) *Handler {
	h := &Handler{site: site, runner: runner.New(site.Lifetime, site.Store, site.Work), embeds: newEmbedCache(site)}
	addGet := func(path string, handle web.Handler) {
		routes.GET("/life"+path, site.Handle(web.FormLimit, h.catchUp(handle)))
	}
	addPost := func(path string, handle web.Handler) {
		routes.POST("/life"+path, site.Handle(web.FormLimit, h.catchUp(handle)))
	}

	routes.GET("/life", site.Page(h.catchUp(h.get(showPage))))
	addGet("/frame", h.get((*request).show))
	addGet("/progress", h.get(showProgress))
	addGet("/about", h.get(showAbout))
	addGet("/why", h.get(showReason))
	addGet("/library", h.getOwn(showLibrary))
	addGet("/rules", showRules)
	addGet("/link", h.get(showExistingLink))
	addGet("/soup", h.get(showSoupForm))
	addGet("/export", h.withExportSlot(h.get(export)))

	routes.GET("/life/tour", site.Page(showTour))
	routes.POST("/life/tour", site.Handle(web.FormLimit, actInTour))

	addPost("/new", h.post(replacesUniverse, asShown(newUniverse)))
	addPost("/clear", h.post(replacesUniverse, asShown(clearUniverse)))
	addPost("/soup", h.withShortSlot(h.post(replacesUniverse, asShown(soup))))
	addPost("/open", h.openingHosted(h.post(replacesUniverse, asShown(openEntry))))
	routes.POST("/life/import", site.Handle(maxUpload+web.FormLimit, h.catchUp(h.withShortSlot(h.importPattern))))

	addPost("/toggle", h.post(changesUniverse, toggle))
	addPost("/stroke", h.post(changesUniverse, stroke))
	addPost("/rule", h.post(changesUniverse, asShown(setRule)))
	addPost("/trails", h.post(changesUniverse, setTrails))
	addPost("/undo", h.post(changesUniverse, asShown(undo)))
	addPost("/redo", h.post(changesUniverse, asShown(redo)))
	addPost("/selection", h.withShortSlot(h.post(changesUniverse, editSelection)))
	addPost("/stamp", h.withShortSlot(h.post(changesUniverse, asShown(editStamp))))

	addPost("/cursor", h.post(readsUniverse, moveCursor))
	addPost("/select", h.post(readsUniverse, asShown(selectCells)))
	addPost("/view", h.post(readsUniverse, moveView))
	addPost("/options", h.post(readsUniverse, setOptions))

	addPost("/step", h.postWithJob(asShown(step)))
	addPost("/back", h.postWithJob(asShown(back)))
	addPost("/goto", h.postWithJob(asShown(goTo)))
	addPost("/scrub", h.postWithJob(asShown(scrub)))
	addPost("/reset", h.post(changesUniverse, asShown(reset)))
	addPost("/stop", h.post(readsUniverse, stop))
	addPost("/play", h.post(changesUniverse, asShown(play)))
	addPost("/pause", h.postWithJob(pause))
	addGet("/stream", h.stream)

	addPost("/identify", h.postWithJob(asShown(startIdentifying)))
	addPost("/settle", h.postWithJob(asShown(startSettling)))
	addPost("/census", h.post(readsUniverse, asShown(markCensusRow)))
	addPost("/dismiss", h.post(readsUniverse, dismiss))

	addPost("/save", h.withShortSlot(h.post(keepsUniverse, save)))
	addPost("/share", h.withShortSlot(h.post(keepsUniverse, share)))
	addPost("/forget", h.post(ignoresUniverse, forget))
	routes.GET("/life/s/:share", site.Page(h.get(showPage)))
	addGet("/s/:share/preview.png", h.withShortSlot(h.get(showPreview)))
	addGet("/s/:share/thumbnail.png", h.withShortSlot(h.get(showThumbnail)))

	routes.GET("/life/embed/:name", site.Handle(0, h.showEmbed))
	routes.GET("/life/embed/:name/still.png", site.Handle(0, h.showEmbedPicture(stillPicture)))
	routes.GET("/life/embed/:name/moving.gif", site.Handle(0, h.showEmbedPicture(movingPicture)))
	return h
}
