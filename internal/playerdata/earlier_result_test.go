package playerdata_test

import (
	"fmt"
	"strings"
	"testing"
)

func TestAnOpeningThatAFlagHeldBackLoadsByEitherCount(t *testing.T) {
	const file = `{"format":"cellar-player","version":1,"games":[{"id":"A","started":"2030-01-02T03:04:05.678Z",
		"level":"custom","outcome":"abandoned","won":false,"milliseconds":0,"three_bv":6,"solved_three_bv":%d,"clicks":2,
		"mode":"classic","origin":"dealt","assisted":false,"rows":["...*...",".......",".......","*..*..."],"moves":"f2,0@0 o0,0@0"}]}`
	for solved, loads := range []bool{true, true, false} {
		if _, err := read(fmt.Sprintf(file, solved)); (err == nil) != loads {
			t.Errorf("with %d solved: got the error %v", solved, err)
		}
	}
	if got, err := rewrite(fmt.Sprintf(file, 1)); !strings.Contains(got, `"version":2`) {
		t.Errorf("an earlier release would refuse this count: %v\n%s", err, got)
	}
}
