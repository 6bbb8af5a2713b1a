// Package pattern reads and writes Life patterns: RLE, plaintext, Life 1.05 and
// 1.06, macrocell and apgcodes, however they were saved, quoted or packed.
//
// Reading has three steps. The bytes are unpacked and decoded into plain text,
// the text's content decides its format, and that format's reader builds a
// quadtree. A reader refuses whatever it does not understand, because one that
// skips unknown characters finds a pattern in any message.
package pattern

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"

	"github.com/cellar-games/cellar/games/life/quad"
	"github.com/cellar-games/cellar/games/life/rule"
)

// A Pattern is a set of live cells with all that a file says about them.
type Pattern struct {
	Cells      quad.Tree
	Rule       rule.Rule
	Generation *big.Int // never nil after Read; nil is written as 0

	Name, Author string
	Comments     []string
	Warnings     []string // sentences about what reading changed or doubted
}

func (p Pattern) generation() *big.Int { return cmp.Or(p.Generation, new(big.Int)) }

// Limits bound the cost of reading or writing. A zero field takes its default.
type Limits struct {
	// Bytes bounds a file, read or written. The default of 512 MiB holds the RLE
	// of the largest soup that Nodes allows.
	Bytes int64
	// Unpacked bounds what comes out of gzip or zip. The default is 128 MiB.
	// So that a small file is always quick, what passes 16 MiB must also be
	// within 100 times its packed size.
	Unpacked int64
	// Nodes bounds the quadtree, at about 200 cells of soup and 80 bytes a node.
	// The default is [quad.MaxNodes].
	Nodes int
}

func (l Limits) orDefaults() Limits {
	return Limits{
		Bytes:    cmp.Or(l.Bytes, 512<<20),
		Unpacked: cmp.Or(l.Unpacked, 128<<20),
		Nodes:    cmp.Or(l.Nodes, quad.MaxNodes),
	}
}

const (
	// maxDigits bounds a generation or a position, since reading a number takes
	// more than linear time. The deepest tree's positions have 1,233 digits.
	maxDigits = 10_000
	// addableBits is the length of a position and a size whose sum fits in an int64.
	addableBits = 62
	// maxNotes bounds the bytes of comments that are kept.
	maxNotes = 1 << 20
	// maxSettings bounds the lines that give a rule or an extended RLE position,
	// which are slow to read. A real file has two at most.
	maxSettings = 100
)

// ErrLimit matches, by [errors.Is], every refusal that is due to size alone.
var ErrLimit = errors.New("a limit was passed")

type limitError string

func (e limitError) Error() string        { return string(e) }
func (e limitError) Is(target error) bool { return target == ErrLimit }

func overLimit(format string, args ...any) error { return limitError(fmt.Sprintf(format, args...)) }

func (l Limits) tooManyNodes() error {
	return overLimit("the pattern is too large: it would take more than %d blocks of 16×16 cells", l.Nodes)
}

// explain restates the quadtree's refusals in terms of these limits.
func (l Limits) explain(err error) error {
	switch {
	case errors.Is(err, quad.ErrTooLarge):
		return l.tooManyNodes()
	case errors.Is(err, quad.ErrTooFar):
		return limitError(err.Error())
	}
	return err
}

func byteSize(n int64) string {
	if n >= 10<<20 || n%(1<<20) == 0 {
		return fmt.Sprintf("%d MiB", n>>20)
	}
	return fmt.Sprintf("%d bytes", n)
}
