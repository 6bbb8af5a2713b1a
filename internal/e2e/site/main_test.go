// Package site_test checks what all pages share in Chromium, against the real binary.
package site_test

import (
	"testing"

	"github.com/cellar-games/cellar/internal/e2e/steps"
)

func TestMain(m *testing.M) { steps.RunTests(m) }
