package web

import (
	"encoding/json"

	"github.com/cellar-games/cellar/templates"
)

const (
	preferencesRecord  = "preferences"
	preferencesVersion = 1
)

type storedPreferences struct {
	Version int `json:"version"`
	templates.Preferences
}

// Preferences returns the visitor's settings, or the defaults.
func (r *Request) Preferences() templates.Preferences {
	var stored storedPreferences
	record := r.Session.Get(preferencesRecord)
	if record == nil || json.Unmarshal(record, &stored) != nil || stored.Version != preferencesVersion {
		return templates.Preferences{}
	}
	return stored.Preferences
}

// SetPreferences checks the visitor's settings and puts them in the session.
func (r *Request) SetPreferences(preferences templates.Preferences) error {
	if err := preferences.Check(); err != nil {
		return Invalid(err)
	}
	record, err := json.Marshal(storedPreferences{preferencesVersion, preferences})
	if err != nil {
		return err
	}
	r.Session.Put(preferencesRecord, record)
	return nil
}
