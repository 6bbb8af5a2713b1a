package kernel

import "golang.org/x/sys/cpu"

var hasAVX2 = cpu.X86.HasAVX2

func (m method) runVectors(rows []uint64, live span, generations int, now, next *phase) {
	switch m {
	case conway:
		conwayAVX2(&rows[0], len(rows), live.first, live.end, generations, now, next)
	case counting:
		countingAVX2(&rows[0], len(rows), live.first, live.end, generations, now, next)
	case lookup:
		lookupAVX2(&rows[0], len(rows), live.first, live.end, generations, now, next)
	}
}

//go:noescape
func conwayAVX2(rows *uint64, count, first, end, generations int, now, next *phase)

//go:noescape
func countingAVX2(rows *uint64, count, first, end, generations int, now, next *phase)

//go:noescape
func lookupAVX2(rows *uint64, count, first, end, generations int, now, next *phase)

//go:noescape
func gatherAVX2(w *Window, blocks *[9]*Block)

//go:noescape
func storeAVX2(b, rows, other *Block) (anywhere, top, bottom uint64)
