package minesweeper_test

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
	"github.com/cellar-games/cellar/internal/e2e/steps"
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
	layout, clicks := clicksToWin(size)
	tab := browser.Open(b, rig.Start(b).URL, browser.Options{})
	detachDebugger(b, tab)
	var times []float64
	for i := 0; b.Loop(); i++ {
		if i%len(clicks) == 0 {
			tab.Visit("/mines")
			steps.OpenBoard(tab, notation.FormatGameID(layout, nil))
			browser.Eval[bool](tab, watchPaint)
		}
		cell := clicks[i%len(clicks)]
		at := tab.Centre(steps.MineCell(cell.X, cell.Y))
		browser.Eval[bool](tab, `Boolean(nextPaint())`)
		tab.Press(browser.Left, at)
		time.Sleep(40*time.Millisecond + rand.N(17*time.Millisecond)) // a finger is not in step with the frames
		tab.Release(browser.Left, at)
		times = append(times, browser.Eval[float64](tab, `painted`))
	}
	reportTimes(b, times)
}

// watchMoves times each click from the button's release to the end of the first
// frame that shows its cell open.
const watchMoves = `(() => {
	let waiting = [];
	window.times = [];
	addEventListener("mouseup", (event) => waiting.push({ cell: event.target, released: event.timeStamp }), true);
	document.addEventListener("htmx:after:swap", () => {
		const opened = waiting.filter(({ cell }) => !cell.getAttribute("aria-label").includes("covered"));
		waiting = waiting.filter((click) => !opened.includes(click));
		requestAnimationFrame(() => {
			const afterFrame = new MessageChannel();
			afterFrame.port1.onmessage = () => times.push(...opened.map((click) => performance.now() - click.released));
			afterFrame.port2.postMessage(0);
		});
	});
	return true;
})()`

// BenchmarkEightMovesASecond plays expert games over a line whose round trip takes 150 ms.
func BenchmarkEightMovesASecond(b *testing.B) {
	const oneWay, pace = 75 * time.Millisecond, time.Second / 8
	layout, clicks := clicksToWin(mines.Expert)
	tab := visitOverLine(b, browser.Options{}, func(_ string, pass func()) {
		time.Sleep(oneWay)
		pass()
		time.Sleep(oneWay)
	})
	detachDebugger(b, tab)
	var times []float64
	for b.Loop() {
		tab.Visit("/mines")
		steps.OpenBoard(tab, notation.FormatGameID(layout, nil))
		var places []browser.Point
		for _, cell := range clicks {
			places = append(places, tab.Centre(steps.MineCell(cell.X, cell.Y)))
		}
		browser.Eval[bool](tab, watchMoves)
		start := time.Now()
		for i, at := range places {
			time.Sleep(time.Until(start.Add(time.Duration(i) * pace)))
			tab.Press(browser.Left, at)
			time.Sleep(40 * time.Millisecond)
			tab.Release(browser.Left, at)
		}
		b.ReportMetric(float64(len(places))/time.Since(start).Seconds(), "moves/s")
		tab.Wait(`times.length === %d`, len(places))
		times = append(times, browser.Eval[[]float64](tab, `times`)...)
	}
	reportTimes(b, times)
	within, _ := slices.BinarySearch(times, 200)
	b.ReportMetric(100*float64(within)/float64(len(times)), "%-within-200ms")
}

// clicksToWin deals a fixed board, and lists clicks that each open a covered cell.
func clicksToWin(size mines.Size) (*mines.Layout, []mines.Point) {
	layout := mines.RandomLayout(size, mines.Point{}, true, rand.New(rand.NewPCG(1, 1)))
	var clicks []mines.Point
	view := mines.NewView(size)
	for cell := range size.Points() {
		if !layout.IsMine(cell) && view.Reveal(layout, cell) > 0 {
			clicks = append(clicks, cell)
		}
	}
	return layout, clicks
}

func detachDebugger(b *testing.B, tab *browser.Tab) {
	// A player's browser reports its requests and elements to no debugger.
	for _, stop := range []cdp.Command[cdp.Empty, cdp.Empty]{network.Disable, css.Disable, dom.Disable} {
		if _, err := chromedp.Call(tab.Ctx, stop, cdp.Empty{}); err != nil {
			b.Fatal(err)
		}
	}
}

func reportTimes(b *testing.B, times []float64) {
	slices.Sort(times)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(times[len(times)/2], "median-ms")
	b.ReportMetric(times[len(times)*95/100], "p95-ms")
}
