package records_test

import (
	"testing"

	"github.com/cellar-games/cellar/handlers"
	"github.com/cellar-games/cellar/handlers/sitetest"
	"github.com/cellar-games/cellar/internal/e2e/browser"
	"github.com/cellar-games/cellar/internal/e2e/steps"
	"github.com/cellar-games/cellar/internal/work"
)

func TestALossIsTriedAgainAndShowsInRecords(t *testing.T) {
	t.Parallel()
	pools := work.New(work.DefaultLimits())
	allowStudy, err := pools.Studies.Wait(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	tab := browser.Open(t, sitetest.Start(t, handlers.Config{Work: pools}), browser.Options{Phone: true})
	tab.Visit("/")
	// The first click shows 1 1 2 1 1, and the second opens a mine of the 1-2-1.
	for range 3 {
		tab.Post("/mines/import", "board=5x4x3%0AMHHHH%0AHMHMH%0AHHHHH%0AHHHHH")
		tab.Post("/mines/move", "cell=0,3")
		tab.Post("/mines/move", "cell=1,1")
	}
	tab.Visit("/mines")
	tab.Follow("#retry")
	tab.Click(steps.MineCell(2, 1))
	tab.WaitText("#status", "This puzzle comes back in 1 day.")

	tab.Visit("/records")
	tab.WaitText("#insight", "Looking through 3 more games")
	allowStudy()
	tab.WaitText("#lost-to-mistakes", "1-2-1: 3")
	tab.CheckAccessible()
	tab.Follow("#train-weakest")
	tab.WaitText("#status", "Look for a 1-2-1")
}
