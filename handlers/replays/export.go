package replays

import (
	"cmp"
	"fmt"
	"net/http"

	"github.com/cellar-games/cellar/games/mines/replayfile"
	"github.com/cellar-games/cellar/handlers/internal/opengame"
	"github.com/cellar-games/cellar/handlers/web"
	"github.com/cellar-games/cellar/internal/playerdata"
	"github.com/cellar-games/cellar/templates"
)

// export gives a game as a replay file.
func export(r *web.Request) error {
	_, game, err := opengame.Find(r, r.Param("replay"))
	if err != nil {
		return err
	}
	if format := cmp.Or(r.Word("format"), "rawvf"); format != "rawvf" {
		return web.Refuse(http.StatusUnprocessableEntity, "the format must be rawvf, not %.40q", format)
	}
	name := fmt.Sprintf("%s-%s-%ss.rawvf", playerdata.Level(game), game.Outcome(), templates.Seconds(game.Stats().Time))
	// Under a type for text, a phone would add .txt to the name.
	_, err = r.Download(name, "application/octet-stream").Write(replayfile.FormatRAWVF(game))
	return err
}
