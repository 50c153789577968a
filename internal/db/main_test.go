package db

import (
	"os"
	"testing"

	"medya/internal/embedded/engine"
	"medya/internal/embedded/engine/enginetest"
)

func TestMain(m *testing.M) {
	engine.ServeIfChild()
	enginetest.KeepFilesInMemory()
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
	server := enginetest.Start(t, t.TempDir())
	t.Cleanup(server.Stop)
	return server
}

func connect(t *testing.T, dsn string) *DB {
	t.Helper()
	d, err := Open(t.Context(), dsn)
	must(t, err)
	t.Cleanup(d.Close)
	return d
}

// migrated is a migrated database on a server of its own.
func migrated(t *testing.T) *DB {
	t.Helper()
	d := connect(t, emptyServer(t).WorkerDSN)
	must(t, d.Migrate(t.Context()))
	must(t, d.Exec(t.Context(), "INSERT INTO medya_data.settings (timezone, version) VALUES ('UTC', 1)"))
	return d
}
