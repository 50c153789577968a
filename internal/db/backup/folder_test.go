package backup

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"medya/internal/coverage"
	"medya/internal/db/dbtest"
)

func (f *Folder) tend(t *testing.T, now time.Time) (paths []string) {
	t.Helper()
	dbtest.Must(t, f.Tend(t.Context(), now))
	paths, err := f.files()
	dbtest.Must(t, err)
	return paths
}

func TestAFolderKeepsAWeekOfReadableBackups(t *testing.T) {
	db, now := filled(t), time.Now()
	folder := &Folder{DB: db.DB, Dir: t.TempDir()}
	other := filepath.Join(folder.Dir, "medya.zip")
	dbtest.Must(t, os.WriteFile(other, nil, 0o600))
	folder.tend(t, now)
	paths := folder.tend(t, now.Add(23*time.Hour))
	dbtest.Equal(t, "backups within a day", len(paths), 1)

	dbtest.Must(t, os.Truncate(paths[0], 100))
	paths = folder.tend(t, now.Add(23*time.Hour+time.Minute))
	last, err := ReadLastBackup(t.Context(), db.DB)
	dbtest.Must(t, err)
	dbtest.Same(t, "a damaged one is replaced", paths, last.File)
	dbtest.Equal(t, "it has been read back", last.Checked.IsZero() || !last.Error.IsZero(), false)

	for day := range kept + 1 {
		paths = folder.tend(t, now.AddDate(0, 0, 2+day))
	}
	_, err = os.Stat(other)
	dbtest.Equal(t, "backups, and the fate of another file", fmt.Sprint(len(paths), err), "7 <nil>")
	db.Empty()
	dbtest.Same(t, "the backups beside an empty database", folder.tend(t, now.AddDate(0, 1, 0)), paths...)
}

func TestErasedTextLeavesTheBackups(t *testing.T) {
	db, now := filled(t), time.Now()
	standing := coverage.StandingErasure{ID: 1, Query: "Unutulacak"}
	dbtest.Must(t, coverage.SaveStandingErasure(t.Context(), db.DB, standing))
	folder := &Folder{DB: db.DB, Dir: t.TempDir()}
	folder.tend(t, now)
	dbtest.Must(t, coverage.SaveErasedKeys(t.Context(), db.DB, []uint64{1 << 63}))
	dbtest.Must(t, coverage.SaveStandingErasure(t.Context(), db.DB, coverage.StandingErasure{ID: 1, Lifted: true}))
	file, err := os.ReadFile(folder.tend(t, now.Add(13*time.Hour))[0])
	dbtest.Must(t, err)
	for name, content := range unpack(t, file) {
		if bytes.Contains(content, []byte("doldu")) || bytes.Contains(content, []byte(standing.Query)) {
			t.Errorf("%s holds what was erased", name)
		}
	}
	want := contents(db)
	db.Empty()
	dbtest.Must(t, restore(t, db, file, false))
	dbtest.Same(t, "after a restore", contents(db), want...)
}

func TestErasedTextLeavesAFolderThatIsNoLongerInUse(t *testing.T) {
	db, now := filled(t), time.Now()
	paths := (&Folder{DB: db.DB, Dir: t.TempDir()}).tend(t, now)
	before, err := readBack(paths[0])
	dbtest.Must(t, err)
	db.Exec("INSERT INTO medya_data.erasures (key, at) SELECT article, now() FROM medya_data.matches")
	dbtest.Same(t, "new backups", (&Folder{DB: db.DB}).tend(t, now))
	after, err := readBack(paths[0])
	dbtest.Must(t, err)
	dbtest.Equal(t, "it had mentions, and has none", before.Rows["matches"] > 0 && after.Rows["matches"] == 0, true)
	last, err := ReadLastBackup(t.Context(), db.DB)
	dbtest.Must(t, err)
	dbtest.Equal(t, "the last backup that is told of", last, LastBackup{})
}
