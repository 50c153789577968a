package datadir

import (
	"context"
	"io"
)

// Servers is a running embedded Temporal and ClickHouse.
type Servers struct {
	Addresses Addresses
	// Died receives the cause if a server stops by itself and cannot be started again.
	Died <-chan error
	Stop func()
}

// Launcher starts the embedded servers on a claimed folder and reports slow steps, repairs and restarts to progress.
// It is a type so that the command line can be compiled and tested without linking the Temporal server.
type Launcher func(ctx context.Context, dir Dir, randomPorts bool, progress io.Writer) (Servers, error)
