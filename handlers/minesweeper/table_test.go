package minesweeper_test

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"path"
	"testing"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/handlers/daily"
	"github.com/cellar-games/cellar/handlers/minesweeper"
	"github.com/cellar-games/cellar/handlers/records"
	"github.com/cellar-games/cellar/handlers/session"
	"github.com/cellar-games/cellar/handlers/sitetest"
	"github.com/cellar-games/cellar/handlers/web"
	"github.com/cellar-games/cellar/internal/store/storetest"
	"github.com/cellar-games/cellar/internal/work"
	"github.com/cellar-games/cellar/templates"
)

// An ownSite has a table of its own, served only through what the handler packages export.
type ownSite struct{ table *minesweeper.Table }

func startOwnSite(t *testing.T) string {
	db := storetest.Open(t)
	set, err := templates.Parse("")
	if err != nil {
		t.Fatal(err)
	}
	site := &web.Site{
		Sessions: session.NewManager(db, ""), Store: db, Work: work.New(sitetest.Limits()), Templates: set,
		Logger: slog.New(slog.NewTextHandler(t.Output(), nil)), Now: time.Now, Zone: time.UTC, Lifetime: t.Context(),
	}
	own := ownSite{&minesweeper.Table{Path: "/own", Record: "own", Keeper: records.Keeper{}}}
	router := echo.New()
	router.HTTPErrorHandler = site.HandleError
	router.GET("/own", site.Page(own.show))
	router.GET("/own/export", site.Page(own.table.Export))
	router.GET("/own/summary", site.Page(own.summarise))
	router.GET("/own/games/:replay", site.Page(own.exportStored))
	router.POST("/own/new", site.Action(own.start))
	router.POST("/own/move", site.Action(own.table.Move))
	router.POST("/own/again", site.Action(func(r *web.Request) error { return daily.Practise(r, own.table, own.table.Game(r)) }))
	server := httptest.NewServer(router)
	t.Cleanup(server.Close)
	return server.URL
}

func (s ownSite) show(r *web.Request) error {
	view, err := s.table.View(r, "Own", "mines")
	if err != nil {
		return err
	}
	view.Page = s.table.Page(r, "A table of its own", "mines")
	return r.Render("mines-page", view)
}

func (s ownSite) start(r *web.Request) error {
	game, err := mines.NewGame(mines.Description{ID: minesweeper.NewID(), Size: mines.Intermediate, Mode: mines.NoGuess}, nil)
	if err != nil {
		return err
	}
	return errors.Join(s.table.Seat(r, game), r.Redirect("/own"))
}

func (s ownSite) summarise(r *web.Request) error {
	card, err := daily.Card(r)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(r.Body("text/plain"), "%s, under way: %t, daily: %s", s.table.Card(r).Size.Level(), daily.UnderWay(r, s.table), card.State)
	return err
}

func (ownSite) exportStored(r *web.Request) error {
	row, err := records.Find(r, r.Param("replay"))
	if err != nil {
		return err
	}
	game, err := mines.Decode(row.Record)
	if err != nil {
		return err
	}
	r.SetHeader("Outcome", records.GameView(r, row).Outcome)
	return cmp.Or(daily.CheckOpen(r, game), minesweeper.ExportGame(r, game))
}

func TestAProgramCanServeATableOfItsOwn(t *testing.T) {
	t.Parallel()
	visitor := sitetest.NewVisitor(t, startOwnSite(t))
	wantStatus(t, visitor.Submit("/own/new"), http.StatusSeeOther)
	visitor.Must("/own/move", "cell", "3,3")
	wantText(t, visitor.Get("/own").Find("title").Text(), "A table of its own")
	wantText(t, visitor.Get("/own/summary").Text, "intermediate, under way: true, daily: ready")

	review := visitor.Win("/own").Find("#review").AttrOr("href", "")
	replay := path.Base(review)
	if !records.IsSecret(replay) || records.ReplayPath(replay) != review {
		t.Fatalf("the review is at %q", review)
	}
	stored := visitor.Get("/own/games/" + replay)
	wantText(t, stored.Header.Get("Outcome"), "won")
	if want := visitor.Get("/own/export").Text; stored.Text != want {
		t.Errorf("the stored game is\n%s\nbut the table shows\n%s", stored.Text, want)
	}

	wantStatus(t, visitor.Submit("/own/again"), http.StatusSeeOther)
	wantText(t, visitor.Get("/own").Find("#status").Text(), "The same board again")
}
