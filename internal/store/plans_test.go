package store

import (
	"strings"
	"testing"
)

// A query that loses its index gives the same answer, so only its plan can show that.
func TestRecordsAreFoundByTheirIndexesInSQLite(t *testing.T) {
	t.Parallel()
	s, err := Open(t.Context(), Config{DataDir: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	plan := func(query string, more ...any) string {
		var unused int
		steps, err := collect(t.Context(), s, func(step *string) []any { return []any{&unused, &unused, &unused, step} },
			`EXPLAIN QUERY PLAN `+query, Category{}.args("ann", more...)...)
		if err != nil {
			t.Fatal(err)
		}
		return strings.Join(steps, "; ")
	}
	for best := range bestOrders {
		if got := plan(best.query(), 5); !strings.Contains(got, "size=?") || strings.Contains(got, "TEMP B-TREE") {
			t.Errorf("best %d: %s", best, got)
		}
	}
	for filter := range WithRestarts + 1 {
		for order := range ByThreeBV + 1 {
			got := plan(HistoryPage{Filter: filter, Order: order, After: "a"}.query(), 5, "a")
			if !strings.Contains(got, "COVERING INDEX games_history") || !strings.Contains(got, "games_once (player=? AND finished=? AND id=?)") {
				t.Errorf("filter %d, order %d: %s", filter, order, got)
			}
		}
	}
}
