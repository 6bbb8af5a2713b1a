package train_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"

	"github.com/cellar-games/cellar/games/mines/lesson"
	"github.com/cellar-games/cellar/handlers"
	"github.com/cellar-games/cellar/handlers/sitetest"
)

// finishLesson plays as someone without script who always asks for the hint, and returns the last page.
func finishLesson(t *testing.T, v *sitetest.Visitor, slug string) sitetest.Reply {
	t.Helper()
	path := "/learn/" + slug
	for range 30 {
		v.Submit(path + "/hint")
		page := v.Get(path)
		if page.Find("[data-state=solved]").Length() > 0 {
			return page
		}
		for _, hint := range []struct{ action, marked string }{
			{"flag", `[aria-label$="flag this"]`},
			{"open", `[aria-label$="open this"], [aria-label$="provably safe"]`},
		} {
			for _, cell := range page.Find(hint.marked).EachIter() {
				v.Submit(path+"/move", "action", hint.action, "cell", cell.AttrOr("value", ""))
			}
		}
	}
	t.Fatalf("hints do not finish %s", slug)
	return sitetest.Reply{}
}

func codes(reply sitetest.Reply) string { return reply.Find(".mines-layers").AttrOr("data-codes", "") }

func TestHintsFinishEveryLessonAndTheListKeepsCount(t *testing.T) {
	v := newVisitor(t)
	for i, l := range lesson.All() {
		list := v.Get("/learn")
		if done, next := list.Find(".lesson .done").Length(), list.Find("#start").AttrOr("href", ""); done != i || next != "/learn/"+l.Slug {
			t.Fatalf("after %d lessons, %d are done and the next is %s", i, done, next)
		}
		wantState(t, finishLesson(t, v, l.Slug), "solved", l.Closing)
	}
}

func TestFromTheHomePageToAFirstWinUnderABasePath(t *testing.T) {
	t.Parallel()
	v := sitetest.NewVisitor(t, sitetest.Start(t, handlers.Config{BasePath: "/games"}))
	pathOf := func(element *goquery.Selection, attribute string) string {
		t.Helper()
		path, found := strings.CutPrefix(element.AttrOr(attribute, ""), "/games")
		if !found {
			t.Fatalf("the way on is %q", path)
		}
		return path
	}
	page := v.Get(pathOf(v.Get("/").Find("#learn"), "href"))
	for range lesson.Basics {
		page = finishLesson(t, v, strings.TrimPrefix(pathOf(page.Find("a#start, a#next"), "href"), "/learn/"))
	}
	form := page.Find("#" + page.Find("#next").AttrOr("form", "none"))
	var fields []string
	for _, input := range form.Find("input").EachIter() {
		fields = append(fields, input.AttrOr("name", ""), input.AttrOr("value", ""))
	}
	v.Submit(pathOf(form, "action"), fields...)
	if got := v.Get("/mines").Find(`.modes .menu-item[aria-pressed=true]`).Text(); !strings.Contains(got, "No guessing") || !strings.Contains(got, "Easy") {
		t.Fatalf("the first game is %q", got)
	}
	if reply := v.Must("/mines/move", "cell", "4,4"); reply.Find("[data-state=won]").Length() == 0 {
		v.Win("/mines")
	}
}

func TestALessonNeverOffersToAbandonAGame(t *testing.T) {
	v := newVisitor(t)
	v.Must("/mines/new", "level", "expert")
	v.Must("/mines/move", "cell", "5,5")
	for _, page := range []sitetest.Reply{finishLesson(t, v, "chords"), v.Get("/learn")} {
		if page.Find("[form=first-game]").Length() > 0 || !strings.Contains(page.Text, "Back to your game") {
			t.Errorf("got %s", page.Find("main").Text())
		}
	}
}

func TestAWrongMoveInALessonIsExplainedAndChangesNothing(t *testing.T) {
	v := newVisitor(t)
	start := codes(v.Get("/learn/1-2"))
	for _, test := range []struct{ action, cell, words string }{
		{"open", "4,1", "That cell is a mine."},
		{"flag", "1,1", "That cell is safe."},
		{"open", "0,0", "is not certain"}, // though it happens to be safe
	} {
		reply := v.Must("/learn/1-2/move", "action", test.action, "cell", test.cell)
		wantState(t, reply, "playing", test.words)
		if codes(reply) != start {
			t.Errorf("the board became %s", codes(reply))
		}
	}
	// Any provable move counts, in any order.
	if reply := v.Must("/learn/1-2/move", "cell", "1,1"); codes(reply) == start || reply.Find("#status b").Length() > 0 {
		t.Errorf("the board is %s, and the page says %q", codes(reply), reply.Find("#status").Text())
	}
	if again := v.Must("/learn/1-2/again"); codes(again) != start {
		t.Errorf("the lesson starts again at %s", codes(again))
	}
}

func TestALessonsPostsMayOverlapButNotComeFromAPageThatIsBehind(t *testing.T) {
	v := newVisitor(t)
	post := func(page, moves string) sitetest.Reply {
		return v.Post("/learn/numbers/move", "game", "numbers", "revision", "0", "page", page, "moves", moves)
	}
	both := post("a", "1:open:3,2@1 2:open:4,2@2")
	wantState(t, both, "playing", "E3 is 2.")
	if late := post("a", "1:open:3,2@1"); late.Status != http.StatusOK || late.Find("#status b").Length() > 0 {
		t.Errorf("a post that came late got status %d and %q", late.Status, late.Find("#status").Text())
	}
	if other := post("b", "1:open:3,3@1"); other.Status != http.StatusConflict || codes(other) != codes(both) || !strings.Contains(other.Find("#notice").Text(), "not played") {
		t.Errorf("another tab got status %d and %s", other.Status, codes(other))
	}
}

func TestALessonsPageThatOutlivesItsDataIsBehind(t *testing.T) {
	v := newVisitor(t)
	start := codes(v.Get("/learn/numbers"))
	shown := v.Must("/learn/numbers/move", "cell", "4,2")
	v.Submit("/records/delete", "confirm", "yes")
	reply := v.Post("/learn/numbers/move", "game", "numbers", "revision", hidden(shown, "revision"), "page", "a", "moves", "1:open:3,3@1")
	if reply.Status != http.StatusConflict || codes(reply) != start {
		t.Errorf("got status %d and the board %s", reply.Status, codes(reply))
	}
}

func TestPractiseLeadsFromALessonToItsPuzzles(t *testing.T) {
	v := newVisitor(t)
	page := finishLesson(t, v, "1-2-2-1")
	reply := v.Must("/train/next", "game", hidden(page, "game"), "topic", page.Find("#practise").AttrOr("value", ""))
	wantState(t, v.Get(reply.Header.Get("HX-Redirect")), "playing", "Look for a 1-2-2-1")
}

func TestALessonsHintIsSpoken(t *testing.T) {
	t.Parallel()
	v := sitetest.NewVisitor(t, sitetest.Start(t, handlers.Config{}))
	for path, answer := range map[string]string{"/learn/numbers": "To open: E3.", "/learn/1-2-1": "To flag: D2 and F2."} {
		if spoken := v.Get(path).Find("#status .spoken").Text(); strings.Contains(spoken, answer) {
			t.Errorf("%s gives its answer unasked: %q", path, spoken)
		}
		if spoken := v.Must(path + "/hint").Find("#status .spoken").Text(); !strings.HasSuffix(spoken, answer) {
			t.Errorf("the hint of %s says %q, want it to end with %q", path, spoken, answer)
		}
	}
}
