//go:build !noembed

package embedded

import (
	"bytes"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"medya/internal/embedded/datadir"
)

const pageSize = 4096

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, path string) []byte {
	t.Helper()
	content, err := os.ReadFile(path)
	must(t, err)
	return content
}

func newDatabase(t *testing.T) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "temporal.db")
	must(t, createDatabase(path))
	return path
}

func change(t *testing.T, path, statement string) {
	t.Helper()
	db, err := sql.Open("sqlite", path)
	must(t, err)
	defer db.Close()
	_, err = db.ExecContext(t.Context(), statement)
	must(t, err)
}

func TestADamagedDatabaseIsSetAsideAndRebuilt(t *testing.T) {
	whole := read(t, newDatabase(t))
	garbage := bytes.Repeat([]byte("junk"), pageSize/4)
	other := filepath.Join(t.TempDir(), "other.db")
	change(t, other, "CREATE TABLE other (n)")
	for name, content := range map[string][]byte{
		"cut in half":      whole[:len(whole)/2],
		"empty":            {},
		"one byte":         whole[:1],
		"garbage":          garbage,
		"a corrupt page":   slices.Concat(whole[:3*pageSize], garbage, whole[4*pageSize:]),
		"another database": read(t, other),
	} {
		t.Run(name, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), "temporal.db")
			must(t, os.WriteFile(path, content, 0o600))
			var said strings.Builder
			must(t, prepareDatabase(t.Context(), path, &said))
			if strings.Count(said.String(), "\n") != 1 || !strings.Contains(said.String(), path+".damaged") {
				t.Errorf("got %q, want one line that names the file", said.String())
			}
			if !bytes.Equal(read(t, path+".damaged"), content) {
				t.Error("the damaged file was not kept as it was")
			}
			change(t, path, "SELECT * FROM namespaces")
		})
	}
}

func TestADatabaseMovesWithItsOwnCompanions(t *testing.T) {
	path := filepath.Join(t.TempDir(), "temporal.db")
	for suffix, content := range map[string]string{"": "", "-wal": "its own", ".damaged-wal": "earlier", ".damaged-shm": "earlier"} {
		must(t, os.WriteFile(path+suffix, []byte(content), 0o600))
	}
	must(t, prepareDatabase(t.Context(), path, new(strings.Builder)))
	files, err := filepath.Glob(path + "*")
	must(t, err)
	if want := []string{path, path + ".damaged", path + ".damaged-wal"}; !slices.Equal(files, want) {
		t.Errorf("got %q, want %q", files, want)
	}
	if got := string(read(t, path+".damaged-wal")); got != "its own" {
		t.Errorf("the -wal holds %q", got)
	}
}

func TestOtherTroubleIsNotTakenForDamage(t *testing.T) {
	for name, c := range map[string]struct {
		arrange func(t *testing.T, path string)
		fails   bool
	}{
		"none": {arrange: func(*testing.T, string) {}},
		"no permission": {fails: true, arrange: func(t *testing.T, path string) {
			if os.Geteuid() == 0 {
				t.Skip("root may open any file")
			}
			must(t, os.Chmod(path, 0o400))
		}},
		"a folder in its place": {fails: true, arrange: func(t *testing.T, path string) {
			must(t, errors.Join(os.Remove(path), os.Mkdir(path, 0o700)))
		}},
		"no way to make the -wal, as on a full disk": {arrange: func(t *testing.T, path string) {
			change(t, path, "PRAGMA journal_mode = wal")
			must(t, os.Mkdir(path+"-wal", 0o700))
		}},
	} {
		t.Run(name, func(t *testing.T) {
			path := newDatabase(t)
			c.arrange(t, path)
			var said strings.Builder
			if err := prepareDatabase(t.Context(), path, &said); (err != nil) != c.fails {
				t.Errorf("got the error %v, want one: %v", err, c.fails)
			}
			if _, err := os.Stat(path + ".damaged"); !errors.Is(err, fs.ErrNotExist) || said.Len() > 0 {
				t.Errorf("it was set aside: %v, %q", err, said.String())
			}
		})
	}
}

func TestAFailureOfTemporalIsShort(t *testing.T) {
	path := newDatabase(t)
	change(t, path, "DROP TABLE cluster_metadata_info")
	ports, err := choosePorts(t.Context(), true)
	must(t, err)
	stop, err := startTemporal(t.Context(), datadir.Dir(filepath.Dir(path)), ports, new(strings.Builder))
	if err == nil {
		stop()
	}
	got := fmt.Sprint(err)
	if !strings.Contains(got, "no such table") || !strings.Contains(got, path+" can be deleted") || len(got) > 300+len(path) {
		t.Errorf("got %q, want the root cause and the remedy", got)
	}
}
