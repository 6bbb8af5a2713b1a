package playerdata

import (
	"fmt"
	"io"
)

// rationed bounds each value of the text, since a decoder holds a whole one.
type rationed struct {
	text    io.Reader
	reserve func(bytes int64) error
	err     error // the last that was returned

	limit, used, reserved int64
}

func (r *rationed) allow(limit int64) { r.limit, r.used = limit, 0 }

func (r *rationed) Read(p []byte) (n int, err error) {
	const step = 1 << 20
	defer func() { r.err = err }()
	if r.used > r.limit {
		return 0, fmt.Errorf("it is over %d MiB, which is the limit", r.limit>>20)
	}
	if r.used >= r.reserved+step {
		if err := r.reserve(step); err != nil {
			return 0, err
		}
		r.reserved += step
	}
	n, err = r.text.Read(p[:min(len(p), step/16)])
	r.used += int64(n)
	return n, err
}
