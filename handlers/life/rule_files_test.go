package life_test

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/cellar-games/cellar/games/life/states"
	"github.com/cellar-games/cellar/handlers"
	"github.com/cellar-games/cellar/handlers/sitetest"
	"github.com/cellar-games/cellar/internal/store"
	"github.com/cellar-games/cellar/internal/store/storetest"
	"github.com/cellar-games/cellar/internal/work"
)

// swapRule exchanges states 1 and 2 in each generation.
const swapRule = `@RULE Swap
@TABLE
n_states:3
neighborhood:vonNeumann
symmetries:none
var a={0,1,2}
var b={0,1,2}
var c={0,1,2}
var d={0,1,2}
1,a,b,c,d,2
2,a,b,c,d,1
`

// fadeRule has the same name, but under it state 2 dies.
var fadeRule = strings.Replace(swapRule, "2,a,b,c,d,1", "2,a,b,c,d,0", 1)

// expectStep draws "12" under the present rule, and checks its next generation.
func (p player) expectStep(want string) {
	p.t.Helper()
	p.Must("/life/clear")
	p.Must("/life/toggle", "cell", "0,0", "state", "1")
	p.Must("/life/toggle", "cell", "1,0", "state", "2")
	p.Must("/life/step")
	p.expectStates(states.Sketch(want))
}

func TestARuleFileBecomesTheRuleAndCanBeNamedAgain(t *testing.T) {
	t.Parallel()
	p := firstPlayer(t)
	before := p.exported().Cells
	p.upload([]byte("\uFEFF" + strings.ReplaceAll(swapRule, "\n", "\r\n")))
	p.expectRule("Swap")
	p.expectStates(before)
	p.expectStep("21")

	p.Must("/life/rule", "rule", "Swap:T20,20")
	p.expectRule("Swap:T20,20")
	p.expectStep("21")
	p.Must("/life/open", "pattern", "pulsar")
	p.Must("/life/rule", "rule", " swap ")
	p.expectStep("21")
	p.Must("/life/new")
	p.openStates("Swap", "AB!")
	p.expectStep("21")

	// Pasted, as an edited file would be.
	expectText(t, p.Must("/life/import", "as", "stamp", "pattern", fadeRule), "#life-status", "The rule is now Swap")
	p.Must("/life/step")
	p.expectStates(states.Sketch(".2"))
	p.Must("/life/undo")
	p.Must("/life/undo")
	p.expectStep("21")
}

func TestARuleFileWithoutATitleTakesItsFilesName(t *testing.T) {
	t.Parallel()
	p := firstPlayer(t)
	p.uploadAs("Moss.rule", []byte(strings.TrimPrefix(swapRule, "@RULE Swap\n")))
	p.expectRule("Moss")
	p.expectStep("21")
}

func TestAUniverseWhoseRuleIsLostCanBeCleared(t *testing.T) {
	t.Parallel()
	db := storetest.Open(t)
	p := newPlayer(t, sitetest.Start(t, handlers.Config{Store: db}))
	p.Must("/life/import", "pattern", swapRule)
	err := db.Apply(t.Context(), func(ctx context.Context, tx *store.Tx) error {
		_, err := tx.Exec(ctx, `UPDATE life_blobs SET data = $1`, []byte("damaged"))
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	p = p.at(sitetest.Start(t, handlers.Config{Store: db}))
	expectText(t, p.Get("/life"), "#notice", "could not be read")
	p.Must("/life/clear")
	p.expectRule("B3/S23")
}

func TestAFileNamedLikeABuiltInRuleSurvivesAChangeOfGrid(t *testing.T) {
	t.Parallel()
	p := firstPlayer(t)
	p.Must("/life/import", "pattern", strings.Replace(swapRule, "Swap", "WireWorld", 1))
	p.Must("/life/rule", "rule", "WireWorld:P10,10")
	p.expectStep("21")
}

func TestABadRuleFileGetsItsLineAndTheBoardStays(t *testing.T) {
	t.Parallel()
	p := firstPlayer(t)
	before := p.idle().Text
	reply := p.Post("/life/import", "pattern", strings.Replace(swapRule, "2,a,b,c,d,1", "2,a,b,c,oops,1", 1))
	if notice := strings.ToLower(reply.Find("#notice").Text()); reply.Status != http.StatusUnprocessableEntity ||
		!strings.Contains(notice, "line 11") || !strings.Contains(notice, "oops") {
		t.Errorf("status %d: %s", reply.Status, notice)
	}
	if p.idle().Text != before {
		t.Error("the board changed")
	}
}

func TestOneVisitorsRuleNeverReachesAnotherByName(t *testing.T) {
	t.Parallel()
	site := sitetest.Start(t, handlers.Config{})
	ann, bob := newPlayer(t, site), newPlayer(t, site)
	ann.Must("/life/import", "pattern", swapRule)
	ann.expectStep("21")
	for _, form := range [][]string{{"/life/rule", "rule", "Swap"}, {"/life/import", "pattern", "x = 1, y = 1, rule = Swap\nB!"}} {
		expectText(t, bob.Post(form[0], form[1:]...), "#notice", "Swap")
	}
	bob.Must("/life/import", "pattern", fadeRule)
	bob.expectStep("2")
	ann.Must("/life/rule", "rule", "Swap:T9,9")
	ann.expectStep("21")
}

func TestPatternsKeepARuleThatTheHostHasRemoved(t *testing.T) {
	t.Parallel()
	storetest.EachConfig(t, func(t *testing.T, config store.Config) {
		db := storetest.OpenConfig(t, config)
		folder := fstest.MapFS{"Swap.rule": {Data: []byte(swapRule)}}
		ann := newPlayer(t, sitetest.Start(t, handlers.Config{Store: db, Rules: folder}))
		ann.openStates("Swap", "AB!")
		ann.Must("/life/save", "name", "Pair")
		address := link(ann)
		ann.Must("/life/new", "rule", "Swap:T8,8")
		ann.expectStep("21")
		download := ann.Get("/records/export").Text
		if !strings.Contains(download, `"version":2`) {
			t.Errorf("an older release would read this download: %.80s", download)
		}

		// The link outlives its maker's board, a sweep, a backup and its copy to another database.
		ann.Must("/life/new")
		if _, err := db.Sweep(t.Context(), time.Now().Add(time.Hour)); err != nil {
			t.Fatal(err)
		}
		backup, copiedTo := filepath.Join(t.TempDir(), "backup.db"), storetest.PostgresURL(t)
		if err := store.Backup(t.Context(), config, backup); err != nil {
			t.Fatal(err)
		}
		if _, err := store.CopyToPostgres(t.Context(), backup, copiedTo); err != nil {
			t.Fatal(err)
		}
		copied := storetest.OpenConfig(t, store.Config{URL: copiedTo})
		for _, later := range []*store.Store{db, copied} {
			bob := newPlayer(t, sitetest.Start(t, handlers.Config{Store: later}))
			bob.openTab(address).do("/life/step")
			bob.expectStates(states.Sketch("21"))
			bob.Must("/life/new")
			bob.Must("/life/rule", "rule", "Swap")
			bob.expectStep("21")
		}

		// So does the download, on a server that never had the rule.
		cat := firstPlayer(t)
		cat.Upload("/records/import", download)
		if again := cat.Get("/records/export").Text; strings.Count(again, "@RULE Swap") != 2 || strings.Count(again, "AB!") != 2 {
			t.Errorf("loaded and downloaded again, it is %s", again)
		}
	})
}

func TestLinkingDevicesKeepsBothRulesOfOneName(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, db *store.Store) {
		site := sitetest.Start(t, handlers.Config{Store: db})
		desk, phone := newPlayer(t, site), newPlayer(t, site)
		desk.Must("/life/import", "pattern", swapRule)
		phone.Must("/life/import", "pattern", fadeRule)
		links := map[string]string{}
		for next, p := range map[string]player{"21": desk, "2": phone} {
			p.openStates("Swap", "AB!")
			links[next] = link(p, "name", "Pair")
		}
		if reply := phone.Submit(desk.Submit("/move").Header.Get("Location")); reply.Status != http.StatusSeeOther {
			t.Fatalf("linking gave status %d", reply.Status)
		}
		if _, err := db.Sweep(t.Context(), time.Now().Add(time.Hour)); err != nil {
			t.Fatal(err)
		}
		restarted := sitetest.Start(t, handlers.Config{Store: db})
		phone.at(restarted).expectStep("21")
		for next, address := range links {
			visitor := newPlayer(t, restarted)
			visitor.openTab(address).do("/life/step")
			visitor.expectStates(states.Sketch(next))
		}
	})
}

func TestADownloadHasTheNewVersionOnlyIfItNeedsIt(t *testing.T) {
	t.Parallel()
	home, away := firstPlayer(t), firstPlayer(t)
	home.Must("/life/save", "name", "Glider")
	if file := home.Get("/records/export").Text; !strings.Contains(file, `"version":1`) || strings.Contains(file, "all_states") {
		t.Errorf("with two states it is %s", file)
	}
	home.openStates("LifeHistory", "ABCDEF!")
	home.Must("/life/save", "name", "Marks")
	file := home.Get("/records/export").Text
	away.Upload("/records/import", file)
	if again := away.Get("/records/export").Text; again != file || !strings.Contains(file, `"version":2`) || !strings.Contains(file, "ABCDEF!") {
		t.Errorf("the download\n%s\nbecame\n%s", file, again)
	}
}

func TestAChangedFileInTheFolderIsReadAgain(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	p := newPlayer(t, sitetest.Start(t, handlers.Config{Rules: os.DirFS(folder)}))
	for _, version := range []struct{ text, next string }{{swapRule, "21"}, {fadeRule, "2"}} {
		if err := os.WriteFile(filepath.Join(folder, "Swap.rule"), []byte(version.text), 0o600); err != nil {
			t.Fatal(err)
		}
		p.Must("/life/new")
		p.openStates("Swap", "AB!")
		p.expectStep(version.next)
	}
}

func TestARuleIsCompiledOnceAndUnderASlot(t *testing.T) {
	t.Parallel()
	pools := work.New(sitetest.Limits())
	site := sitetest.Start(t, handlers.Config{Work: pools, Rules: fstest.MapFS{"Swap.rule": {Data: []byte(swapRule)}}})
	ann, bob := newPlayer(t, site), newPlayer(t, site)
	ann.Must("/life/new", "rule", "Swap")

	// With every slot taken, nothing can be compiled.
	for slot := range sitetest.Limits().ShortJobs {
		_, done, err := pools.Rules.Start(work.WithClient(t.Context(), fmt.Sprint("client ", slot)))
		if err != nil {
			t.Fatal(err)
		}
		defer done()
	}
	ann.expectStep("21")
	bob.Must("/life/import", "pattern", ann.Get("/life/export").Text)
	bob.Must("/life/new")
	bob.Must("/life/rule", "rule", "Swap:T5,5")
	bob.expectStep("21")
	if reply := bob.Post("/life/import", "pattern", fadeRule); reply.Status != http.StatusServiceUnavailable {
		t.Errorf("a new rule got status %d", reply.Status)
	}
}
