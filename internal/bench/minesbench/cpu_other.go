//go:build !linux && !darwin

package minesbench

import "time"

// cpuTime is 0 where the system has no clock for it that is fine enough.
func cpuTime() time.Duration { return 0 }
