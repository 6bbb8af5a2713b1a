package sitetest

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/binary"
	"net/url"
	"testing"
	"time"

	"github.com/cellar-games/cellar/internal/store"
)

// AgeSession leaves the visitor's stored session a week to live.
func (v *Visitor) AgeSession(t testing.TB, db *store.Store) {
	t.Helper()
	site, _ := url.Parse(v.Site)
	hash := sha256.Sum256([]byte(v.Client.Jar.Cookies(site)[0].Value))
	session, err := db.Session(t.Context(), base64.RawURLEncoding.EncodeToString(hash[:]))
	if err != nil {
		t.Fatal(err)
	}
	session.Expires = time.Now().AddDate(0, 0, 7)
	binary.PutVarint(session.Data[1:], session.Expires.Unix()) // the deadline follows the version byte
	if err := db.Commit(t.Context(), session); err != nil {
		t.Fatal(err)
	}
}
