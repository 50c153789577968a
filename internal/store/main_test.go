package store

import (
	"os"
	"testing"
	"time"

	"medya/internal/embedded/engine"
	"medya/internal/model"
)

func TestMain(m *testing.M) {
	engine.ServeIfChild()
	os.Exit(m.Run())
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// emptyServer starts a ClickHouse that lasts as long as the test.
func emptyServer(t *testing.T) *engine.Engine {
	t.Helper()
	library, err := engine.Library(t.Context(), os.Stderr)
	must(t, err)
	ports, err := engine.FreePorts(t.Context(), 2)
	must(t, err)
	server, err := engine.Start(t.Context(), library, t.TempDir(), engine.Ports{Native: ports[0], HTTP: ports[1]})
	must(t, err)
	t.Cleanup(server.Stop)
	return server
}

func connect(t *testing.T, dsn string) *Store {
	t.Helper()
	s, err := Open(t.Context(), dsn)
	must(t, err)
	t.Cleanup(s.Close)
	return s
}

// readyStore is a store on a server of its own, as a worker with the default settings leaves it.
func readyStore(t *testing.T) *Store {
	t.Helper()
	s := connect(t, emptyServer(t).WorkerDSN)
	must(t, s.Migrate(t.Context()))
	must(t, s.Configure(t.Context(), model.Retention{Unmatched: 72 * time.Hour, Matched: 8760 * time.Hour}, time.UTC))
	return s
}
