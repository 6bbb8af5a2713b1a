package cli

import (
	"os"
	"runtime"
	"runtime/debug"

	"github.com/cellar-games/cellar/internal/work"
)

// outsideHeap is the memory that Go's collector does not see: the program's
// code, and SQLite's caches.
const outsideHeap = 48 << 20

// tuneRuntime fits Go's runtime to a server, except where the host has set
// Go's own environment variables.
func tuneRuntime(limits limitFlags, pools *work.Pools) {
	if os.Getenv("GOMEMLIMIT") == "" {
		// The limit is soft: a burst of allocation overshoots it.
		debug.SetMemoryLimit((int64(limits.Memory) - outsideHeap) / 8 * 7)
	}
	// A click leaves only garbage, and with so small a live heap the collector
	// would otherwise run every hundred clicks.
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(200)
	}
	// While jobs occupy all of Go's processors, a click waits 10 ms or more each
	// time it wakes. With processors to spare it is the kernel that shares out
	// the cores, and the kernel favours a thread that has been asleep.
	if os.Getenv("GOMAXPROCS") == "" {
		runtime.GOMAXPROCS(runtime.GOMAXPROCS(0) + limits.ShortJobs + limits.LongJobs*pools.Threads)
	}
}
