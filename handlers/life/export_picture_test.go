package life_test

import (
	"image/gif"
	"image/png"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/cellar-games/cellar/handlers"
	"github.com/cellar-games/cellar/handlers/sitetest"
	"github.com/cellar-games/cellar/internal/work"
)

func decodeGIF(t *testing.T, reply sitetest.Reply) *gif.GIF {
	t.Helper()
	decoded, err := gif.DecodeAll(strings.NewReader(reply.Text))
	if err != nil || reply.Header.Get("Content-Type") != "image/gif" {
		t.Fatalf("status %d, %v: %.200q", reply.Status, err, reply.Text)
	}
	return decoded
}

func TestExportPictures(t *testing.T) {
	t.Parallel()
	p := firstPlayer(t)
	reply := p.Get("/life/export?format=PNG")
	picture, err := png.Decode(strings.NewReader(reply.Text))
	if err != nil || picture.Bounds().Dx() != 5*16 || !strings.Contains(reply.Header.Get("Content-Disposition"), "glider.png") {
		t.Fatalf("%v, in %v", err, reply.Header)
	}
	for query, want := range map[string]int{"": 4, "&frames=": 4, "&frames=+9+": 9, "&pattern=pulsar": 3} {
		if got := len(decodeGIF(t, p.Get("/life/export?format=gif"+query)).Image); got != want {
			t.Errorf("%q gave %d frames, want %d", query, got, want)
		}
	}
	for _, frames := range []string{"0", "-1", "1001", "many", "1.5"} {
		if reply := p.Get("/life/export?format=gif&frames=" + frames); reply.Status != http.StatusUnprocessableEntity || !strings.Contains(reply.Text, "from 1 to 1000") {
			t.Errorf("%s frames gave status %d", frames, reply.Status)
		}
	}
}

func TestManyExportAGIFAtOnceUnderTheMemoryCeiling(t *testing.T) {
	t.Parallel()
	pools := work.New(sitetest.Limits())
	site := sitetest.Start(t, handlers.Config{Work: pools})
	var class sync.WaitGroup
	for range 6 {
		class.Go(func() {
			if reply := newPlayer(t, site).Get("/life/export?format=gif&frames=50"); reply.Status != http.StatusOK {
				t.Errorf("status %d", reply.Status)
			}
		})
	}
	class.Wait()
	if held := pools.Memory.Reserved(); held > 1<<20 {
		t.Errorf("%d bytes are still reserved", held)
	}
	release, err := pools.Memory.Reserve(pools.Memory.Free() - 1<<20)
	if err != nil {
		t.Fatal(err)
	}
	defer release()
	expectText(t, newPlayer(t, site).Get("/life/export?format=gif"), "main", "no memory to spare")
}

func TestAGIFIsDrawnSmallerOnASmallServer(t *testing.T) {
	t.Parallel()
	const memory = 12 << 20
	p := newPlayer(t, limited(t, func(limits *work.Limits) { limits.Memory = memory }))
	film := decodeGIF(t, p.Get("/life/export?format=gif&pattern=gosper-glider-gun"))
	if pixels := film.Config.Width * film.Config.Height * len(film.Image); len(film.Image) != 30 || pixels > memory/6 {
		t.Errorf("got %d frames, of %d pixels", len(film.Image), pixels)
	}
}

func TestASlowGIFEndsAtTheTimeLimit(t *testing.T) {
	t.Parallel()
	p := newPlayer(t, limited(t, func(limits *work.Limits) { limits.ShortTime = 20 * time.Millisecond }))
	expectText(t, p.Get("/life/export?format=gif&frames=1000&pattern=gospers-breeder"), "main", "time limit")
}
