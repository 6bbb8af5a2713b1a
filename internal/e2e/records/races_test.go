package records_test

import (
	"strings"
	"testing"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/games/mines/notation"
	"github.com/cellar-games/cellar/games/mines/solver"
	"github.com/cellar-games/cellar/internal/e2e/browser"
	"github.com/cellar-games/cellar/internal/e2e/rig"
	"github.com/cellar-games/cellar/internal/e2e/steps"
)

// raceSize is small, but leaves more than a few clicks after the start.
var raceSize = mines.Size{Width: 9, Height: 9, Mines: 16}

// makeRace fills in the form, and returns the race's path.
func makeRace(tab *browser.Tab, together bool) string {
	tab.Click("#level-custom")
	tab.Fill("[name=mines]", "16")
	if together {
		tab.Click("#together")
	}
	tab.Follow("#create")
	tab.WaitFor("#invite .qr")
	return strings.TrimPrefix(tab.Text("#address"), tab.Site)
}

func enterRace(t *testing.T, server *rig.Server, race, nickname string, options browser.Options) *browser.Tab {
	tab := browser.Open(t, server.URL, options)
	tab.Visit(race)
	tab.Fill("#nickname", nickname)
	if options.NoScript {
		tab.Follow("#start")
	} else {
		tab.Click("#start")
	}
	return tab
}

func waitForRow(tab *browser.Tab, pattern string) {
	tab.Wait(`[...document.querySelectorAll("#standings li")].some(row => new RegExp(%q).test(row.textContent))`, pattern)
}

// firstSafeCell reads the board from the tab's page.
func firstSafeCell(t *testing.T, tab *browser.Tab) string {
	t.Helper()
	codes := tab.Attribute("[data-codes]", "data-codes")
	text := "9x9x16"
	for row := range raceSize.Height {
		text += "\n" + codes[row*raceSize.Width:][:raceSize.Width]
	}
	view, err := notation.ReadPosition(strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	analysis, err := solver.Analyse(t.Context(), view, solver.DefaultBudget)
	if err != nil {
		t.Fatal(err)
	}
	return steps.MineCell(analysis.Safe()[0].X, analysis.Safe()[0].Y)
}

func TestThreePlayersRaceInTheirOwnTime(t *testing.T) {
	t.Parallel()
	ann, server := steps.Visit(t, "/races", browser.Options{ExpectRefusals: true})
	race := makeRace(ann, false)
	ann.Fill("#nickname", "Ann")
	steps.StaysPut(t, ann, ".mines-frame", func() { ann.Click("#start"); ann.WaitFor("#game[data-state=playing]") })

	// More tabs than a browser has connections must not hold up a click.
	for range 6 {
		ann.Another().Visit(race + "/watch")
	}
	ann = ann.Another()
	ann.Visit(race)
	bob := enterRace(t, server, race, "<b>Bob", browser.Options{Phone: true, ExpectRefusals: true})
	bob.WaitText("#track", "of 2")
	waitForRow(ann, "<b>Bob0%")

	server.Kill()
	bob.Click(firstSafeCell(t, bob))
	bob.WaitText("#notice", "connection is lost")
	server.Restart()
	waitForRow(ann, `^1<b>Bob[1-9]`)

	cat := enterRace(t, server, race, "Cat", browser.Options{NoScript: true})
	cat.Follow(firstSafeCell(t, cat))
	waitForRow(ann, `Cat[1-9]`)

	steps.StaysPut(t, ann, "#game", func() { steps.WinByLogic(t, ann, raceSize); ann.WaitFor("#new-rematch") })
	bob.WaitText("#track", " s")
	steps.WinByLogic(t, bob, raceSize)
	ann.WaitFor("#race-plot .line-1")
	ann.CheckAccessible()
	cat.Follow(`footer a[href$="` + race + `"]`)
	if standings := cat.Text("#standings"); strings.Count(standings, " s") < 2 {
		t.Errorf("without script, a refresh shows %q", standings)
	}

	ann.Follow("#new-rematch")
	bob.WaitFor("#rematch")
	bob.Follow("#rematch")
	bob.WaitFor(`#nickname[value="<b>Bob"]`)
}

func TestARaceIsMadeOnceAndItsBoardStaysPut(t *testing.T) {
	t.Parallel()
	desk, server := steps.Visit(t, "/races", browser.Options{})
	desk.Click("#level-custom")
	desk.Fill("[name=width]", "5")
	desk.Fill("[name=height]", "40")
	desk.Fill("[name=mines]", "30")
	browser.Eval[bool](desk, `(create => (create.click(), create.click(), true))(document.getElementById("create"))`)
	desk.WaitFor("#join")
	phone := browser.Open(t, server.URL, browser.Options{Phone: true})
	phone.Visit(strings.TrimPrefix(desk.Text("#address"), desk.Site))
	for _, tab := range []*browser.Tab{desk, phone} {
		steps.StaysPut(t, tab, ".mines-field", func() { tab.Click("#start"); tab.WaitFor("#game[data-state=playing]") })
	}
	desk.Visit("/races")
	if made := browser.Eval[int](desk, `document.querySelectorAll("#races li").length`); made != 1 {
		t.Errorf("a double click made %d races", made)
	}
}

func TestThreePlayersRaceTogether(t *testing.T) {
	t.Parallel()
	ann, server := steps.Visit(t, "/races", browser.Options{})
	race := makeRace(ann, true)
	ann.Fill("#nickname", "Ann")
	bob := enterRace(t, server, race, "Bob", browser.Options{Phone: true})
	cat := enterRace(t, server, race, "Cat", browser.Options{Dark: true})
	waitForRow(ann, "Cat")
	ann.Click("#start") // what she typed has outlasted the others' coming
	ann.WaitFor("#race-card:focus")
	waitForRow(bob, "Ann")
	ann.WaitText("#countdown", "3 players")
	ann.CheckAccessible()

	steps.StaysPut(t, cat, ".mines-frame", func() {
		ann.Click("#countdown")
		cat.WaitFor("#game[data-state=playing] #cells :focus")
	})
	for _, tab := range []*browser.Tab{ann, bob, cat} {
		tab.WaitFor("#game[data-state=playing]")
		if tab == bob {
			bob.CheckAccessible()
		}
		steps.WinByLogic(t, tab, raceSize)
	}
	ann.WaitText("#race-status", "This race is over")
	waitForRow(ann, `^1Annyou\d`)
	waitForRow(bob, `^3Cat\d`)
	bob.Follow("#standings li:last-child a")
	bob.WaitFor("#replay")
}
