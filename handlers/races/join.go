package races

import (
	"net/http"

	"github.com/cellar-games/cellar/games/mines/race"
	"github.com/cellar-games/cellar/handlers/internal/minestable"
	"github.com/cellar-games/cellar/handlers/internal/racetable"
	"github.com/cellar-games/cellar/handlers/web"
	"github.com/cellar-games/cellar/internal/playerdata"
	"github.com/cellar-games/cellar/internal/store"
)

// maxUnfinished is how many open races a player can have joined and not finished.
// Each keeps a game in their session, which every click rewrites.
const maxUnfinished = 30

var (
	errRemoved = web.Refuse(http.StatusForbidden, "the maker of this race has removed you from it")
	errOver    = web.Refuse(http.StatusUnprocessableEntity, "this race is over")
)

// start enters the visitor in the race. To someone who is in it already it shows their game.
func start(r *web.Request) error {
	if err := update(r, join); err != nil {
		return err
	}
	if !r.FromScript() {
		return r.Redirect(racetable.Path(r.Param("race")))
	}
	standings, err := load(r)
	if err != nil {
		return err
	}
	return render(r, standings, "race-whole")
}

func join(r *web.Request, s *racetable.Standings) error {
	switch {
	case s.Own != nil && s.Own.Removed:
		return errRemoved
	case s.Own != nil:
		return nil
	case s.Phase == race.Over:
		return errOver
	}
	racer, err := newRacer(r, s.Race.ID)
	if err != nil {
		return err
	}
	unfinished, err := r.Site.Store.UnfinishedRacers(r.Context(), racer.Player, r.Arrived.UnixMilli())
	if err != nil {
		return err
	}
	if len(unfinished) >= maxUnfinished {
		return web.Refuse(http.StatusUnprocessableEntity, "you are in %d races that you have not finished, which is the limit; Records lists them", maxUnfinished)
	}
	r.Session.Also(store.AddRacer(racer))
	return racetable.Tidy(r)
}

// newRacer is the visitor as they join now, under the posted nickname or else their usual one.
func newRacer(r *web.Request, raceID string) (racer store.Racer, err error) {
	racer = store.Racer{Race: raceID, Player: r.Session.EnsurePlayer(), ID: minestable.NewID()}
	if r.Has("nickname") {
		racer.Nickname, err = postedNickname(r)
	} else {
		racer.Nickname, err = r.Site.Store.RaceNickname(r.Context(), racer.Player)
	}
	if err != nil {
		return racer, err
	}
	racer.Joined = r.Site.Now().UnixMilli()
	return racer, r.Site.Store.Claim(r.Context(), store.RacerBytes)
}

func postedNickname(r *web.Request) (string, error) {
	nickname, err := playerdata.CleanNickname(r.Field("nickname"))
	return nickname, web.Invalid(err)
}

func rename(r *web.Request) error {
	err := changeRace(func(r *web.Request, s *racetable.Standings) error {
		if s.Own == nil {
			return errNotJoined
		}
		nickname, err := postedNickname(r)
		if err != nil {
			return err
		}
		r.Session.Also(store.RenameRacer(s.Race.ID, s.Own.Player, nickname))
		return nil
	})(r)
	if err != nil || !r.FromScript() {
		return err
	}
	return r.Render("race-renamed", true)
}
