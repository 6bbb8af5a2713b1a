package minesweeper_test

import (
	"fmt"
	"net/http"
	"testing"
)

func TestAnalysis(t *testing.T) {
	t.Parallel()
	visitor := newVisitor(t)
	reply := visitor.Must("/mines/analysis/open", "position", "My position\r\n3x4x3\r\nHHH\r\nHFH\r\n121\r\n000\r\n")
	if safe := noted(t, reply, 3, "provably safe"); fmt.Sprint(safe) != "[1,1]" || len(noted(t, reply, 3, "33% risk")) != 3 {
		t.Errorf("odds: %s", reply.Find("[data-notes]").AttrOr("data-notes", ""))
	}
	if mined := noted(t, reply, 3, "provably a mine"); fmt.Sprint(mined) != "[0,1 2,1]" {
		t.Errorf("the cells marked as mines are %v", mined)
	}
	wantText(t, visitor.Must("/mines/analysis/hint").Find("#status").Text(), "flag")

	reply = visitor.Must("/mines/analysis/edit", "cell", "1,2", "brush", "3")
	if len(noted(t, reply, 3, "clashes")) != 2 {
		t.Errorf("a 1 beside a 3 should clash: %s", reply.Find("#status").Text())
	}
	if reply := visitor.Post("/mines/analysis/open", "position", "3x4x3\nHHH"); reply.Status != http.StatusUnprocessableEntity {
		t.Errorf("a cut position: status %d", reply.Status)
	}
	wantText(t, visitor.Get("/mines/analysis").Find("#copy").AttrOr("data-copy", ""), "3x4x3 HHH HFH 131 000")
}

func TestAClashIsShownByItsMarksAndSpokenByName(t *testing.T) {
	t.Parallel()
	visitor := newVisitor(t)
	for position, want := range map[string][2]string{
		"3x1x1\n2HH":      {"the outlined number has too few", "the number at A1"},
		"3x2x1\nHHH\n131": {"the outlined numbers", "A2"},
		"3x1x2\n0HH":      {"the mine total is 2", "the mine total is 2"},
	} {
		reply := visitor.Must("/mines/analysis/open", "position", position)
		wantText(t, reply.Find("#status .said > [aria-hidden]").Text(), want[0])
		wantText(t, reply.Find("#status .spoken").Text(), want[1])
	}
}

func TestAnEmptyAnalysisSaysHowToBegin(t *testing.T) {
	t.Parallel()
	wantText(t, newVisitor(t).Get("/mines/analysis").Find("#status").Text(), "Choose a tile")
}
