package records

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"

	"github.com/cellar-games/cellar/handlers/web"
	"github.com/cellar-games/cellar/internal/playerdata"
	"github.com/cellar-games/cellar/templates"
)

// maxUpload holds 50,000 expert games played to the end, with room to spare.
const maxUpload = 256 << 20

// load checks the whole file before it stores any of it. Storing then takes many
// transactions; should they be cut short, loading again adds what is missing.
func (h handler) load(r *web.Request, file io.Reader) error {
	if err := r.Update(func(r *web.Request) error { r.Session.EnsurePlayer(); return nil }); err != nil {
		return err
	}
	l := &loader{r: r, shelf: h.shelf, player: r.Session.Player(), seen: map[string]bool{}, mice: map[string][]byte{}}
	defer l.release()
	var err error
	l.kept, err = r.Site.Store.LifePatterns(r.Context(), l.player)
	if err != nil {
		return err
	}
	profile, err := playerdata.Read(file, l)
	if l.storeErr != nil {
		return l.storeErr
	}
	if err != nil {
		return web.Invalid(err)
	}
	var preferences templates.Preferences
	if profile.Preferences != nil && json.Unmarshal(profile.Preferences, &preferences) != nil {
		return web.Refuse(http.StatusUnprocessableEntity, "the file's preferences cannot be read")
	}
	if err := preferences.Check(); err != nil {
		return web.Invalid(err)
	}
	unfinished, err := l.gameToResume(profile.UnderWay)
	if err != nil {
		return err
	}
	err = r.Site.Work.Loads.Do(r.Context(), func(ctx context.Context) error { return l.store(ctx, profile) })
	if err != nil {
		return err
	}
	return r.Update(func(r *web.Request) error {
		if preferences != (templates.Preferences{}) {
			if err := r.SetPreferences(preferences); err != nil {
				return err
			}
		}
		done := fmt.Sprintf("/records/data?done=loaded&games=%d&patterns=%d", len(l.games), len(l.patterns))
		if len(l.training) > 0 {
			done += "&progress=yes"
		}
		resumed, err := resume(r, unfinished)
		if err != nil {
			return err
		}
		if resumed {
			done += "&resumed=yes"
		}
		return r.Redirect(done)
	})
}
