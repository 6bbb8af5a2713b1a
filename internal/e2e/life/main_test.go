// Package life_test plays Life in Chromium, against the real binary.
package life_test

import (
	"testing"

	"github.com/cellar-games/cellar/internal/e2e/steps"
)

func TestMain(m *testing.M) { steps.RunTests(m) }
