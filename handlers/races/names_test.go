package races_test

import (
	"slices"
	"testing"
)

func TestNamesakesAreToldApart(t *testing.T) {
	t.Parallel()
	s := newServer(t, nil)
	teacher := s.player()
	race := teacher.makeRace("together", "on")
	first := s.joined(race, "Sam")
	for _, nickname := range []string{"", "sam", ""} {
		s.joined(race, nickname)
	}
	page := teacher.open(race)
	if got, want := standings(teacher.Get(race)), []string{"Sam", "Player 2", "sam (3)", "Player 4"}; !slices.Equal(got, want) {
		t.Errorf("the standings are %q, want %q", got, want)
	}

	first.Must(race+"/nickname", "nickname", "Samuel")
	if got, want := standings(page.poll()), []string{"Samuel", "Player 2", "sam", "Player 4"}; !slices.Equal(got, want) {
		t.Errorf("after a change of name the standings are %q, want %q", got, want)
	}
}
