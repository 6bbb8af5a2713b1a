package life_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/cellar-games/cellar/handlers"
	"github.com/cellar-games/cellar/handlers/sitetest"
	"github.com/cellar-games/cellar/internal/work"
)

func TestAFormCountsAgainstTheCeilingAsItArrives(t *testing.T) {
	t.Parallel()
	pools := work.New(sitetest.Limits())
	p := newPlayer(t, sitetest.Start(t, handlers.Config{Work: pools}))
	release, err := pools.Memory.Reserve(pools.Memory.Ceiling() - 8<<20)
	if err != nil {
		t.Fatal(err)
	}
	// The pattern alone would fit. The form is also past net/http's default limit.
	form := []string{"pattern", gun, "padding", strings.Repeat("x", 11<<20)}
	if reply := p.Post("/life/import", form...); reply.Status != http.StatusServiceUnavailable {
		t.Errorf("a full server answered %d", reply.Status)
	}
	release()
	p.Must("/life/import", form...)
	p.expect("0", "36")
	p.eventually(func(sitetest.Reply) bool { return pools.Memory.Reserved() < 1<<20 })
}

func TestAUniverseMakesWayForItsOwnExport(t *testing.T) {
	t.Parallel()
	limits := sitetest.Limits()
	limits.Memory = 16 << 20
	pools := work.New(limits)
	p := newPlayer(t, sitetest.Start(t, handlers.Config{Work: pools}))
	p.Must("/life/soup", "width", "1500", "height", "1500")
	p.Must("/life/step")
	p.idle()
	// Others take all that is free, up to the quarter that an export leaves them.
	pools.Memory.NewAccount().Set(min(pools.Memory.Free(), limits.Memory/4))
	if reply := p.Get("/life/export"); reply.Status != http.StatusOK {
		t.Errorf("the export got status %d", reply.Status)
	}
}
