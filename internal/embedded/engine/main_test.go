package engine

import (
	"os"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/ClickHouse/clickhouse-go/v2"
)

// patience bounds every wait. It is long because it only matters when a test is failing.
const patience = 2 * time.Minute

func TestMain(m *testing.M) {
	ServeIfChild()
	os.Exit(m.Run())
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

func contains(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Fatalf("%q is missing from:\n%s", part, text)
		}
	}
}

func libraryAndPorts(t *testing.T) (string, Ports) {
	t.Helper()
	library, err := Library(t.Context(), os.Stderr)
	must(t, err)
	ports, err := FreePorts(t.Context(), 2)
	must(t, err)
	return library, Ports{Native: ports[0], HTTP: ports[1]}
}

// started is an engine that lasts as long as the test.
func started(t *testing.T) *Engine {
	t.Helper()
	library, ports := libraryAndPorts(t)
	e, err := Start(t.Context(), library, t.TempDir(), ports)
	must(t, err)
	t.Cleanup(e.Stop)
	return e
}

// execute runs SQL on a new connection, with the DSN that the engine gave out when it first started.
func execute(t *testing.T, e *Engine, sql string) {
	t.Helper()
	options, err := clickhouse.ParseDSN(e.WorkerDSN)
	must(t, err)
	conn, err := clickhouse.Open(options)
	must(t, err)
	defer conn.Close()
	must(t, conn.Exec(t.Context(), sql))
}

// freeze returns once every thread of the process has stopped.
func freeze(t *testing.T, p *process) {
	t.Helper()
	must(t, p.child.Signal(syscall.SIGSTOP))
	var status syscall.WaitStatus
	_, err := syscall.Wait4(p.child.Pid, &status, syscall.WUNTRACED, nil)
	must(t, err)
}
