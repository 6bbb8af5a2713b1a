package session_test

import (
	"context"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/url"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/PuerkitoBio/goquery"

	"github.com/cellar-games/cellar/handlers"
	"github.com/cellar-games/cellar/handlers/session"
	"github.com/cellar-games/cellar/handlers/sitetest"
	"github.com/cellar-games/cellar/internal/store"
	"github.com/cellar-games/cellar/internal/store/storetest"
	"github.com/cellar-games/cellar/internal/work"
)

func serve(t *testing.T, db *store.Store) string {
	return sitetest.Start(t, handlers.Config{Store: db})
}

// wantGeneration reads the visitor's Life board, where each step adds one.
func wantGeneration(t *testing.T, v *sitetest.Visitor, want string) {
	t.Helper()
	if got := v.Get("/life").Find("[data-generation]").AttrOr("data-generation", ""); got != want {
		t.Errorf("at %s the generation is %s, want %s", v.Site, got, want)
	}
}

func cookiesOf(v *sitetest.Visitor) []*http.Cookie {
	site, _ := url.Parse(v.Site)
	return v.Client.Jar.Cookies(site)
}

// useOldCookie leaves the visitor's token where the first release kept it, and nowhere else.
func useOldCookie(v *sitetest.Visitor) {
	site, _ := url.Parse(v.Site)
	own := cookiesOf(v)[0]
	v.Client.Jar.SetCookies(site, []*http.Cookie{
		{Name: own.Name, Path: "/", MaxAge: -1},
		{Name: "cellar", Value: own.Value, Path: "/", Secure: site.Scheme == "https"},
	})
}

// Like a browser, the visitor's jar ignores ports. A server started on an empty
// data folder is to it just another installation.
func TestAnotherInstallationOverwritesNoKey(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, db *store.Store) {
		for _, oldCookie := range []bool{false, true} {
			home := sitetest.NewVisitor(t, serve(t, db))
			home.Must("/life/step", "by", "5")
			if oldCookie {
				useOldCookie(home)
			}
			other := home.At(serve(t, nil))
			other.Must("/life/step")
			other.Must("/life/step")
			wantGeneration(t, other, "2")
			other.Submit("/records/delete", "confirm", "yes")
			wantGeneration(t, home.At(serve(t, db)), "5")
		}
	})
}

func TestARestoredBackupIsTheSameInstallation(t *testing.T) {
	t.Parallel()
	storetest.EachConfig(t, func(t *testing.T, restored store.Config) {
		original, backup := store.Config{DataDir: t.TempDir()}, filepath.Join(t.TempDir(), "backup")
		v := sitetest.NewVisitor(t, serve(t, storetest.OpenConfig(t, original)))
		v.Must("/life/step", "by", "5")
		if restored.URL != "" { // a look at a new server must not use its database up
			wantGeneration(t, v.At(serve(t, storetest.OpenConfig(t, restored))), "0")
		}
		if err := store.Backup(t.Context(), original, backup); err != nil {
			t.Fatal(err)
		}
		if err := store.Restore(t.Context(), backup, restored); err != nil {
			t.Fatal(err)
		}
		v = v.At(serve(t, storetest.OpenConfig(t, restored)))
		v.Must("/life/step")
		wantGeneration(t, v, "6")
		if got := cookiesOf(v); len(got) != 1 {
			t.Errorf("the cookies are %v", got)
		}
	})
}

func TestHTTPAndHTTPSOverwriteNoKey(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, db *store.Store) {
		site, err := handlers.New(t.Context(), handlers.Config{Store: db, Work: work.New(sitetest.Limits()), Logger: slog.Default()})
		if err != nil {
			t.Fatal(err)
		}
		tls, plainSite := httptest.NewTLSServer(site), serve(t, db)
		t.Cleanup(tls.Close)
		newVisitor := func() (secure, plain *sitetest.Visitor) {
			secure = sitetest.NewVisitor(t, tls.URL)
			secure.Client.Transport = tls.Client().Transport
			// The jar sends Secure cookies to a loopback address even by HTTP.
			plain = sitetest.NewVisitor(t, plainSite)
			plain.Client.Jar = plainJar{secure.Client.Jar}
			return secure, plain
		}

		for _, oldCookie := range []bool{false, true} {
			secure, plain := newVisitor()
			secure.Must("/life/step", "by", "5")
			if oldCookie {
				useOldCookie(secure)
			}
			plain.Must("/life/step")
			plain.Must("/life/step")
			secure.Must("/life/step")
			wantGeneration(t, secure, "6")
			wantGeneration(t, plain, "2")
		}

		secure, plain := newVisitor()
		plain.Must("/life/step")
		secure.Must("/life/step")
		plain.Must("/life/step")
		wantGeneration(t, secure, "3")
		secure.Submit("/records/delete", "confirm", "yes")
		if got := cookiesOf(secure); len(got) != 0 {
			t.Errorf("Delete everything left the cookies %v", got)
		}
	})
}

// A plainJar leaves out the cookies that HTTPS set, as a browser does away from localhost.
type plainJar struct{ http.CookieJar }

func (j plainJar) Cookies(site *url.URL) (sent []*http.Cookie) {
	for _, cookie := range j.CookieJar.Cookies(site) {
		if cookie.Name != "cellar" && !strings.Contains(cookie.Name, "secure") {
			sent = append(sent, cookie)
		}
	}
	return sent
}

func pageSecret(v *sitetest.Visitor) string {
	return v.Get("/life").Find("[name=visitor][data-posted]").AttrOr("value", "")
}

func withoutCookies(t *testing.T, site string) *sitetest.Visitor {
	v := sitetest.NewVisitor(t, site)
	v.Client.Jar = nil
	return v
}

func TestFirstPostsAtOnceShareOneSession(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, db *store.Store) {
		instances := []string{serve(t, db), serve(t, db)}
		v := sitetest.NewVisitor(t, instances[0])
		secret := pageSecret(v)
		cookies := make([]string, 8)
		var posts sync.WaitGroup
		for i := range cookies {
			posts.Go(func() {
				cookies[i] = withoutCookies(t, instances[i%2]).Post("/life/step", "visitor", secret).Header.Get("Set-Cookie")
			})
		}
		posts.Wait()
		for _, cookie := range cookies {
			if cookie == "" || cookie != cookies[0] {
				t.Fatalf("the answers set %q", cookies)
			}
		}

		// The first answer is lost. The second changes nothing, but must bring the cookie.
		withoutCookies(t, v.Site).Must("/life/step", "visitor", secret, "click", "tab.1")
		v.Must("/life/step", "visitor", secret, "click", "tab.1")
		wantGeneration(t, v, "9")
		if pageSecret(v) != "" {
			t.Error("a visitor who has a cookie is given a secret")
		}
	})
}

func TestASecretOpensNothingElse(t *testing.T) {
	t.Parallel()
	db := storetest.Open(t)
	site := serve(t, db)
	v := sitetest.NewVisitor(t, site)
	secret := pageSecret(v)
	v.Must("/life/step", "by", "5", "visitor", secret)
	stepAsNewcomer := func(path string, fields ...string) {
		t.Helper()
		newcomer := sitetest.NewVisitor(t, site)
		newcomer.Must(path, fields...)
		wantGeneration(t, newcomer, "1")
	}
	stepAsNewcomer("/life/step?visitor=" + secret)
	stepAsNewcomer("/life/step", "visitor", "short")
	stepAsNewcomer("/life/step", "visitor", "short")

	phone := sitetest.NewVisitor(t, site)
	phone.Submit(v.Submit("/move").Header.Get("Location"))
	first := v.Get("/records/data").Find("[name=device]").AttrOr("value", "")
	phone.Submit("/records/devices/sign-out", "device", first)
	stepAsNewcomer("/life/step", "visitor", secret, "cookie", "sent")
	wantGeneration(t, phone, "5")

	secret = pageSecret(sitetest.NewVisitor(t, site))
	stepAsNewcomer("/life/step", "visitor", secret)
	if err := db.Apply(t.Context(), func(ctx context.Context, tx *store.Tx) error {
		_, err := tx.Exec(ctx, `UPDATE devices SET created = created - 31 * 60`)
		return err
	}); err != nil {
		t.Fatal(err)
	}
	stepAsNewcomer("/life/step", "visitor", secret)
}

func TestAPageSaysWhenItsCookieDoesNotComeBack(t *testing.T) {
	t.Parallel()
	site := sitetest.Start(t, handlers.Config{BasePath: "/games"})
	for _, blocked := range []bool{false, true} {
		newVisitor := func() *sitetest.Visitor {
			if blocked {
				return withoutCookies(t, site)
			}
			return sitetest.NewVisitor(t, site)
		}
		check := func(what string, reply sitetest.Reply) {
			t.Helper()
			if notice := reply.Find("#notice").Text(); strings.Contains(notice, "allow cookies") != blocked {
				t.Errorf("%s, with cookies blocked %t: status %d, notice %q", what, blocked, reply.Status, notice)
			}
		}

		v := newVisitor()
		secret := pageSecret(v)
		sent := v.Must("/life/step", "visitor", secret, "cookie", "").Find("#cookie-sent").AttrOr("value", "")
		check("with script", v.Post("/life/step", "visitor", secret, "cookie", sent))

		owner := sitetest.NewVisitor(t, site)
		owner.Must("/life/step")
		link := strings.TrimPrefix(owner.Submit("/move").Header.Get("Location"), "/games")
		v = newVisitor()
		v.Client.CheckRedirect = nil
		if linked := v.Submit(link, "visitor", pageSecret(v)); (linked.Find("#done").Length() == 0) != blocked {
			t.Errorf("a link, with cookies blocked %t, ends in: %s", blocked, linked.Find("main > p").Text())
		}

		for _, path := range []string{"/mines/new", "/life/step", "/daily/new", "/settings"} {
			v = newVisitor()
			v.Client.CheckRedirect = nil
			check(path+" without script", v.Submit(path, "visitor", pageSecret(v)))
		}
	}

	v := sitetest.NewVisitor(t, site)
	if got := v.Get("/records?level=expert&cookie=sent").Status; got != http.StatusOK {
		t.Errorf("with no cookie the check has status %d", got)
	}
	v.Must("/life/step")
	if got := v.Get("/records?level=expert&cookie=sent").Header.Get("Location"); got != "/games/records?level=expert" {
		t.Errorf("the check leads on to %q", got)
	}
}

func TestANewcomersGameFormsCarryTheSecret(t *testing.T) {
	t.Parallel()
	v := sitetest.NewVisitor(t, serve(t, nil))
	for _, path := range []string{"/", "/mines", "/mines/analysis", "/life", "/daily", "/settings"} {
		v.Get(path).Find("form[method=post]:not(#rename)").Each(func(_ int, form *goquery.Selection) {
			if form.Find("[name=visitor]").Length() == 0 {
				t.Errorf("on %s, the form for %s lacks it", path, form.AttrOr("action", ""))
			}
		})
	}
}

func TestNoFalseAlarmAboutCookies(t *testing.T) {
	t.Parallel()
	site := serve(t, nil)
	program := withoutCookies(t, site)
	for range 2 {
		if reply := program.Submit("/life/step"); reply.Status != http.StatusSeeOther || reply.Header.Get("Location") != "/life" {
			t.Errorf("a program with no jar gets status %d to %q", reply.Status, reply.Header.Get("Location"))
		}
	}

	v := sitetest.NewVisitor(t, site)
	secret := pageSecret(v)
	v.Must("/life/step", "visitor", secret)
	v.Submit("/records/delete", "confirm", "yes") // in another tab
	v.Must("/life/step", "visitor", secret, "cookie", "sent")
	wantGeneration(t, v, "1")
}

func TestTokenReadsACookieUnderEachOfItsNames(t *testing.T) {
	t.Parallel()
	for header, want := range map[string]string{
		"cellar=a": "a", "other=x; cellar-abcd2345=b": "b", "cellar-secure-abcd2345=c": "c", "cellars=x": "",
	} {
		if got := session.Token(&http.Request{Header: http.Header{"Cookie": {header}}}); got != want {
			t.Errorf("%s: the token is %q, want %q", header, got, want)
		}
	}
}
