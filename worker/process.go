package worker

import (
	"context"
	"os"
	"runtime/debug"
	"runtime/metrics"
	"time"

	"github.com/KimMachineGun/automemlimit/memlimit"
	sdk "go.temporal.io/sdk/worker"
)

const (
	// workflowSize is about what a sleeping feed takes of a worker's memory.
	workflowSize = 40 << 10
	// fewestCached holds where the memory is small or unknown.
	fewestCached = 10_000
)

// garbagePercent says by how much a heap may grow until it is collected. A small one would be collected many times
// a second at Go's 100, and most of a large one is those workflows, which stay. A memory limit would not do:
// it must be low for a few feeds and high for many.
func garbagePercent(live uint64) int {
	const leastRoom, enoughRoom = 200 << 20, 700 << 20
	live = max(live, 32<<20)
	return max(int(100*min(max(2*live, leastRoom), enoughRoom)/live), 60)
}

// paceCollector keeps that percentage in step with the heap.
func paceCollector(life context.Context) {
	kept := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/scan/stack:bytes"}}
	for percent := 0; ; {
		metrics.Read(kept)
		if wanted := garbagePercent(kept[0].Value.Uint64() + kept[1].Value.Uint64()); wanted != percent {
			percent = wanted
			debug.SetGCPercent(percent)
		}
		select {
		case <-life.Done():
			return
		case <-time.After(time.Second):
		}
	}
}

// cachedWorkflows gives a third of the memory to sleeping workflows. Feeds take turns, so with fewer places
// than feeds every poll replays a history.
func cachedWorkflows(memory uint64) int { return max(int(memory/3/workflowSize), fewestCached) }

// TuneProcess makes the settings that a process has once, and that hold until done is called. It must come
// before the embedded Temporal starts, whose own worker would fix the size of the cache.
func TuneProcess() (done func()) {
	memory, _ := memlimit.ApplyFallback(memlimit.FromCgroup, memlimit.FromSystem)()
	sdk.SetStickyWorkflowCacheSize(cachedWorkflows(min(memory, uint64(debug.SetMemoryLimit(-1)))))
	life, end := context.WithCancel(context.Background())
	if os.Getenv("GOGC") == "" {
		go paceCollector(life)
	}
	return end
}
