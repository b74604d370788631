//go:build !unix

package testkit

import "time"

var started = time.Now()

// cpuSeconds falls back on wall-clock time, where there is no getrusage.
func cpuSeconds() float64 { return time.Since(started).Seconds() }
