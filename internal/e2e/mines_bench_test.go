package e2e_test

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/css"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/games/mines/notation"
	"github.com/cellar-games/cellar/internal/e2e/browser"
	"github.com/cellar-games/cellar/internal/e2e/rig"
)

func BenchmarkClickToPaintExpert(b *testing.B) { benchmarkClickToPaint(b, mines.Expert) }

func BenchmarkClickToPaint100x100(b *testing.B) {
	benchmarkClickToPaint(b, mines.Size{Width: 100, Height: 100, Mines: 2000})
}

// watchPaint times each click in the page: from the button's release to the end
// of the first frame that is painted after its answer is swapped in.
const watchPaint = `(() => {
	let released = 0;
	addEventListener("mouseup", (event) => { released = event.timeStamp; }, true);
	window.nextPaint = () => window.painted = new Promise((done) =>
		document.addEventListener("htmx:after:swap", () => requestAnimationFrame(() => {
			const afterFrame = new MessageChannel();
			afterFrame.port1.onmessage = () => done(performance.now() - released);
			afterFrame.port2.postMessage(0);
		}), { once: true }));
	return true;
})()`

func benchmarkClickToPaint(b *testing.B, size mines.Size) {
	layout := mines.RandomLayout(size, mines.Point{}, true, rand.New(rand.NewPCG(1, 1)))
	var clicks []mines.Point
	view := mines.NewView(size)
	for cell := range size.Points() {
		if !layout.IsMine(cell) && view.Reveal(layout, cell) > 0 {
			clicks = append(clicks, cell)
		}
	}
	tab := browser.Open(b, rig.Start(b).URL, browser.Options{})
	// A player's browser reports its requests and elements to no debugger.
	for _, stop := range []cdp.Command[cdp.Empty, cdp.Empty]{network.Disable, css.Disable, dom.Disable} {
		if _, err := chromedp.Call(tab.Ctx, stop, cdp.Empty{}); err != nil {
			b.Fatal(err)
		}
	}
	var times []float64
	for i := 0; b.Loop(); i++ {
		if i%len(clicks) == 0 {
			tab.Visit("/mines")
			openBoard(tab, notation.FormatGameID(layout, nil))
			browser.Eval[bool](tab, watchPaint)
		}
		cell := clicks[i%len(clicks)]
		at := tab.Centre(mineCell(cell.X, cell.Y))
		browser.Eval[bool](tab, `Boolean(nextPaint())`)
		tab.Press(browser.Left, at)
		time.Sleep(40*time.Millisecond + rand.N(17*time.Millisecond)) // a finger is not in step with the frames
		tab.Release(browser.Left, at)
		times = append(times, browser.Eval[float64](tab, `painted`))
	}
	slices.Sort(times)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(times[len(times)/2], "median-ms")
	b.ReportMetric(times[len(times)*95/100], "p95-ms")
}
