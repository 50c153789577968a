package worker

import "testing"

func TestASmallHeapGetsRoomAndALargeOneLittleMore(t *testing.T) {
	for liveMB, want := range map[uint64]int{0: 625, 100: 200, 300: 200, 700: 100, 8000: 60} {
		if got := garbagePercent(liveMB << 20); got != want {
			t.Errorf("%d MB may grow by %d%%, want %d%%", liveMB, got, want)
		}
	}
}

func TestTheCacheOfWorkflowsGrowsWithTheMemory(t *testing.T) {
	for memoryGB, want := range map[uint64]int{0: fewestCached, 1: fewestCached, 8: 69_905} {
		if got := cachedWorkflows(memoryGB << 30); got != want {
			t.Errorf("%d GB caches %d workflows, want %d", memoryGB, got, want)
		}
	}
}
