// Package random supplies the generators that handlers pass to the rules, which have none of their own.
package random

import (
	crypto "crypto/rand"
	"math/rand/v2"
)

// New returns a generator seeded from the system's randomness, so that neither
// the source code nor an earlier board says anything about what it deals.
func New() *rand.Rand {
	var seed [32]byte
	_, _ = crypto.Read(seed[:]) // it never fails
	return rand.New(rand.NewChaCha8(seed))
}
