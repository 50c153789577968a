package backup

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"medya/internal/model"
	"medya/internal/service/health"
	"medya/internal/store/storetest"
)

func (f *Folder) tend(t *testing.T, now time.Time) (paths []string) {
	t.Helper()
	storetest.Must(t, f.Tend(t.Context(), now))
	paths, err := f.files()
	storetest.Must(t, err)
	return paths
}

func TestAFolderKeepsAWeekOfReadableBackups(t *testing.T) {
	db, now := filled(t), time.Now()
	folder := &Folder{Store: db.Store, Dir: t.TempDir()}
	other := filepath.Join(folder.Dir, "medya.zip")
	storetest.Must(t, os.WriteFile(other, nil, 0o600))
	folder.tend(t, now)
	paths := folder.tend(t, now.Add(23*time.Hour))
	storetest.Equal(t, "backups within a day", len(paths), 1)

	storetest.Must(t, os.Truncate(paths[0], 100))
	paths = folder.tend(t, now.Add(23*time.Hour+time.Minute))
	last, err := db.LastBackup(t.Context())
	storetest.Must(t, err)
	storetest.Same(t, "a damaged one is replaced", paths, last.File)
	storetest.Equal(t, "it has been read back", last.Checked.IsZero() || last.Error != "", false)

	for day := range kept + 1 {
		paths = folder.tend(t, now.AddDate(0, 0, 2+day))
	}
	_, err = os.Stat(other)
	storetest.Equal(t, "backups, and the fate of another file", fmt.Sprint(len(paths), err), "7 <nil>")
	db.Empty()
	storetest.Same(t, "the backups beside an empty database", folder.tend(t, now.AddDate(0, 1, 0)), paths...)
}

func TestAFailedBackupIsTold(t *testing.T) {
	db, file := filled(t), filepath.Join(t.TempDir(), "file")
	storetest.Must(t, os.WriteFile(file, nil, 0o600))
	refused(t, (&Folder{Store: db.Store, Dir: file}).Tend(t.Context(), time.Now()), "not a directory")
	troubles, err := health.OfStored(t.Context(), db.Store, time.Now())
	storetest.Equal(t, "the trouble", err == nil && len(troubles) == 1 && troubles[0].Kind == model.BackupFailed, true)
}

func TestErasedTextLeavesTheBackups(t *testing.T) {
	db, now := filled(t), time.Now()
	standing := model.StandingErasure{ID: 1, Query: "Unutulacak"}
	storetest.Must(t, db.SaveStandingErasure(t.Context(), standing))
	folder := &Folder{Store: db.Store, Dir: t.TempDir()}
	folder.tend(t, now)
	storetest.Must(t, db.Erase(t.Context(), []uint64{1 << 63}))
	storetest.Must(t, db.SaveStandingErasure(t.Context(), model.StandingErasure{ID: 1, Lifted: true}))
	file, err := os.ReadFile(folder.tend(t, now.Add(13*time.Hour))[0])
	storetest.Must(t, err)
	for name, content := range unpack(t, file) {
		if bytes.Contains(content, []byte("doldu")) || bytes.Contains(content, []byte(standing.Query)) {
			t.Errorf("%s holds what was erased", name)
		}
	}
	want := contents(db)
	db.Empty()
	storetest.Must(t, restore(t, db, file, false))
	storetest.Same(t, "after a restore", contents(db), want...)
}

func TestARestoreThatWasCutOffIsToldAndCanBeRepeated(t *testing.T) {
	db := filled(t)
	file := write(t, db)
	db.Empty()
	told := func() int {
		troubles, err := health.OfUnfinished(t.Context(), db.Store)
		storetest.Must(t, err)
		return len(troubles)
	}
	allow := db.RefuseWrites("matches")
	refused(t, restore(t, db, file, false), "run the restore again")
	storetest.Equal(t, "troubles", told(), 1)
	storetest.Equal(t, "backups of half the data", len((&Folder{Store: db.Store, Dir: t.TempDir()}).tend(t, time.Now())), 0)
	allow()
	storetest.Must(t, restore(t, db, file, false))
	storetest.Equal(t, "troubles", told(), 0)
}

func TestErasedTextLeavesAFolderThatIsNoLongerInUse(t *testing.T) {
	db, now := filled(t), time.Now()
	paths := (&Folder{Store: db.Store, Dir: t.TempDir()}).tend(t, now)
	before, err := readBack(paths[0])
	storetest.Must(t, err)
	db.Exec("INSERT INTO medya_data.erasures (key, at) SELECT article, now() FROM medya_data.matches")
	storetest.Same(t, "new backups", (&Folder{Store: db.Store}).tend(t, now))
	after, err := readBack(paths[0])
	storetest.Must(t, err)
	storetest.Equal(t, "it had mentions, and has none", before.Rows["matches"] > 0 && after.Rows["matches"] == 0, true)
	last, err := db.LastBackup(t.Context())
	storetest.Must(t, err)
	storetest.Equal(t, "the last backup that is told of", last, model.LastBackup{})
}
