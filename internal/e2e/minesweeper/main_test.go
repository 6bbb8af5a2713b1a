// Package minesweeper_test plays Minesweeper, its lessons and its puzzles in Chromium, against the real binary.
package minesweeper_test

import (
	"testing"

	"github.com/cellar-games/cellar/internal/e2e/steps"
)

func TestMain(m *testing.M) { steps.RunTests(m) }
