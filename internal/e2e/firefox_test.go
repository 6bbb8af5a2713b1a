package e2e_test

import (
	"testing"

	"github.com/cellar-games/cellar/internal/e2e/browser"
	"github.com/cellar-games/cellar/internal/e2e/rig"
)

func TestBothGamesInFirefox(t *testing.T) {
	site := rig.Start(t).URL
	fox := browser.StartFirefox(t)

	fox.Visit(site + "/mines")
	fox.Wait(`fetch("/mines/import", {method: "POST", body: new URLSearchParams({board: %q})}).then(r => r.ok)`, workedBoard)
	fox.Visit(site + "/mines")
	fox.Click(browser.Left, mineCell(0, 0))
	fox.Click(browser.Left, mineCell(6, 0))
	fox.Click(browser.Right, mineCell(3, 3))
	fox.Click(browser.Left, mineCell(2, 2))
	fox.Wait(`document.querySelector("[data-state=won]")`)

	const exported = `fetch("/life/export?format=json").then(r => r.json()).then(u => %s)`
	fox.Visit(site + "/life")
	fox.Click(browser.Left, "#life-step")
	fox.Wait(exported, `u.generation === "1" && u.population === "5"`)
	fox.Click(browser.Left, "#life-play")
	fox.Wait(`Number(document.querySelector(%q).textContent) > 10`, "#life-generation")
}
