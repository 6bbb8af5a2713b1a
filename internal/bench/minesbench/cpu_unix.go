//go:build linux || darwin

package minesbench

import (
	"time"

	"golang.org/x/sys/unix"
)

// cpuTime is what all this process's threads have used so far, or 0 if that is not known.
func cpuTime() time.Duration {
	var used unix.Timespec
	if unix.ClockGettime(unix.CLOCK_PROCESS_CPUTIME_ID, &used) != nil {
		return 0
	}
	return time.Duration(used.Nano())
}
