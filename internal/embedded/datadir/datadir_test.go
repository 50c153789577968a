package datadir

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

var published = Addresses{Temporal: "127.0.0.1:7233", ClickHouse: "clickhouse://worker:secret@127.0.0.1:9000"}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func claimed(t *testing.T) (dir Dir, release func()) {
	t.Helper()
	dir = Dir(filepath.Join(t.TempDir(), "new", "medya"))
	release, err := dir.Claim()
	must(t, err)
	t.Cleanup(release)
	return dir, release
}

func wantNotRunning(t *testing.T, dir Dir, when string) {
	t.Helper()
	if _, err := dir.Running(); !errors.Is(err, ErrNotRunning) {
		t.Errorf("%s: got %v, want ErrNotRunning", when, err)
	}
}

func TestAFolderHasOneServerAtATime(t *testing.T) {
	dir, release := claimed(t)
	must(t, dir.Publish(published))
	if _, err := dir.Claim(); err == nil || !strings.Contains(err.Error(), "already running on "+string(dir)) {
		t.Errorf("a second claim: got %v", err)
	}
	if got, err := dir.Running(); err != nil || got != published {
		t.Errorf("after a refused claim: got %+v, %v", got, err)
	}
	release()
	wantNotRunning(t, dir, "after release")
	release, err := dir.Claim()
	must(t, err)
	release()
}

func TestAddressesLeftByACrashAreNotBelieved(t *testing.T) {
	dir := Dir(t.TempDir())
	must(t, dir.Publish(published))
	wantNotRunning(t, dir, "with no server")
	release, err := dir.Claim()
	must(t, err)
	defer release()
	wantNotRunning(t, dir, "while the next server starts")
}

func TestPasswordsAreForTheOwnerOnly(t *testing.T) {
	dir, _ := claimed(t)
	must(t, dir.Publish(published))
	for _, path := range []string{string(dir), dir.addressFile()} {
		info, err := os.Stat(path)
		must(t, err)
		if info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s has the mode %v", path, info.Mode())
		}
	}
}

func TestEmptyingKeepsTheClaim(t *testing.T) {
	dir, _ := claimed(t)
	must(t, os.MkdirAll(dir.Path("clickhouse/db"), 0o700))
	must(t, dir.Empty())
	if _, err := os.Stat(dir.Path("clickhouse")); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("the data is still there: %v", err)
	}
	if _, err := dir.Claim(); err == nil {
		t.Error("the emptied folder could be claimed twice")
	}
}

func TestDefaultFollowsXDG(t *testing.T) {
	t.Setenv("XDG_DATA_HOME", "/data")
	if got := Default(); got != "/data/medya" {
		t.Errorf("got %s", got)
	}
}
