package engine

import (
	"errors"
	"fmt"
	"io"
	"os"
	"syscall"

	"github.com/ebitengine/purego"
)

const (
	childArgument = "clickhouse-engine"
	// childFailure begins the line in which the child says why it ends.
	childFailure = "chDB: "
	// lifelineDescriptor is the child's end of a pipe from its parent, the first after the standard three.
	lifelineDescriptor = 3
)

// ServeIfChild turns this process into the ClickHouse server if Start launched it, and then never returns.
// Every program that calls Start must call it first thing.
func ServeIfChild() {
	if len(os.Args) < 3 || os.Args[1] != childArgument {
		return
	}
	go func() {
		// The parent holds the other end, so this returns however the parent ends. Inserts are synced
		// before they are acknowledged, which makes an abrupt stop safe.
		_, _ = io.Copy(io.Discard, os.NewFile(lifelineDescriptor, "lifeline"))
		_ = syscall.Kill(os.Getpid(), syscall.SIGKILL)
	}()
	fmt.Fprintf(os.Stderr, "\n%s%v\n", childFailure, serve(os.Args[2], os.Args[3:]))
	os.Exit(1)
}

func serve(library string, arguments []string) error {
	handle, err := purego.Dlopen(library, purego.RTLD_NOW)
	if err != nil {
		return fmt.Errorf("load %s: %w", library, err)
	}
	var run func(argc int32, argv **byte) uintptr
	var errorOf func(result uintptr) string
	purego.RegisterLibFunc(&run, handle, "chdb_query_cmdline")
	purego.RegisterLibFunc(&errorOf, handle, "chdb_result_error")

	var argv []*byte
	for _, argument := range append([]string{"clickhouse"}, arguments...) {
		pointer, err := syscall.BytePtrFromString(argument)
		if err != nil {
			return err
		}
		argv = append(argv, pointer)
	}
	if result := run(int32(len(argv)), &argv[0]); result != 0 {
		return errors.New("the engine returned: " + errorOf(result))
	}
	return errors.New("the engine returned")
}
