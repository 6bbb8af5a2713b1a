// Package everybrowser_test plays both games and opens every page in each browser engine, against the real binary.
package everybrowser_test

import (
	"testing"

	"github.com/cellar-games/cellar/internal/e2e/steps"
)

func TestMain(m *testing.M) { steps.RunTests(m) }
