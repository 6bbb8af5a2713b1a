package cli

import (
	"fmt"
	"math"

	"github.com/dustin/go-humanize"
)

// A byteSize is a flag such as 512MiB or 2GB.
type byteSize int64

func (b *byteSize) UnmarshalText(text []byte) error {
	size, err := humanize.ParseBytes(string(text))
	if err != nil || size > math.MaxInt64 {
		return fmt.Errorf("%q is not a size such as 512MiB or 2GB", text)
	}
	*b = byteSize(size)
	return nil
}
