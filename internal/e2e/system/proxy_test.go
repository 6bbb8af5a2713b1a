//go:build linux

package system_test

import (
	"bytes"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/cellar-games/cellar/handlers/sitetest"
	"github.com/cellar-games/cellar/internal/e2e/rig"
	"github.com/cellar-games/cellar/internal/testenv"
)

// A proxy runs one of the samples in docs/deploy, with only its addresses and
// certificate changed.
type proxy struct {
	dir, address, upstream string
	transport              http.RoundTripper // trusts the certificate
}

func newProxy(t *testing.T, flags ...string) *proxy {
	server := rig.Start(t, append(flags, "--base-path", "/games", "--trusted-proxy", "127.0.0.1")...)
	p := &proxy{dir: t.TempDir(), address: freeAddress(t), upstream: strings.TrimSuffix(strings.TrimPrefix(server.URL, "http://"), "/games")}
	donor := httptest.NewUnstartedServer(nil) // it comes with a certificate for loopback
	donor.EnableHTTP2 = true
	donor.StartTLS()
	defer donor.Close()
	key, err := x509.MarshalPKCS8PrivateKey(donor.TLS.Certificates[0].PrivateKey)
	if err != nil {
		t.Fatal(err)
	}
	p.write(t, "privkey.pem", string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})))
	p.write(t, "fullchain.pem", string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: donor.Certificate().Raw})))
	p.transport = donor.Client().Transport
	return p
}

func (p *proxy) write(t *testing.T, name, text string) string {
	path := filepath.Join(p.dir, name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// sample makes each replacement, and fails if one no longer fits the file.
func (p *proxy) sample(t *testing.T, name string, replacements ...string) string {
	data, err := os.ReadFile("../../../docs/deploy/" + name)
	if err != nil {
		t.Fatal(err)
	}
	replacements = append(replacements, "127.0.0.1:8080", p.upstream)
	for i := 0; i < len(replacements); i += 2 {
		if !bytes.Contains(data, []byte(replacements[i])) {
			t.Fatalf("%s has no %q", name, replacements[i])
		}
	}
	return strings.NewReplacer(replacements...).Replace(string(data))
}

func (p *proxy) run(t *testing.T, program string, args ...string) {
	command := exec.Command(program, args...)
	command.Env, command.Stderr = []string{"HOME=" + p.dir}, t.Output()
	command.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _ = command.Process.Kill(), command.Wait() })
	eventually(t, "the proxy answers", func() bool { return try(p.visitor(t), "/life/new", nil) != 0 })
}

func (p *proxy) nginx(t *testing.T) {
	program := testenv.Server(t, "nginx", "/usr/sbin/nginx")
	var folders string
	for _, kind := range []string{"client_body", "proxy", "fastcgi", "uwsgi", "scgi"} {
		folders += fmt.Sprintf("%s_temp_path %s/%[1]s;\n", kind, p.dir)
	}
	site := p.sample(t, "nginx.conf", "listen 443", "listen "+p.address, "/etc/ssl/example.com", p.dir)
	p.run(t, program, "-e", "stderr", "-c", p.write(t, "nginx.conf", fmt.Sprintf(
		"daemon off; master_process off; pid %s/pid; error_log stderr; events {} http { access_log off; proxy_read_timeout 1s; %s %s }", p.dir, folders, site)))
}

func (p *proxy) caddy(t *testing.T) {
	program := testenv.Server(t, "caddy")
	site := p.sample(t, "Caddyfile", "example.com {",
		fmt.Sprintf("https://:%s {\nbind 127.0.0.1\ntls %s/fullchain.pem %[2]s/privkey.pem", strings.TrimPrefix(p.address, "127.0.0.1:"), p.dir))
	p.run(t, program, "run", "--adapter", "caddyfile", "--config",
		p.write(t, "Caddyfile", "{\nadmin off\nauto_https off\ndefault_sni example.com\n}\n"+site))
}

func (p *proxy) visitor(t *testing.T) *sitetest.Visitor {
	v := sitetest.NewVisitor(t, "https://"+p.address+"/games")
	v.Client.Transport = p.transport
	return v
}

func TestBehindAProxy(t *testing.T) {
	t.Parallel()
	for name, start := range map[string]func(*proxy, *testing.T){"nginx": (*proxy).nginx, "caddy": (*proxy).caddy} {
		t.Run(name, func(t *testing.T) {
			p := newProxy(t)
			start(p, t)
			t.Run("cookies and redirects", p.checkCookies)
			t.Run("links and assets", p.checkLinks)
			t.Run("upload and share", p.checkUploadAndShare)
			t.Run("race", p.checkRace)
			t.Run("stream", func(t *testing.T) {
				v := p.visitor(t)
				frames := play(t, v)
				frames.next(t)
				frames.next(t)
				v.Must("/life/pause", "stream", "test")
				if _, err := io.Copy(io.Discard, frames.body); err != nil || lifeState(t, v).Generation == "0" {
					t.Errorf("the stream ended with %v at %+v", err, lifeState(t, v))
				}
			})
		})
	}
}

func (p *proxy) checkCookies(t *testing.T) {
	v := p.visitor(t)
	post := func(origin string) sitetest.Reply {
		return v.Do(http.MethodPost, "/mines/move", strings.NewReader("cell=1,1&action=flag"),
			"Content-Type", "application/x-www-form-urlencoded", "Origin", origin)
	}
	reply := post("https://" + p.address)
	if reply.Status != http.StatusSeeOther || reply.Header.Get("Location") != "/games/mines" {
		t.Errorf("got %d to %q", reply.Status, reply.Header.Get("Location"))
	}
	if cookie, err := http.ParseSetCookie(reply.Header.Get("Set-Cookie")); err != nil || !cookie.Secure || !cookie.HttpOnly || cookie.Path != "/games" {
		t.Errorf("the cookie is %v: %v", cookie, err)
	}
	if status := post("https://elsewhere.example").Status; status != http.StatusForbidden {
		t.Errorf("a post from another site got %d", status)
	}
	tally{Visitor: v}.expect(t, 1)
	if location := v.Get("").Header.Get("Location"); location != "/games/" {
		t.Errorf("the bare base path leads to %q", location)
	}
}

func (p *proxy) checkLinks(t *testing.T) {
	v, seen := p.visitor(t), map[string]bool{}
	for _, page := range []string{"/", "/mines", "/life"} {
		for _, node := range v.Get(page).Find(`a[href^="/"], link[href], script[src]`).EachIter() {
			if link := node.AttrOr("href", node.AttrOr("src", "")); !seen[link] {
				seen[link] = true
				if status := v.At("https://" + p.address).Get(link).Status; status != http.StatusOK {
					t.Errorf("%s on %s: status %d", link, page, status)
				}
			}
		}
	}
	if len(seen) < 10 {
		t.Errorf("found only %v", seen)
	}
}

func upload(v *sitetest.Visitor, file []byte) sitetest.Reply {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	part, _ := form.CreateFormFile("file", "pattern.rle") // writing to memory cannot fail
	_, _ = part.Write(file)
	_ = form.Close()
	return v.Do(http.MethodPost, "/life/import", &body, "Content-Type", form.FormDataContentType(), "HX-Request", "true")
}

func (p *proxy) checkUploadAndShare(t *testing.T) {
	owner := p.visitor(t)
	// Twice what nginx takes unless told otherwise.
	if reply := upload(owner, soup(1500, "B3/S23")); reply.Status != http.StatusOK {
		t.Fatalf("upload: %d: %.200s", reply.Status, reply.Text)
	}
	link := owner.Must("/life/share", "name", "Soup").Find("#life-link input").AttrOr("value", "")
	path, ours := strings.CutPrefix(link, owner.Site)
	if !ours {
		t.Fatalf("the link %q is not under %s", link, owner.Site)
	}
	guest := p.visitor(t)
	guest.Must("/life/toggle", "game", guest.Get(path).Find(`input[name="game"]`).AttrOr("value", ""), "cell", "0,0")
	owner.Must("/life/toggle", "cell", "0,0")
	if got, want := lifeState(t, guest), lifeState(t, owner); got != want {
		t.Errorf("the link opened %+v, want %+v", got, want)
	}
}

func (p *proxy) checkRace(t *testing.T) {
	maker, friend := p.visitor(t), p.visitor(t)
	race := strings.TrimPrefix(maker.Must("/races", "level", "intermediate").Header.Get("HX-Redirect"), "/games")
	race, _, _ = strings.Cut(race, "?")
	page := maker.Get(race)
	if link := page.Find("#address").Text(); link != maker.Site+race {
		t.Fatalf("the link to send is %q", link)
	}
	friend.Must(race+"/start", "nickname", "Friend")
	friend.Lose(race)
	poll := page.Find("#poll").AttrOr("hx-get", "") + "?shown=" + page.Find("#shown").AttrOr("value", "")
	if row := maker.At("https://" + p.address).Get(poll).Find("#standings .lost").Text(); !strings.Contains(row, "Friend") {
		t.Errorf("the poll shows %q", row)
	}
}
