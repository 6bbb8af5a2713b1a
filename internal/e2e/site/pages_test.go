package site_test

import (
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/internal/e2e/browser"
	"github.com/cellar-games/cellar/internal/e2e/rig"
	"github.com/cellar-games/cellar/internal/e2e/steps"
)

func everyPageOfTab(tab *browser.Tab) []steps.Page {
	tab.Visit("/")
	return steps.EveryPage(func(expression string) string { return browser.Eval[string](tab, "%s", expression) })
}

func checkPage(t *testing.T, tab *browser.Tab, path string) {
	t.Helper()
	tab.Visit(path)
	tab.Settle()
	tab.CheckAccessible()
	tab.CheckStill()
	tab.CheckForcedColours()
	if spill := browser.Eval[int](tab, `document.documentElement.scrollWidth - Math.round(visualViewport.width * visualViewport.scale)`); spill > 0 {
		t.Errorf("%s is %d pixels too wide", path, spill)
	}
}

func TestEveryPageIsAccessibleAndFitsItsScreen(t *testing.T) {
	t.Parallel()
	site, pastDay := steps.SiteWithAPastDay(t)
	for name, phone := range map[string]bool{"desktop": false, "phone": true} {
		t.Run(name, func(t *testing.T) {
			tab := browser.Open(t, site, browser.Options{Phone: phone})
			for _, page := range everyPageOfTab(tab) {
				checkPage(t, tab, page.Path)
			}
			checkPage(t, tab, pastDay)
			stranger := browser.Open(t, site, browser.Options{Phone: phone, ExpectRefusals: true})
			checkPage(t, stranger, tab.Post("/move", ""))
			stranger.WaitFor("#use-link")
			checkPage(t, stranger, "/nowhere")
			stranger.WaitText("main", "nothing at this address")
		})
	}
}

func TestEveryPageLoadsTheStylesOfItsClasses(t *testing.T) {
	t.Parallel()
	files, err := filepath.Glob("../../../static/*/*.css")
	if err != nil || len(files) == 0 {
		t.Fatalf("found no stylesheets: %v", err)
	}
	definedIn := map[string][]string{}
	for _, file := range files {
		sheet, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for _, rule := range regexp.MustCompile(`(?m)^\.([\w-]+) \{`).FindAllStringSubmatch(string(sheet), -1) {
			definedIn[rule[1]] = append(definedIn[rule[1]], filepath.Base(filepath.Dir(file))+"/"+filepath.Base(file))
		}
	}
	tab := browser.Open(t, rig.Start(t).URL, browser.Options{})
	for _, page := range everyPageOfTab(tab) {
		tab.Visit(page.Path)
		loaded := browser.Eval[[]string](tab, `[...document.styleSheets].map(sheet => sheet.href.split("/").slice(-2).join("/"))`)
		for _, class := range browser.Eval[[]string](tab, `[...new Set([...document.querySelectorAll("[class]")].flatMap(e => [...e.classList]))]`) {
			sheets := definedIn[class]
			if sheets != nil && !slices.ContainsFunc(sheets, func(sheet string) bool { return slices.Contains(loaded, sheet) }) {
				t.Errorf("%s uses .%s, but does not load %s", page.Path, class, sheets)
			}
		}
	}
}

func TestBoardsNeverShift(t *testing.T) {
	t.Parallel()
	site := rig.Start(t).URL
	for name, phone := range map[string]bool{"desktop": false, "phone": true} {
		t.Run(name, func(t *testing.T) {
			tab := browser.Open(t, site, browser.Options{Phone: phone})
			click := func(selector, until string) func() { return func() { tab.Click(selector); tab.WaitFor(until) } }
			longNotice := func() {
				browser.Eval[string](tab, `document.getElementById("notice").textContent = "That was refused, for a reason. ".repeat(5)`)
			}

			tab.Visit("/")
			tab.Post("/mines/import", "board="+url.QueryEscape(steps.WorkedBoard))
			tab.Visit("/mines")
			steps.StaysPut(t, tab, "#game", click(steps.MineCell(0, 0), "[data-state=playing]"), click("#hint", "#hint[aria-pressed=true]"),
				click("#odds", "#odds[aria-pressed=true]"), click(steps.MineCell(3, 0), "[data-state=lost]"), longNotice)

			tab.Follow("#review")
			steps.StaysPut(t, tab, "#frame", click("#first", "#frame[data-state=ready]"), click("#last", "#frame[data-state=lost]"), longNotice)

			tab.Visit("/life")
			steps.StaysPut(t, tab, "#life-board", click("#life-step", `[data-generation="1"]`), longNotice)

			tab.Visit("/daily")
			start := click("#start", "[data-state=playing]")
			if phone { // the whole board shows until then, in cells too small to play
				start()
			} else {
				steps.StaysPut(t, tab, ".mines-frame", start)
			}
			steps.StaysPut(t, tab, "#game", func() { steps.LoseByLogic(t, tab, mines.Intermediate); tab.WaitFor("#copy-result") })
		})
	}
}
