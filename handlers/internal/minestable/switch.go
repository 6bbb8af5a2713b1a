package minestable

import (
	"net/url"
	"slices"

	"github.com/cellar-games/cellar/handlers/web"
)

// A page without script has a switch that says what a click does, which it posts as
// the field "action". The redirect after a post carries it to the next page.

// PathWithSwitch is a page's path with the switch as the post had it.
func PathWithSwitch(r *web.Request, path string) string {
	return path + "?" + url.Values{"action": {r.Word("action")}}.Encode()
}

// SwitchOf reads the switch from an address made by [PathWithSwitch].
func SwitchOf(r *web.Request) (action string, found bool) {
	action = r.Field("action")
	return action, slices.Contains([]string{"open", "flag", "chord"}, action)
}
