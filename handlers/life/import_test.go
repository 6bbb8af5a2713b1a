package life_test

import (
	"net/http"
	"testing"

	"github.com/cellar-games/cellar/handlers"
	"github.com/cellar-games/cellar/handlers/sitetest"
	"github.com/cellar-games/cellar/internal/work"
)

func TestASmallFileOfManyCellsNeedsRoomToBeRead(t *testing.T) {
	t.Parallel()
	const line = "x = 0, y = 0\n200000o!"
	pools := work.New(sitetest.Limits())
	p := newPlayer(t, sitetest.Start(t, handlers.Config{Work: pools}))
	release, err := pools.Memory.Reserve(pools.Memory.Ceiling() - 8<<20)
	if err != nil {
		t.Fatal(err)
	}
	p.upload([]byte(gun))
	if reply := p.upload([]byte(line)); reply.Status != http.StatusServiceUnavailable {
		t.Errorf("a full server answered %d", reply.Status)
	}
	p.expect("0", "36")
	release()
	p.upload([]byte(line))
	p.expect("0", "200000")
}
