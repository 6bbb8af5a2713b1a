package life_test

import (
	"fmt"
	"math/big"
	"strings"
	"testing"

	"github.com/cellar-games/cellar/games/life"
	"github.com/cellar-games/cellar/games/life/rule"
	"github.com/cellar-games/cellar/handlers"
	"github.com/cellar-games/cellar/handlers/sitetest"
	"github.com/cellar-games/cellar/internal/store/storetest"
	"github.com/cellar-games/cellar/internal/work"
)

// blocks is a macrocell file of 4^doublings blocks: a tiny tree with a long census.
func blocks(doublings int) []byte {
	var file strings.Builder
	file.WriteString("[M2]\n**$**$\n")
	for n := 1; n <= doublings; n++ {
		fmt.Fprintf(&file, "%d %[2]d %[2]d %[2]d %[2]d\n", n+3, n)
	}
	return []byte(file.String())
}

func TestACensusGetsMoreMemoryUpToTheCeiling(t *testing.T) {
	p := firstPlayer(t)
	p.upload(blocks(8))
	p.Must("/life/settle")
	expectText(t, p.idle(), "#life-finding td", "65,536")

	p.upload(blocks(9))
	p.Must("/life/settle")
	expectText(t, p.idle(), "#life-status", "outgrown the memory")
	p.expect("0", "1048576")
}

func TestAFindingIsOfTheLatestSelection(t *testing.T) {
	p := firstPlayer(t)
	p.Must("/life/soup", "width", "2048", "height", "2048")
	p.Must("/life/settle")
	// The window shows the soup from afar, so its corner is empty.
	p.Must("/life/select", "path", "0,0 1,1")
	p.Must("/life/settle")
	if census := p.idle().Find("#life-finding td"); census.Length() > 0 {
		t.Errorf("an empty selection has the census %.60s", census.Text())
	}
}

func TestIdentifyingAndSettling(t *testing.T) {
	p := firstPlayer(t)
	p.Must("/life/select", "all", "")
	p.Must("/life/toggle", "cell", "40,40")
	p.Must("/life/identify")
	expectText(t, p.idle(), "#life-finding", "Glider", "c/4 diagonal", "xq4_153")

	p.Must("/life/open", "pattern", "r-pentomino")
	p.Must("/life/identify")
	expectText(t, p.idle(), "#life-finding", "Run until it settles")
	p.Must("/life/settle")
	expectText(t, p.idle(), "#life-finding", "1,103", "8Block", "6Glider")
	p.expect("1103", "116")
	if p.Must("/life/dismiss").Find("#life-finding").Length() > 0 {
		t.Error("the finding stays when dismissed")
	}
}

func TestStoppingARunUntilItSettlesKeepsWhatItReached(t *testing.T) {
	db, pools := storetest.Open(t), work.New(sitetest.Limits())
	p := newPlayer(t, sitetest.Start(t, handlers.Config{Store: db, Work: pools}))
	p.Must("/life/soup", "width", "2048", "height", "2048")
	start := p.cells()
	p.Must("/life/settle")
	p.eventually(func(reply sitetest.Reply) bool {
		return len(reply.Find("#life-job span").Text()) > len("Looking at generation 64…") // past its first leap
	})
	p.at(sitetest.Start(t, handlers.Config{Store: db})).Must("/life/stop")
	stopped := p.idle()
	if !advanced(stopped) || stopped.Find("#life-finding").Length() > 0 {
		t.Fatalf("it stopped at generation %s, with the finding %.40q", shown(stopped, "generation"), stopped.Find("#life-finding").Text())
	}
	want := life.New(start, rule.Life, new(big.Int), life.Options{})
	if err := want.Advance(t.Context(), generationOf(stopped)); err != nil || !p.cells().Equal(want.Cells()) {
		t.Errorf("the cells are not those of generation %s (%v)", shown(stopped, "generation"), err)
	}
	p.eventually(func(sitetest.Reply) bool { return pools.Long.Running() == 0 })
}

func TestASecondStopKeepsWhatTheSearchReached(t *testing.T) {
	limits := sitetest.Limits()
	limits.LongJobs = 1
	pools := work.New(limits)
	p := newPlayer(t, sitetest.Start(t, handlers.Config{Work: pools}))
	p.Must("/life/soup", "width", "2048", "height", "2048")
	p.Must("/life/settle")
	p.eventually(func(reply sitetest.Reply) bool {
		return len(reply.Find("#life-job span").Text()) > len("Looking at generation 64…") // past its first leap
	})
	// While the test has the only turn, the search cannot end between the two posts.
	endTurn, err := pools.Turns.Wait(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	p.Must("/life/stop")
	p.Must("/life/stop")
	endTurn()
	if stopped := p.idle(); !advanced(stopped) {
		t.Errorf("it stopped at generation %s", shown(stopped, "generation"))
	}
}

func TestStoppingASearchOfASelectionChangesNothing(t *testing.T) {
	pools := work.New(sitetest.Limits())
	p := newPlayer(t, sitetest.Start(t, handlers.Config{Work: pools}))
	p.Must("/life/soup", "width", "2048", "height", "2048")
	p.Must("/life/select", "all", "")
	p.Must("/life/settle")
	p.Must("/life/stop")
	if reply := p.eventually(func(sitetest.Reply) bool { return pools.Long.Running() == 0 }); advanced(reply) || reply.Find("#life-finding").Length() > 0 {
		t.Error("the search went on to its end")
	}
}

func TestAPatternThatNeverSettlesIsLeftWhereTheSearchEnded(t *testing.T) {
	p := firstPlayer(t)
	p.Must("/life/open", "pattern", "spacefiller")
	p.Must("/life/settle")
	ended := p.idle()
	expectText(t, ended, "#life-finding", "did not settle", "grown to "+ended.Find("#life-population").Text()+" cells")
}

func TestAGunIsKnownToGrowUntilItIsEdited(t *testing.T) {
	t.Parallel()
	p := firstPlayer(t)
	expectOffer := func(when string, want bool) {
		t.Helper()
		if got := p.idle().Find("#life-settle-item:not([hidden])").Length() > 0; got != want {
			t.Errorf("%s, the offer to run until it settles is %t", when, got)
		}
	}
	p.Must("/life/import", "pattern", gun)
	expectOffer("at first", true)
	p.Must("/life/identify")
	expectOffer("once it is identified", false)
	p.Must("/life/dismiss")
	p.Must("/life/step", "by", "45")
	expectOffer("after a run", false)
	p.Must("/life/toggle", "cell", "2,4")
	expectOffer("after an edit", true)
	p.Must("/life/open", "pattern", "gun-synthesis")
	expectOffer("for the gliders that build a gun", false)
}
