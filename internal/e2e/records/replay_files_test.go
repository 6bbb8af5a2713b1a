package records_test

import (
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/cellar-games/cellar/internal/e2e/browser"
	"github.com/cellar-games/cellar/internal/e2e/steps"
)

const replayFile = "Width: 3\nHeight: 2\nMines: 1\nBoard:\n*00\n000\n0.0 lr (40 8)\n0.1 mv (30 20)\n0.2 lc (8 24)\n0.3 lr (8 24)\n"

// dropTwo is script that drops two files, or one if the second is empty.
const dropTwo = `{
	const dataTransfer = new DataTransfer();
	for (const text of [%q, %q].filter(Boolean)) dataTransfer.items.add(new File([text], "game"));
	document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
}`

func TestDroppedReplayFilesAreReviewed(t *testing.T) {
	t.Parallel()
	tab, _ := steps.Visit(t, "/mines", browser.Options{ExpectRefusals: true})
	tab.Navigating(func() { browser.Eval[bool](tab, dropTwo, replayFile, "") })
	tab.WaitText(".replay-title", "Replay file")
	tab.Keys(kb.Home)
	tab.WaitFor(`#frame[data-made="0"] #mouse .pointer[d="M40 8h0"]`)
	tab.Keys(" ")
	tab.WaitFor(`#frame[data-state=won] #mouse .trail[d^="M40 8 30 20 8 24"]`)

	browser.Eval[bool](tab, dropTwo, "notes", "")
	tab.WaitText("#notice", "not a replay file")
	tab.Keys(kb.Home)
	tab.WaitFor("#notice:empty")

	tab.Visit("/records")
	tab.Navigating(func() { browser.Eval[bool](tab, dropTwo, replayFile, "notes") })
	tab.WaitText("#done", "1 game was here already. 1 file was refused.")
	tab.CheckAccessible()

	tab.Follow("#reviews a")
	tab.Back()
	tab.WaitFor("#replay-files")
}

func TestADoubleClickOnLoadSendsTheFilesOnce(t *testing.T) {
	t.Parallel()
	tab, _ := steps.Visit(t, "/records/replays", browser.Options{})
	sent := browser.Eval[int](tab, `(form => {
		const chosen = new DataTransfer();
		chosen.items.add(new File([%q], "game"));
		form.elements.file.files = chosen.files;
		let sent = 0;
		addEventListener("submit", (event) => {
			if (!event.defaultPrevented) sent++;
			event.preventDefault();
		});
		form.elements.load.click();
		form.elements.load.click();
		return sent;
	})(document.getElementById("replay-files"))`, replayFile)
	if sent != 1 {
		t.Errorf("the files were sent %d times", sent)
	}
}
