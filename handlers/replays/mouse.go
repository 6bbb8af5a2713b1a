package replays

import (
	"github.com/cellar-games/cellar/games/mines/replayfile"
	"github.com/cellar-games/cellar/handlers/web"
	"github.com/cellar-games/cellar/internal/store"
)

// mouseOf returns what a game's replay file showed of the mouse. It is empty for a game played here.
func mouseOf(r *web.Request, game store.Game) (replayfile.Mouse, error) {
	record, err := r.Site.Store.MousePath(r.Context(), game)
	if record == nil {
		return replayfile.Mouse{}, err
	}
	mouse, err := replayfile.DecodeMouse(record)
	if err != nil && !r.FromScript() { // the game is still worth showing
		r.Notify("The path of the mouse could not be read.")
	}
	return mouse, nil
}
