package loadbench

import (
	"bytes"
	"context"
	"crypto/rand"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/klauspost/compress/gzip"
)

// A browser posts forms as the page does, over a connection and with a cookie
// of its own.
type browser struct {
	site      string
	transport http.Transport
	cookie    string
	redirect  string // where the last answer leads, or ""
	tab       string
	clicks    int
	unzip     gzip.Reader
	body      bytes.Buffer
	waits     []time.Duration // of each post, until its answer was read
}

func newBrowser(site string) *browser { return &browser{site: site, tab: rand.Text()[:12]} }

// post returns the answer's body, which lasts until the next post.
func (b *browser) post(ctx context.Context, path, form string) ([]byte, error) {
	b.clicks++
	form += "&click=" + b.tab + "." + strconv.Itoa(b.clicks)
	return b.send(ctx, http.MethodPost, path, form)
}

// send is post for any method.
func (b *browser) send(ctx context.Context, method, path, form string) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, method, b.site+path, strings.NewReader(form))
	if err != nil {
		return nil, err
	}
	request.Header = http.Header{
		"Content-Type": {"application/x-www-form-urlencoded"}, "Accept-Encoding": {"gzip"},
		"Hx-Request": {"true"}, "Origin": {b.site}, "Cookie": {b.cookie},
	}
	start := time.Now()
	response, err := b.transport.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	var body io.Reader = response.Body
	if response.Header.Get("Content-Encoding") == "gzip" {
		if err := b.unzip.Reset(body); err != nil {
			return nil, err
		}
		body = &b.unzip
	}
	b.body.Reset()
	if _, err := b.body.ReadFrom(body); err != nil {
		return nil, err
	}
	b.waits = append(b.waits, time.Since(start))
	if response.StatusCode != http.StatusOK && response.StatusCode != http.StatusNoContent {
		return nil, fmt.Errorf("%s answered %d: %.200s", path, response.StatusCode, b.body.Bytes())
	}
	if cookie, _, found := strings.Cut(response.Header.Get("Set-Cookie"), ";"); found {
		b.cookie = cookie
	}
	b.redirect = response.Header.Get("HX-Redirect")
	return b.body.Bytes(), nil
}
