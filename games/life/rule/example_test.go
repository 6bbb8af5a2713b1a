package rule_test

import (
	"fmt"

	"github.com/cellar-games/cellar/games/life/rule"
)

func ExampleParse() {
	for _, text := range []string{"23/36", "day & night:t40", "b3s2aceKN34q", "345/2/4"} {
		r, err := rule.Parse(text)
		if err != nil {
			fmt.Println(err)
			continue
		}
		fmt.Println(r, "is", r.Name())
	}
	// Output:
	// B36/S23 is HighLife
	// B3678/S34678:T40,40 is Day & Night
	// B3/S2-i34q is tlife
	// the rule "345/2/4" is not supported: it has more than two states (a Generations rule)
}
