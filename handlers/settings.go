package handlers

import (
	"cmp"
	"fmt"

	"github.com/cellar-games/cellar/handlers/internal/revision"
	"github.com/cellar-games/cellar/handlers/web"
	"github.com/cellar-games/cellar/templates"
)

type settingsView struct {
	templates.Page
	Revision string
}

// settingsRevision is the settings as text, since no count of their changes is kept.
func settingsRevision(preferences templates.Preferences) string { return fmt.Sprint(preferences) }

func showSettings(r *web.Request) error {
	view := settingsView{r.Page("Settings", "settings"), settingsRevision(r.Preferences())}
	if r.FromScript() {
		return r.Render("settings-form", view)
	}
	view.Scripts = []string{"site/settings.js"}
	return r.Render("settings-page", view)
}

// saveSettings changes the settings that are posted, and leaves the rest.
// Without script the page posts them all, so it must not be behind.
func saveSettings(r *web.Request) error {
	preferences := r.Preferences()
	if revision.Behind(r, settingsRevision(preferences)) {
		const sentence = "Your settings have changed since that page was shown, so it was not saved. Here they are now."
		return revision.Refuse(r, sentence, func() error { return showSettings(r) })
	}
	if r.Has("theme") {
		preferences.Theme = r.Word("theme")
	}
	if r.Has("cell_size") {
		size, err := r.Int("cell_size")
		if err != nil {
			return err
		}
		preferences.CellSize = size
	}
	shortcuts := !preferences.ShortcutsOff
	err := cmp.Or(
		readSwitch(r, "question_marks", &preferences.QuestionMarks),
		readSwitch(r, "flag_by_number", &preferences.FlagByNumber),
		readSwitch(r, "keep_flag", &preferences.KeepFlag),
		readSwitch(r, "shortcuts", &shortcuts),
	)
	if err != nil {
		return err
	}
	preferences.ShortcutsOff = !shortcuts
	if r.Has("number_click") {
		preferences.NumberClick = r.Word("number_click")
		if preferences.NumberClick == "chord" {
			preferences.NumberClick = "" // the default is stored as empty
		}
	}
	if err := r.SetPreferences(preferences); err != nil {
		return err
	}
	if r.FromScript() {
		return r.Render("settings-status", "Saved")
	}
	return r.Redirect("/settings")
}

// readSwitch changes a setting that is on or off, if it is posted.
func readSwitch(r *web.Request, name string, setting *bool) (err error) {
	if r.Has(name) {
		*setting, err = r.Switch(name)
	}
	return err
}
