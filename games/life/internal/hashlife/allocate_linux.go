package hashlife

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// allocate makes a table's slice. It asks for huge pages, because with small
// ones nearly every look-up in a large table also misses the processor's cache
// of addresses.
func allocate[T any](count int) []T {
	const hugePage = 2 << 20
	items := make([]T, count)
	start := unsafe.Pointer(unsafe.SliceData(items))
	memory := unsafe.Slice((*byte)(start), uintptr(count)*unsafe.Sizeof(items[0]))
	if skip := int(-uintptr(start) % hugePage); len(memory) >= skip+hugePage {
		_ = unix.Madvise(memory[skip:][:(len(memory)-skip)&^(hugePage-1)], unix.MADV_HUGEPAGE) // it is only advice
	}
	return items
}
