// Package replays serves the review of a finished game, to anyone with its link.
//
// Each position is a page of its own, so stepping needs no script. The script
// plays a game by asking for the position that is due, as often as one is.
package replays

import (
	"context"
	"errors"
	"fmt"
	"sort"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/games/mines/review"
	"github.com/cellar-games/cellar/handlers/internal/dailyboard"
	"github.com/cellar-games/cellar/handlers/internal/minestable"
	"github.com/cellar-games/cellar/handlers/internal/opengame"
	"github.com/cellar-games/cellar/handlers/internal/practice"
	"github.com/cellar-games/cellar/handlers/internal/replayload"
	"github.com/cellar-games/cellar/handlers/internal/results"
	"github.com/cellar-games/cellar/handlers/minesweeper" // only for the type in exported signatures
	"github.com/cellar-games/cellar/handlers/web"
	"github.com/cellar-games/cellar/internal/playerdata"
	"github.com/cellar-games/cellar/templates"
)

type handler struct{ practiceTable *minestable.Table }

// Register adds the routes of replays. Their boards are played at the practice table.
func Register(routes *echo.Group, site *web.Site, practiceTable *minesweeper.Table) {
	h := handler{minestable.From(practiceTable)}
	routes.GET("/replays/:replay", site.Page(h.show))
	routes.GET("/replays/:replay/preview.png", site.Page(preview))
	routes.GET("/replays/:replay/export", site.Page(export))
	// The page posts to its own address, so that its relative links work in a refusal too.
	routes.POST("/replays/:replay", site.Handle(web.FormLimit, h.play))
	routes.POST("/replays/:replay/play", site.Handle(web.FormLimit, h.play))
}

func (h handler) show(r *web.Request) error {
	row, game, err := opengame.Find(r, r.Param("replay"))
	if errors.Is(err, dailyboard.ErrSecret) && !r.FromScript() {
		status, sentence := r.Site.Explain(err)
		r.SetStatus(status)
		page := r.Page("Finish the daily board first", "daily")
		return r.Render("error-page", templates.ErrorPage{Page: page, Sentence: sentence, Back: "/daily"})
	}
	if err != nil {
		return err
	}
	moves, clock, err := position(r, game)
	if err != nil {
		return err
	}
	mouse, err := mouseOf(r, row)
	if err != nil {
		return err
	}
	frame := frameAt(r, game, moves, clock, mouse)
	if r.FromScript() {
		return r.Render("replay-frame", frame)
	}

	view := &templates.Replay{
		Game: results.View(r, row), Category: templates.CategoryName(playerdata.Level(game), game.Mode),
		Size: game.Size, Frame: frame, Figures: new(game.Figures()),
	}
	if row.Player == r.Session.Player() && results.CanChallenge(game) {
		view.Challenge = row.Replay
	}
	if game.Origin.IsFile() {
		view.Category, view.Mouse = templates.FileCategoryName(playerdata.Level(game), mines.Size{}), mouse
	}
	view.UnderWay, view.Revision = practice.UnderWay(r, h.practiceTable)
	err = r.Solve(func(ctx context.Context) (err error) {
		view.Review, err = review.Of(ctx, game, review.DefaultBudget)
		return err
	})
	if err != nil {
		return err
	}
	view.Page = r.Page(view.Title(), "mines")
	view.Page.ShortTitle = "Replay"
	view.Page.Description = fmt.Sprintf("A game of Minesweeper on %s. Watch it move by move, or play the same board.", templates.SizeText(game.Size))
	view.Page.Preview, view.Address = view.Game.Replay+"/preview.png", r.AbsoluteURL(view.Game.Replay)
	view.Page.Styles = []string{"mines/board.css", "mines/replay.css"}
	view.Page.Scripts = []string{"mines/replay.js", "mines/replay-mouse.js", "site/address.js", replayload.Script}
	return r.Render("replay-page", view)
}

// position reads how many moves have been made and what the clock shows, from
// the fields "move" and "time". Either gives the other; with neither it is the end.
func position(r *web.Request, game *mines.Game) (made int, clock time.Duration, err error) {
	moves := game.Moves()
	made, clock = len(moves), moves[len(moves)-1].Time
	if r.Has("time") {
		milliseconds, err := r.Int("time")
		if err != nil {
			return 0, 0, err
		}
		clock = time.Duration(min(max(int64(milliseconds), 0), clock.Milliseconds())) * time.Millisecond
		made = sort.Search(len(moves), func(i int) bool { return moves[i].Time > clock })
	}
	if !r.Has("move") {
		return made, clock, nil
	}
	made, err = r.Int("move")
	if err != nil || made <= 0 {
		return 0, 0, err
	}
	made = min(made, len(moves))
	if !r.Has("time") {
		clock = moves[made-1].Time
	}
	return made, clock, nil
}

func preview(r *web.Request) error {
	_, game, err := opengame.Find(r, r.Param("replay"))
	if err != nil {
		return err
	}
	return r.Site.Work.Short.Do(r.Context(), func(context.Context) error {
		return templates.PictureOfGame(game).WritePreview(r.Body("image/png"))
	})
}

// play starts the board as practice: from its start, or after "from" of its moves.
func (h handler) play(r *web.Request) (err error) {
	made := 0
	if r.Has("from") {
		made, err = r.Int("from")
		if err != nil {
			return err
		}
	}
	board := func(r *web.Request) (*mines.Game, error) {
		_, game, err := opengame.Find(r, r.Param("replay"))
		return game, err
	}
	return practice.PostFrom(r, h.practiceTable, made, board, func() error { return h.show(r) })
}
