package worker

import (
	"os"
	"runtime"
	"runtime/debug"

	sdk "go.temporal.io/sdk/worker"
)

const (
	// cachedWorkflows is how many workflows a worker keeps in memory, at about 40 KB each. Feeds take turns,
	// so with fewer places than feeds every poll replays a history.
	cachedWorkflows = 30_000
	// garbagePercent is half of Go's default, because most of a large heap is those workflows, which stay.
	garbagePercent = 50
	// ballastSize keeps a small heap from being collected many times a second. Untouched, it takes no memory.
	ballastSize = 400 << 20
)

// TuneProcess makes the settings that a process has once, and that hold until done is called. It must come
// before the embedded Temporal starts, whose own worker would fix the size of the cache.
func TuneProcess() (done func()) {
	sdk.SetStickyWorkflowCacheSize(cachedWorkflows)
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(garbagePercent)
	}
	ballast := make([]byte, ballastSize)
	return func() { runtime.KeepAlive(ballast) }
}
