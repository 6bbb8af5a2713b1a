package pattern

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func samePattern(a, b Pattern) bool {
	return a.Cells.Equal(b.Cells) && a.Rule == b.Rule && a.generation().Cmp(b.generation()) == 0 &&
		a.Name == b.Name && a.Author == b.Author && slices.Equal(a.Comments, b.Comments) && slices.Equal(a.Warnings, b.Warnings)
}

func TestPiecesReadAsTheWholeDoes(t *testing.T) {
	tidy := rapid.SampledFrom([]string{"o", "2b", "13o", "$", "2\n$", "\n", "\r\n", "\r\r\n", "\n> ", " ", "\u00a0", "\n#C é\n"})
	odd := rapid.SampledFrom([]string{
		"\n#N name\n", "\n#CXRLE Pos=-3,4 Gen=5\n", "\ufeff", "\r", "!", "?", "\n#C \xe9\n", "\n#C \x00\n", "\x1a", "\n#C \x1a",
		"\n[code]", "\n``\u200b`\n", "\n[M2]\n", "\nx=1,y=1\n", strings.Repeat("o", 200),
	})
	headers := rapid.SampledFrom([]string{"x = 3, y = 3\n", "x=9,y=9,rule=B36/S23\n", "#r 23/36\nx=1,y=1\n", "x=9,y=9,rule=Life:T90,90\n", ""})
	accepted := 0
	rapid.Check(t, func(rt *rapid.T) {
		for range 20 {
			parts := slices.Concat([]string{headers.Draw(rt, "header")}, rapid.SliceOfN(tidy, 40, 80).Draw(rt, "body"),
				[]string{"!"}, rapid.SliceOf(tidy).Draw(rt, "tail"))
			for _, part := range rapid.SliceOfN(odd, 0, 2).Draw(rt, "oddities") {
				parts = slices.Insert(parts, rapid.IntRange(0, len(parts)).Draw(rt, "at"), part)
			}
			text := strings.Join(parts, "")
			r := newReader(t.Context(), Limits{}.orDefaults(), nil)
			if !r.readInPieces(strings.NewReader(text), rapid.IntRange(30, 100).Draw(rt, "size")) {
				continue
			}
			accepted++
			if want, err := Read(t.Context(), strings.NewReader(text), Limits{}); err != nil || !samePattern(r.pattern, want) {
				rt.Fatalf("%q: got %+v, want %+v, %v", text, r.pattern, want, err)
			}
		}
	})
	if accepted == 0 {
		t.Error("nothing was read in pieces")
	}
}

func TestLargeFileOnDisk(t *testing.T) {
	const skipped = "x = 1, y = 1, rule = Seeds\n"
	start := "#N Stripes\nx = 0, y = 0\n" + strings.Repeat(strings.Repeat("bo", 34)+"o$\n", 60_000)
	for end, inPieces := range map[string]bool{"!\nThe end": true, "": false, "?!": false} {
		path := filepath.Join(t.TempDir(), "large.rle")
		if err := os.WriteFile(path, []byte(skipped+start+end), 0o600); err != nil {
			t.Fatal(err)
		}
		file, err := os.Open(path)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = file.Close() })
		if _, err := file.Seek(int64(len(skipped)), io.SeekStart); err != nil {
			t.Fatal(err)
		}
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		got, err := Read(t.Context(), file, Limits{})
		runtime.ReadMemStats(&after)
		want, wantErr := Read(t.Context(), bytes.NewReader([]byte(start+end)), Limits{})
		if (err == nil) != (wantErr == nil) || err != nil && err.Error() != wantErr.Error() || !samePattern(got, want) {
			t.Errorf("ending in %q: the file differs from its text, with errors %v and %v", end, err, wantErr)
		}
		if extra := int64(after.TotalAlloc-before.TotalAlloc) - got.Cells.Bytes(); inPieces && extra > int64(len(start)/4) {
			t.Errorf("reading %d bytes took %d beside the tree", len(start), extra)
		}
	}
}
