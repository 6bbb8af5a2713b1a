package life_test

import (
	"fmt"
	"image"
	"net/http"
	"strings"
	"testing"

	"github.com/cellar-games/cellar/games/life/quad"
	"github.com/cellar-games/cellar/games/life/view"
	"github.com/cellar-games/cellar/handlers/sitetest"
)

func TestBuildingToolsRefuseAPageThatIsBehind(t *testing.T) {
	t.Parallel()
	for _, test := range []struct{ first, then []string }{
		{[]string{"/life/select", "all", ""}, []string{"/life/selection", "action", "advance"}},
		{[]string{"/life/select", "path", "0,0 9,9"}, []string{"/life/selection", "action", "clear-outside"}},
		{[]string{"/life/stamp", "pattern", "glider"}, []string{"/life/stamp", "action", "advance"}},
		{[]string{"/life/step"}, []string{"/life/soup", "seed", "1"}},
	} {
		p := firstPlayer(t)
		p.Must(test.first[0], test.first[1:]...)
		ahead, behind := p.openTab("/life"), p.openTab("/life")
		ahead.do(test.then[0], test.then[1:]...)
		if reply := behind.try(test.then[0], test.then[1:]...); reply.Status != http.StatusConflict || behind.revision != ahead.revision {
			t.Errorf("%v again got %d, and shows %s, not %s", test.then, reply.Status, behind.revision, ahead.revision)
		}
	}
}

func TestAStampAdvancesPastTheEdgeOfATorusThatThenRunsAsBefore(t *testing.T) {
	t.Parallel()
	p := firstPlayer(t)
	p.Must("/life/rule", "rule", "Life:T8,8")
	p.Must("/life/step", "by", "32")
	p.Must("/life/stamp", "pattern", "glider")
	var reply sitetest.Reply
	for range 32 {
		reply = p.Must("/life/stamp", "action", "advance")
	}
	expectText(t, reply, "#life-stamp-rewind", "+32")
	expectText(t, p.Post("/life/stamp", "action", "place"), "#notice", "off the edge")
	p.Must("/life/step", "by", "32")
	p.expectCells(quad.Sketch(glider))
}

func TestAnAdvanceSaysWhenItIsNotByOneGeneration(t *testing.T) {
	t.Parallel()
	p := firstPlayer(t)
	p.Must("/life/import", "pattern", "o!", "as", "stamp")
	expectText(t, p.Post("/life/stamp", "action", "advance"), "#notice", "would die out")
	p.Must("/life/rule", "rule", "B03/S23")
	p.Must("/life/select", "all", "")
	expectText(t, p.Must("/life/selection", "action", "advance"), "#life-status", "by two generations")
}

func TestAnySoupCanBeMadeAgainFromItsDialog(t *testing.T) {
	t.Parallel()
	p := firstPlayer(t)
	p.Must("/life/soup")
	first := p.cells()
	var fields []string
	for _, input := range p.Get("/life?soup").Find("#life-soup-fields input").EachIter() {
		fields = append(fields, input.AttrOr("name", ""), input.AttrOr("value", ""))
	}
	expectText(t, p.fragment("/life/about"), "#life-about", "density 37.5%, symmetry C1, seed "+fields[len(fields)-1])

	other := firstPlayer(t)
	other.Submit("/life/soup", fields...)
	other.expectCells(first)
	other.Must("/life/soup", append(fields, "reseed", "")...)
	if other.cells().Equal(first) {
		t.Error("a new seed gave the same soup")
	}
	other.Must("/life/undo")
	other.expectCells(first)
}

func TestSoupFields(t *testing.T) {
	t.Parallel()
	p := firstPlayer(t)
	for _, density := range []string{"100", " 100 %", "100,0"} {
		p.Must("/life/soup", "width", "5", "height", "4", "density", density)
		p.expect("0", "20")
	}
	for _, density := range []string{"0", "-1", "101", "NaN", "half"} {
		expectText(t, p.Post("/life/soup", "density", density), "#notice", "from 0.01 to 100")
	}
	expectText(t, p.Post("/life/soup", "symmetry", "D3"), "#notice", "C1, C2, C4")
	p.expect("0", "20")
	expectText(t, p.Must("/life/soup", "width", "9", "height", "7", "symmetry", "c4"), "#life-status", "7 × 7")
	p.Must("/life/rule", "rule", "B2/S34H")
	expectText(t, p.Must("/life/soup", "symmetry", "D2", "seed", `"><b>`), "#life-status", "may lose its symmetry")
	if got := p.fragment("/life/soup").Find("[name=seed]").AttrOr("value", ""); got != `"><b>` {
		t.Errorf("the dialog has the seed %q", got)
	}
}

func marks(reply sitetest.Reply) int {
	return strings.Count(reply.Find("#life-marks").AttrOr("d", ""), "M")
}

func TestACensusRowMarksItsObjects(t *testing.T) {
	t.Parallel()
	p := firstPlayer(t)
	p.Must("/life/open", "pattern", "r-pentomino")
	page := p.openTab("/life")
	gliders := page.do("/life/settle").Find("[name=row]:contains(Glider)").AttrOr("value", "")

	// The gliders have flown out of view.
	reply := page.do("/life/census", "row", gliders)
	if marks(reply) != 6 {
		t.Errorf("%d gliders are marked", marks(reply))
	}
	if reply = page.do("/life/census", "row", reply.Find("[name=row][aria-pressed=true]").AttrOr("value", "")); marks(reply) != 0 {
		t.Error("a second press left the marks")
	}
	page.do("/life/census", "row", gliders)
	if marks(p.Must("/life/dismiss")) != 0 {
		t.Error("the marks outlast the census")
	}
	if reply = page.try("/life/census", "row", gliders); reply.Status != http.StatusConflict {
		t.Errorf("a row of a closed census got %d", reply.Status)
	}
	expectText(t, p.Post("/life/census", "row", "1"), "#notice", "no census")
}

func TestMarkedObjectsComeIntoTheUncoveredPart(t *testing.T) {
	t.Parallel()
	p := firstPlayer(t)
	p.Must("/life/import", "pattern", "#CXRLE Pos=0,0\nx = 2, y = 2\n2o$2o!")
	p.Must("/life/settle")
	p.idle()
	for corner, want := range map[string]image.Rectangle{" 600,170": image.Rect(600, 170, 900, 600), "5000,5000": image.Rect(600, 300, 900, 600)} {
		p.Must("/life/view", "size", "900,600", "fit", "")
		frame, err := view.Parse(shown(p.Must("/life/census", "row", "1", "uncovered", corner), "frame"))
		if err != nil {
			t.Fatal(err)
		}
		if block := frame.Pixels(quad.RectOf(0, 0, 2, 2)); !block.In(want) {
			t.Errorf("uncovered from %s: the block is at %v", corner, block)
		}
	}
}

func TestEachMarkFramesOneObject(t *testing.T) {
	t.Parallel()
	p := firstPlayer(t)
	p.Must("/life/import", "pattern", "#CXRLE Pos=70,-50\nx = 9, y = 9\n2o5b2o$2o5b2o6$3b2o$3b2o!")
	p.Must("/life/settle")
	p.idle()
	reply := p.Must("/life/census", "row", "1")
	frame, err := view.Parse(shown(reply, "frame"))
	if err != nil {
		t.Fatal(err)
	}
	for _, corner := range []quad.Cell{{X: 70, Y: -50}, {X: 77, Y: -50}, {X: 73, Y: -43}} {
		box := frame.Pixels(quad.RectOf(corner.X, corner.Y, 2, 2)).Inset(-4)
		want := fmt.Sprintf("M%d %dh%dv%d", box.Min.X, box.Min.Y, box.Dx(), box.Dy())
		if got := reply.Find("#life-marks").AttrOr("d", ""); !strings.Contains(got, want) || marks(reply) != 3 {
			t.Errorf("the marks are %s, without %s", got, want)
		}
	}
}

func TestMarksSayWhatTheyLeaveOut(t *testing.T) {
	t.Parallel()
	p := firstPlayer(t)
	p.upload(blocks(5))
	p.Must("/life/settle")
	p.idle()
	expectText(t, p.Must("/life/census", "row", "1"), "#life-status", "Only 1,000")

	p.Must("/life/open", "pattern", "r-pentomino")
	p.Must("/life/select", "all", "")
	p.Must("/life/settle")
	p.idle()
	expectText(t, p.Must("/life/census", "row", "1"), "#life-status", "will be at generation 1,103")
}

func TestSettlingIsNotOfferedForKnownGrowth(t *testing.T) {
	t.Parallel()
	p := firstPlayer(t)
	expectOffers := func(reply sitetest.Reply, want int) {
		t.Helper()
		if got := reply.Find("[formaction$='/settle']:not([hidden])").Length(); got != want {
			t.Errorf("it is offered %d times, want %d", got, want)
		}
	}
	expectOffers(p.Must("/life/open", "pattern", "gosper-glider-gun"), 0)
	expectOffers(p.Must("/life/import", "pattern", gun), 1)
	p.Must("/life/identify")
	expectText(t, p.idle(), "#life-finding", "a gun with period 30", "emits 1 glider")
	expectOffers(p.Get("/life"), 0)
	expectOffers(p.Must("/life/open", "pattern", "acorn"), 1)
}
