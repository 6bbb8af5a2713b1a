// Package records_test uses records, replays, the daily board, races and devices in Chromium, against the real binary.
package records_test

import (
	"testing"

	"github.com/cellar-games/cellar/internal/e2e/steps"
)

func TestMain(m *testing.M) { steps.RunTests(m) }
