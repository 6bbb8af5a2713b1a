package sitetest

import (
	"bytes"
	"io"
	"mime/multipart"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"
)

// A Visitor is a client with its own cookies, which does not follow redirects.
type Visitor struct {
	Site   string
	Client *http.Client
	t      testing.TB
}

// NewVisitor returns someone who has not been to the site before.
func NewVisitor(t testing.TB, site string) *Visitor {
	jar, _ := cookiejar.New(nil) // it fails only on options
	return &Visitor{Site: site, t: t, Client: &http.Client{
		Jar:           jar,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}
}

// At returns the same visitor at another instance of the site.
func (v *Visitor) At(site string) *Visitor { return &Visitor{Site: site, Client: v.Client, t: v.t} }

// A Reply is a whole response.
type Reply struct {
	Status int
	Header http.Header
	Text   string
}

// Find selects from the reply's HTML.
func (r Reply) Find(selector string) *goquery.Selection {
	document, _ := goquery.NewDocumentFromReader(strings.NewReader(r.Text)) // any text parses as HTML
	return document.Find(selector)
}

// Get asks for a page as a browser does.
func (v *Visitor) Get(path string) Reply {
	v.t.Helper()
	return v.Do(http.MethodGet, path, nil, "Accept", "text/html")
}

// Post sends a form as htmx does. Fields are names and values in turn.
func (v *Visitor) Post(path string, fields ...string) Reply {
	v.t.Helper()
	return v.Do(http.MethodPost, path, form(fields), "Content-Type", formType, "HX-Request", "true")
}

// Submit sends a form as a browser without script does.
func (v *Visitor) Submit(path string, fields ...string) Reply {
	v.t.Helper()
	return v.Do(http.MethodPost, path, form(fields), "Content-Type", formType, "Accept", "text/html")
}

// Must is Post for a form that has to be accepted.
func (v *Visitor) Must(path string, fields ...string) Reply {
	v.t.Helper()
	reply := v.Post(path, fields...)
	if reply.Status != http.StatusOK {
		v.t.Fatalf("POST %s %q: status %d: %.300s", path, fields, reply.Status, reply.Text)
	}
	return reply
}

// Upload posts a file as a browser without script does.
func (v *Visitor) Upload(path, content string) Reply {
	v.t.Helper()
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	// A buffer takes every write.
	file, _ := form.CreateFormFile("file", "upload")
	_, _ = file.Write([]byte(content))
	_ = form.Close()
	return v.Do(http.MethodPost, path, &body, "Content-Type", form.FormDataContentType())
}

const formType = "application/x-www-form-urlencoded"

func form(fields []string) io.Reader {
	values := url.Values{}
	for i := 0; i < len(fields); i += 2 {
		values.Add(fields[i], fields[i+1])
	}
	return strings.NewReader(values.Encode())
}

// Do sends any request. Headers are names and values in turn. A failure to get
// an answer fails the test without ending it, so any goroutine may call Do.
func (v *Visitor) Do(method, path string, body io.Reader, headers ...string) Reply {
	v.t.Helper()
	request, err := http.NewRequestWithContext(v.t.Context(), method, v.Site+path, body)
	if err != nil {
		v.t.Error(err)
		return Reply{}
	}
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	response, err := v.Client.Do(request)
	if err != nil {
		v.t.Error(err)
		return Reply{}
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	if err != nil {
		v.t.Error(err)
	}
	return Reply{response.StatusCode, response.Header, string(text)}
}
