package life_test

import (
	"fmt"
	"strings"
	"testing"
)

// blocks is a macrocell file of 4^doublings blocks: a tiny tree with a long census.
func blocks(doublings int) []byte {
	var file strings.Builder
	file.WriteString("[M2]\n**$**$\n")
	for n := 1; n <= doublings; n++ {
		fmt.Fprintf(&file, "%d %[2]d %[2]d %[2]d %[2]d\n", n+3, n)
	}
	return []byte(file.String())
}

func TestACensusGetsMoreMemoryUpToTheCeiling(t *testing.T) {
	p := firstPlayer(t)
	p.upload(blocks(8))
	p.Must("/life/settle")
	expectText(t, p.idle(), "#life-finding td", "65,536")

	p.upload(blocks(9))
	p.Must("/life/settle")
	expectText(t, p.idle(), "#life-status", "outgrown the memory")
	p.expect("0", "1048576")
}

func TestAFindingIsOfTheLatestSelection(t *testing.T) {
	p := firstPlayer(t)
	p.Must("/life/soup", "width", "2048", "height", "2048")
	p.Must("/life/settle")
	// The window shows the soup from afar, so its corner is empty.
	p.Must("/life/select", "path", "0,0 1,1")
	p.Must("/life/settle")
	if census := p.idle().Find("#life-finding td"); census.Length() > 0 {
		t.Errorf("an empty selection has the census %.60s", census.Text())
	}
}
