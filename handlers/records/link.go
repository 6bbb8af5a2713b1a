package records

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"net/http"
	"strings"
	"time"

	"github.com/cellar-games/cellar/handlers/session"
	"github.com/cellar-games/cellar/handlers/web"
	"github.com/cellar-games/cellar/internal/store"
	"github.com/cellar-games/cellar/templates"
)

// A link lets one more device into the player's session, so that both have the
// same games, settings and records from then on. The store holds only a hash of
// the link's code, so a backup opens no session.
const (
	// codeLength gives a code 80 bits, so it cannot be guessed.
	codeLength = 16

	linkLifetime = 30 * time.Minute

	afterLink = "/records/data?done=moved"
)

var errLinkGone = web.Refuse(http.StatusGone, "this link has been used or has run out; make a new one on the device that has your games")

func linkKey(code string) string {
	sum := sha256.Sum256([]byte("find " + code))
	return hex.EncodeToString(sum[:])
}

func linkCode(r *web.Request) string { return strings.ToLower(r.Param("code")) }

func makeLink(r *web.Request) error {
	if r.Session.Token() == "" {
		return web.Refuse(http.StatusUnprocessableEntity, "this browser has nothing to move yet; make the link on the device that has your games")
	}
	code := strings.ToLower(rand.Text()[:codeLength])
	link := store.DeviceLink{Key: linkKey(code), Player: r.Session.EnsurePlayer(), Expires: r.Arrived.Add(linkLifetime)}
	r.Session.Also(store.AddDeviceLink(link))
	return r.Redirect("/move/" + code)
}

func findLink(r *web.Request) (store.DeviceLink, error) {
	link, err := r.Site.Store.DeviceLink(r.Context(), linkKey(linkCode(r)), r.Arrived)
	if errors.Is(err, store.ErrNotFound) {
		return link, errLinkGone
	}
	return link, err
}

// answerUsedLink lets the device that used a link ask again, as after a double tap.
func answerUsedLink(r *web.Request, link store.DeviceLink) error {
	if link.UsedBy != r.Session.Device().Key {
		return errLinkGone
	}
	return r.Redirect(afterLink)
}

// showLink only asks, since chat programs fetch a link to make its preview.
func showLink(r *web.Request) error {
	link, err := findLink(r)
	if err != nil {
		return err
	}
	if link.UsedBy != "" {
		return answerUsedLink(r, link)
	}
	view := templates.DeviceLink{
		Page: r.Page("Move to another device", "records"), Path: "/move/" + linkCode(r),
		Own: link.Player == r.Session.Player(), Minutes: int(link.Expires.Sub(r.Arrived).Minutes()) + 1,
	}
	view.Page.Styles, view.Address = []string{"records/data.css"}, r.AbsoluteURL(view.Path)
	view.Coming, err = holdingsOf(r, link.Player)
	if err != nil {
		return err
	}
	view.Here, err = holdingsOf(r, r.Session.Player())
	if err != nil {
		return err
	}
	devices, err := r.Site.Store.Devices(r.Context(), r.Session.Key())
	if err != nil {
		return err
	}
	view.Linked = max(len(devices)-1, 0)
	return r.Render("link-page", view)
}

func (h handler) useLink(r *web.Request) error {
	link, err := findLink(r)
	if err != nil {
		return err
	}
	if err := r.Load(); err != nil {
		return err
	}
	if r.Session.Key() != "" { // a merge reads whole histories
		_, done, err := r.Site.Work.Loads.Start(r.Context())
		if err != nil {
			return err
		}
		defer done()
	}
	merged := false
	err = r.Join(link.Session, func(r *web.Request, own *session.Session) error {
		merged = own.Key() != "" && own.Key() != link.Session
		return h.redeemLink(r, own)
	})
	if errors.Is(err, store.ErrNotFound) {
		return errLinkGone
	}
	if err != nil || !merged {
		return err
	}
	return r.Site.Store.Recount(r.Site.Lifetime, link.Player)
}

// redeemLink uses the link up. It runs in the update of the session that the link leads
// to, and reads the link again, since another request may have used it meanwhile.
func (h handler) redeemLink(r *web.Request, own *session.Session) error {
	link, err := findLink(r)
	if err != nil {
		return err
	}
	if link.UsedBy != "" {
		return answerUsedLink(r, link)
	}
	joined := r.Session
	joined.Also(func(ctx context.Context, tx *store.Tx) error {
		return store.UseDeviceLink(link.Key, joined.Device().Key)(ctx, tx)
	})
	if own.Key() != joined.Key() {
		if err := h.mergeSession(r, own); err != nil {
			return err
		}
	}
	return r.Redirect(afterLink)
}
