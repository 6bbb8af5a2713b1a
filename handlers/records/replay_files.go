package records

import (
	"github.com/cellar-games/cellar/handlers/internal/replayload"
	"github.com/cellar-games/cellar/handlers/web"
)

func showReplayFiles(r *web.Request) error {
	return r.Render("replay-files-page", replayload.NewView(r))
}
