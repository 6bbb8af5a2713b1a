package everybrowser_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/cellar-games/cellar/internal/e2e/steps"
	"github.com/cellar-games/cellar/internal/e2e/webdriver"
)

// inEveryBrowser runs a test once for each browser, as a subtest with its name.
func inEveryBrowser(t *testing.T, test func(*testing.T, webdriver.Browser)) {
	for _, browser := range webdriver.Browsers {
		t.Run(browser.Name, func(t *testing.T) {
			t.Parallel()
			test(t, browser)
		})
	}
}

// submit sends a form as the window's visitor, and fails the test if it is refused.
func submit(w *webdriver.Window, path, form string) {
	webdriver.Eval[bool](w, `fetch(%q, {method: "POST", body: new URLSearchParams(%q)}).then(r => r.ok || Promise.reject(r.status))`,
		w.Site+path, form)
}

// A tour looks at pages in one browser at one size.
type tour struct {
	*webdriver.Window
	t      *testing.T
	prefix string // of its screenshots' names
}

// check fails the test if the page spills sideways. It saves a screenshot if
// CELLAR_SCREENSHOTS names a folder.
func (tour tour) check(name string) {
	tour.t.Helper()
	if spill := webdriver.Eval[int](tour.Window, `document.documentElement.scrollWidth - innerWidth`); spill > 0 {
		tour.t.Errorf("%s%s is %d pixels too wide", tour.prefix, name, spill)
	}
	folder := os.Getenv("CELLAR_SCREENSHOTS")
	if folder == "" {
		return
	}
	if err := os.MkdirAll(folder, 0o755); err != nil {
		tour.t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(folder, tour.prefix+name+".png"), tour.Screenshot(), 0o644); err != nil {
		tour.t.Fatal(err)
	}
}

// checkMenus opens each menu that the page shows at this size. The top bar
// is the same everywhere, so only the home page opens its menus.
func (tour tour) checkMenus(page string) {
	tour.t.Helper()
	menus := "details.menu:not(.top-bar *)"
	if page == "home" {
		menus = "details.menu"
	}
	for i := range webdriver.Eval[int](tour.Window, `document.querySelectorAll(%q).length`, menus) {
		webdriver.Eval[bool](tour.Window, `document.querySelectorAll(%q).forEach((menu, i) => menu.toggleAttribute("data-toured", i === %d))`, menus, i)
		if tour.CountShown("[data-toured] > summary") == 0 {
			continue
		}
		tour.Click("[data-toured] > summary")
		tour.WaitShown(".menu-panel", 1)
		tour.check(fmt.Sprintf("%s-menu-%d", page, i+1))
		tour.Press(webdriver.Escape)
		tour.WaitShown(".menu-panel", 0)
	}
}

// checkLifeDialogs opens each dialog, and the two controls that a narrow page folds away.
func (tour tour) checkLifeDialogs() {
	tour.t.Helper()
	tour.Visit("/life")
	parts := []string{"life-open", "life-export", "life-keep", "life-rules", "life-about-dialog", "life-soup", "life-help"}
	narrow := tour.CountShown("#life-pace") > 0
	if narrow {
		parts = append(parts, "life-goto")
	}
	for _, part := range parts {
		if tour.CountShown(steps.Opener(part)) == 0 {
			tour.Click("#life-more summary")
		}
		tour.Click(steps.Opener(part))
		tour.WaitShown("#"+part, 1)
		tour.check(part)
		tour.Press(webdriver.Escape)
		tour.WaitShown("#"+part, 0)
	}
	if narrow {
		tour.Click("#life-pace")
		tour.WaitShown("#life-pacing", 1)
		tour.check("life-pacing")
	}
}

func TestEveryPageFitsInEveryBrowser(t *testing.T) {
	t.Parallel()
	site, pastDay := steps.SiteWithAPastDay(t)
	inEveryBrowser(t, func(t *testing.T, browser webdriver.Browser) {
		if (browser.Name == "firefox" || browser.Name == "firefox-115") && os.Getenv("CELLAR_SCREENSHOTS") == "" {
			t.Skip("the oldest Firefox stands for the newer ones, unless screenshots are wanted")
		}
		w := webdriver.Open(t, browser, site)
		w.Visit("/")
		pages := steps.EveryPage(func(expression string) string { return webdriver.Eval[string](w, "%s", expression) })
		pages = append(pages, steps.Page{Name: "past-day", Path: pastDay}, steps.Page{Name: "missing", Path: "/nowhere"})
		for name, size := range map[string]webdriver.Size{"wide": webdriver.Wide, "narrow": webdriver.Narrow} {
			w.Resize(size)
			tour := tour{w, t, browser.Name + "-" + name + "-"}
			for _, page := range pages {
				w.Visit(page.Path)
				tour.check(page.Name)
				tour.checkMenus(page.Name)
			}
			tour.checkLifeDialogs()
		}
	})
}
