package life_test

import (
	"bytes"
	"context"
	"fmt"
	"image/png"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"github.com/cellar-games/cellar/internal/e2e/browser"
	"github.com/cellar-games/cellar/internal/e2e/rig"
)

// A blogTab is a reader on another site's page, whose script cannot see into the embed.
type blogTab struct {
	*browser.Tab
	t *testing.T
}

// openBlog serves a post that is only the line of HTML, at the window's corner.
func openBlog(t *testing.T, line string) blogTab {
	blog := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, `<!doctype html><title>A post</title><body style="margin:0">`+line)
	}))
	t.Cleanup(blog.Close)
	return blogTab{browser.Open(t, blog.URL, browser.Options{Secure: true, ExpectRefusals: true}), t}
}

func (tab blogTab) allowMotion() {
	tab.Do(chromedp.Func(func(ctx context.Context, target *chromedp.Target) error {
		_, err := cdp.Call(ctx, target, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
			Features: []*emulation.MediaFeature{{Name: "prefers-reduced-motion", Value: "no-preference"}},
		})
		return err
	}))
}

// liveCells counts the white squares of 15 pixels a side in the embed's picture.
func (tab blogTab) liveCells() int {
	shot, err := chromedp.Run(tab.Ctx, chromedp.CaptureScreenshot())
	if err != nil {
		tab.t.Fatal(err)
	}
	picture, err := png.Decode(bytes.NewReader(shot))
	if err != nil {
		tab.t.Fatal(err)
	}
	white := 0
	for y := 2; y < 314; y++ {
		for x := 2; x < 478; x++ {
			if r, g, b, _ := picture.At(x, y).RGBA(); r&g&b == 0xffff {
				white++
			}
		}
	}
	return (white + 112) / 225
}

func (tab blogTab) waitForCells(want int) {
	tab.t.Helper()
	for deadline := time.Now().Add(time.Minute); tab.liveCells() != want; {
		if time.Now().After(deadline) {
			tab.t.Fatalf("the embed shows %d cells, want %d", tab.liveCells(), want)
		}
	}
}

func TestLifeEmbedAPatternInAnotherSitesPage(t *testing.T) {
	t.Parallel()
	author := lifeTab{browser.Open(t, rig.Start(t, "--base-path", "/games").URL, browser.Options{}), t}
	author.Visit("/life?pattern=pulsar")
	author.do("[href='#life-keep']")
	author.WaitFor("#life-embed-line[value*='/life/embed/pulsar']")
	line := author.Attribute("[aria-label='Copy the HTML']", "data-copy")

	// The pulsar starts with 48 cells, and then has 56 and 72.
	reader := openBlog(t, line)
	reader.allowMotion()
	reader.Visit("/")
	reader.waitForCells(56)
	reader.waitForCells(72)

	// A tab's wish for reduced motion is emulated, and does not reach into another site's frame.
	embed := browser.Eval[string](reader.Tab, `document.querySelector("iframe").src`)
	visitor := blogTab{author.Another(), t}
	visitor.Visit(strings.TrimPrefix(embed, author.Site))
	visitor.Wait(`still.offsetWidth > 0 && moving.offsetWidth === 0`)
	if browser.Eval[bool](visitor.Tab, `performance.getEntriesByType("resource").some(entry => entry.name.endsWith(".gif"))`) {
		t.Error("the GIF was fetched for a reader who wants no motion")
	}
	visitor.Click("[for=play]")
	visitor.Wait(`moving.offsetWidth > 0 && moving.naturalWidth > 0`)
	visitor.allowMotion()
	visitor.Click("[for=pause]")
	visitor.Wait(`moving.offsetWidth === 0`)
	visitor.Visit(strings.TrimPrefix(visitor.Attribute("a", "href"), "/games"))
	lifeTab{visitor.Tab, t}.expect("0", "48")
}

func TestLifeALibraryLinkFitsAPhone(t *testing.T) {
	t.Parallel()
	tab := lifeTab{browser.Open(t, rig.Start(t).URL, browser.Options{Phone: true}), t}
	tab.Visit("/life?pattern=gosper-glider-gun")
	tab.Wait(`document.getElementById("life-game").value.includes("?")`)
	if left, right := tab.place(0, 0).X, tab.place(35, 0).X; right-left > 380 || right-left < 100 {
		t.Errorf("the gun lies from %v to %v", left, right)
	}
}

func TestLifeDownloadPictures(t *testing.T) {
	t.Parallel()
	tab := openLife(t, rig.Start(t).URL, browser.Options{ExpectRefusals: true})
	browser.Eval[bool](tab.Tab, `(URL.createObjectURL = file => (window.saved = file, "#saved"), HTMLAnchorElement.prototype.click = () => {}, true)`)
	for format, width := range map[string]int{"png": 5 * 16, "gif": 6 * 16} {
		tab.do("[href='#life-export']", fmt.Sprintf("[data-format=%s]", format))
		tab.Wait(`window.saved?.name === "glider.%s"`, format)
		if got := browser.Eval[int](tab.Tab, `createImageBitmap(saved).then(picture => picture.width)`); got < width {
			t.Errorf("the %s is %d pixels wide, want %d", format, got, width)
		}
	}
	tab.do("[href='#life-export']")
	tab.Fill("#life-frames", "5000")
	tab.Keys("\r")
	tab.WaitText("#life-export [data-refusal]", "from 1 to 1000")
}
