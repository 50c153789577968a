// Package enginetest starts ClickHouse for tests.
package enginetest

import (
	"context"
	"flag"
	"os"
	"syscall"
	"testing"

	"medya/internal/embedded/engine"
)

// KeepFilesInMemory moves the temporary folder to memory if there is room, because tests spend much of their time
// syncing thousands of small files. Benchmarks stay on the disk. Call it from TestMain.
func KeepFilesInMemory() {
	const memory, needed = "/dev/shm", 4 << 30
	flag.Parse()
	var room syscall.Statfs_t
	if flag.Lookup("test.bench").Value.String() == "" && syscall.Statfs(memory, &room) == nil && room.Bavail*uint64(room.Bsize) > needed {
		_ = os.Setenv("TMPDIR", memory)
	}
}

// Start runs an engine on free ports, which the caller stops. TestMain must have called engine.ServeIfChild.
func Start(t testing.TB, dir string) *engine.Engine {
	t.Helper()
	ctx := context.Background() // the engine may outlive the test
	library, err := engine.Library(ctx, os.Stderr)
	if err != nil {
		t.Fatal(err)
	}
	ports, err := engine.FreePorts(ctx, 2)
	if err != nil {
		t.Fatal(err)
	}
	started, err := engine.Start(ctx, library, dir, engine.Ports{Native: ports[0], HTTP: ports[1]})
	if err != nil {
		t.Fatal(err)
	}
	return started
}
