package site_test

import (
	"testing"

	"github.com/cellar-games/cellar/internal/e2e/browser"
	"github.com/cellar-games/cellar/internal/e2e/steps"
)

func TestASecondSettingsTabKeepsWhatTheFirstSaved(t *testing.T) {
	t.Parallel()
	first, _ := steps.Visit(t, "/settings", browser.Options{})
	second := first.Another()
	second.Visit("/settings")
	first.Click("#theme-dark")
	first.WaitText("#settings-status", "Saved")
	second.Click("#question-marks-on")
	second.WaitText("#settings-status", "Saved")

	for _, tab := range []*browser.Tab{first, second} {
		browser.Eval[bool](tab, `document.dispatchEvent(new Event("visibilitychange"))`)
		tab.WaitFor("#theme-dark:checked")
		tab.WaitFor("#question-marks-on:checked")
		tab.Wait(`getComputedStyle(document.body).backgroundColor === "rgb(23, 22, 19)"`)
	}
}
