package records_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"mime/multipart"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/cellar-games/cellar/handlers/sitetest"
	"github.com/cellar-games/cellar/internal/store"
	"github.com/cellar-games/cellar/internal/store/storetest"
)

// replayFile has no date. It holds a click off the board, and is won at 1 s and some milliseconds.
func replayFile(milliseconds int) string {
	return "Player: Zdenka\nWidth: 3\nHeight: 2\nMines: 1\nBoard:\n*00\n000\n" +
		"0.00 lr (40 8)\n0.30 mv (21 22)\n0.50 lc (-4 8)\n0.60 lr (-4 8)\n0.90 lc (8 24)\n" +
		fmt.Sprintf("%d.%03d lr (8 24)\n", 1+milliseconds/1000, milliseconds%1000)
}

// zipOf takes names and contents in turn.
func zipOf(t *testing.T, files ...string) string {
	t.Helper()
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for i := 0; i < len(files); i += 2 {
		file, err := archive.Create(files[i])
		if err != nil {
			t.Fatal(err)
		}
		fmt.Fprint(file, files[i+1])
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return packed.String()
}

// loadReplays takes names and contents in turn.
func (p player) loadReplays(files ...string) sitetest.Reply {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	for i := 0; i < len(files); i += 2 {
		file, _ := form.CreateFormFile("file", files[i]) // a buffer takes every write
		fmt.Fprint(file, files[i+1])
	}
	_ = form.Close()
	return p.Do(http.MethodPost, "/records/replays", &body, "Content-Type", form.FormDataContentType())
}

func (p player) openReplay(t *testing.T, route, file string) (path string) {
	t.Helper()
	reply := p.Upload(route, file)
	path = reply.Header.Get("Location")
	if !strings.HasPrefix(path, "/replays/") {
		t.Fatalf("%s gave status %d, to %q: %.300s", route, reply.Status, path, reply.Text)
	}
	return path
}

const replayFilePath = "0 40 8 300 21 22 500 0 8 900 8 24 "

func TestAReplayFileOpensItsReviewAndLeavesTheGameAlone(t *testing.T) {
	t.Parallel()
	p := newSite(t, nil)()
	p.begin(1)
	before := p.Position("/mines").String()
	// It is far larger than a board may be.
	path := p.openReplay(t, "/mines/import", replayFile(500)+strings.Repeat("number1 1 1\n", 30_000))
	if p.Position("/mines").String() != before {
		t.Error("the game under way was replaced")
	}
	for file, want := range map[string]string{replayFile(0)[:50]: "RAWVF file cannot be read: it is cut short", "notes": "nor is it a replay file"} {
		if reply := p.Upload("/mines/import", file); reply.Status != http.StatusUnprocessableEntity || !strings.Contains(reply.Text, want) {
			t.Errorf("status %d: %s; want %q", reply.Status, reply.Text, want)
		}
	}
	page := p.Get(path + "?move=2")
	for selector, want := range map[string]string{
		".replay-title": "Won · Custom · Replay file", "#verdict h2": "Off the board", `#moves [data-move="2"] span`: "2 Off the board No effect 0.6",
	} {
		if got := words(page, selector); got != want {
			t.Errorf("%s is %q, want %q", selector, got, want)
		}
	}
	mouse, trail := page.Find("#replay").AttrOr("data-mouse", ""), page.Find("#mouse .trail").AttrOr("d", "")
	if mouse != replayFilePath || trail != "M 40 8 21 22 0 8" {
		t.Errorf("the mouse is %q, and its trail %q", mouse, trail)
	}

	p.clock.Advance(time.Hour)
	exported := p.Get(path + "/export?format=rawvf").Text
	for _, again := range []string{replayFile(500), exported} {
		if got := p.openReplay(t, "/records/replays", again); got != path || len(p.games(t)) != 1 {
			t.Errorf("loading it again led to %s, with %d games", got, len(p.games(t)))
		}
	}
	if strings.Contains(p.download()+exported+page.Text, "Zdenka") {
		t.Error("the player's name was kept")
	}
	if reply := p.Get(path + "/export?format=avf"); reply.Status != http.StatusUnprocessableEntity {
		t.Errorf("an unknown format has status %d", reply.Status)
	}
}

func TestImportedGamesAreListedApartAndStudied(t *testing.T) {
	t.Parallel()
	p := newSite(t, nil)()
	p.Must("/mines/new", "level", "intermediate", "mode", "no-guess", "grade", "hard")
	p.Must("/mines/move", "cell", "4,4")
	p.clock.Advance(50 * time.Second)
	p.Win("/mines")
	own := p.Get(p.Get("/mines").Find("#review").AttrOr("href", "") + "/export").Text
	p.openReplay(t, "/records/replays", strings.NewReplacer("50.000", "7.000").Replace(own))
	for mode, want := range map[string]string{"no-guess": "Intermediate · No guessing 50.000 s", "imported": "Intermediate · Replay file 7.000 s"} {
		page := p.Get("/records?level=intermediate&mode=" + mode)
		if got := words(page, "#chosen, #best-time"); got != want || page.Find("#history tbody tr").Length() != 1 {
			t.Errorf("%s shows %q, and %d games", mode, got, page.Find("#history tbody tr").Length())
		}
	}

	// Each opens the provable mine at C1.
	for seconds := range 3 {
		p.loadReplays("lost", fmt.Sprintf("Width: 5\nHeight: 1\nMines: 2\nBoard:\n00*0*\n0 lr (8 8)\n0 lc (40 8)\n%d lr (40 8)\n", 1+seconds))
	}
	if got := words(p.studied("/records?level=custom&mode=imported"), "#insight"); !strings.Contains(got, "Mistakes") {
		t.Errorf("the insight is %q", got)
	}
	p.Must("/train/next", "topic", "mistakes")
	if got := p.Position("/train").String(); got != "01HHH\n" {
		t.Errorf("the puzzle of the mistake is %q", got)
	}
}

func TestBadFilesDoNotStopABatch(t *testing.T) {
	t.Parallel()
	p := newSite(t, nil)()
	good := zipOf(t, "a/", "", "a/1.txt", replayFile(1), "__MACOSX/a/._1.txt", "x", "a/<b>.avf", "notes", "a/2", replayFile(2), "in.zip", zipOf(t))
	blank := strings.Repeat("\n", 8<<20)
	reply := p.loadReplays(
		"cut.rawvf", replayFile(3)[:90], "one.zip", good, "cut.zip", good[:len(good)/2], "copy", replayFile(1), "last", replayFile(4),
		"bomb.zip", zipOf(t, "a", blank, "b", blank, "c", blank), "large.zip", zipOf(t, "large", blank+"\n"),
	)
	if got := words(reply, "#done"); reply.Status != http.StatusOK || got != "Added 3 games. 1 game was here already. 6 files were refused." {
		t.Errorf("status %d: %s", reply.Status, got)
	}
	refusals := reply.Find("#refused li").Map(text)
	for i, want := range []string{
		"cut.rawvf This RAWVF file cannot be read: it is cut short", "a/<b>.avf This is not a replay file", "in.zip It is a zip within a zip",
		"cut.zip The zip is cut short", "bomb.zip The zip unpacks to over 50 times", "large The file is over 8 MiB",
	} {
		if i >= len(refusals) || !strings.HasPrefix(refusals[i], want) {
			t.Errorf("want %q in %q", want, refusals)
		}
	}
	for _, files := range [][]string{{"a", "notes"}, {"a", "notes", "b", ""}, {}} {
		if reply := p.loadReplays(files...); reply.Status != http.StatusUnprocessableEntity {
			t.Errorf("%q has status %d", files, reply.Status)
		}
	}
}

func TestAZipMayNotLieAboutItsSizesOrListTooMuch(t *testing.T) {
	t.Parallel()
	p := newSite(t, nil)()
	lying := []byte(zipOf(t, "a", strings.Repeat("\n", 1<<20)))
	const sizeOffset = 24 // in the zip's list of files
	copy(lying[bytes.Index(lying, []byte("PK\x01\x02"))+sizeOffset:], "\x09\x00\x00\x00")
	var longNames []string
	for range 70 {
		longNames = append(longNames, strings.Repeat("n", 50_000), "")
	}
	for file, want := range map[string]string{string(lying): "damaged within its zip", zipOf(t, longNames...): "which is the limit"} {
		if reply := p.loadReplays("z", file); reply.Status != http.StatusUnprocessableEntity || !strings.Contains(reply.Text, want) {
			t.Errorf("status %d: %.200s; want %q", reply.Status, reply.Text, want)
		}
	}
}

func TestOverAThousandFilesLoadWithProgress(t *testing.T) {
	t.Parallel()
	p := newSite(t, nil)()
	var files []string
	for i := range 1001 {
		files = append(files, fmt.Sprint(i), replayFile(i%120))
	}
	reply := p.loadReplays(files...)
	if got, bars := words(reply, "#done"), reply.Find("progress").Length(); got != "Added 120 games. 881 games were here already." || bars < 40 {
		t.Errorf("%s, after %d bars of progress", got, bars)
	}
}

func TestImportedGamesKeepTheirMouseThroughALoadAndAMerge(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, db *store.Store) {
		newPlayer := newSite(t, db)
		first, second, third := newPlayer(), newPlayer(), newPlayer()
		link := first.openReplay(t, "/records/replays", replayFile(0))
		file := first.download()
		if !strings.Contains(file, `"version":2`) {
			t.Error("an older release would not see that the file is too new for it")
		}

		// The same file, loaded at another time, is dated differently.
		second.clock.Advance(time.Hour)
		second.loadReplays("same", replayFile(0), "other", replayFile(1))
		second.Upload("/records/import", file)
		first.joinDevice(t, second)
		first.loadReplays("same", replayFile(0), "other", replayFile(1))
		if got := len(first.games(t)); got != 2 {
			t.Errorf("the merged player has %d games", got)
		}

		third.Upload("/records/import", first.download())
		for _, path := range []string{link, third.Get("/records").Find("#history tbody a").AttrOr("href", "")} {
			if got := third.Get(path).Find("#replay").AttrOr("data-mouse", ""); got != replayFilePath {
				t.Errorf("the mouse at %s is %q", path, got)
			}
		}
		damaged := strings.Replace(file, `"mouse":"A`, `"mouse":"B`, 1)
		if reply := newPlayer().Upload("/records/import", damaged); !strings.Contains(reply.Text, "mouse's path has format 5") {
			t.Errorf("a path of another version: %s", reply.Text)
		}
	})
}

func TestTodaysDailyBoardIsNotExportedToOthers(t *testing.T) {
	t.Parallel()
	newPlayer := newSite(t, nil)
	p := newPlayer()
	p.Must("/daily/new")
	p.Lose("/daily")
	path := p.Get("/records").Find("#history tbody a").AttrOr("href", "") + "/export?format=rawvf"
	if own, other := p.Get(path).Status, newPlayer().Get(path).Status; own != http.StatusOK || other != http.StatusForbidden {
		t.Errorf("its player gets status %d, and another %d", own, other)
	}
}
