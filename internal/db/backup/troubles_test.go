package backup_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"medya/internal/db/backup"
	"medya/internal/db/dbtest"
	"medya/internal/system/health"
)

func TestAFailedBackupIsTold(t *testing.T) {
	db, file := backup.Filled(t), filepath.Join(t.TempDir(), "file")
	dbtest.Must(t, os.WriteFile(file, nil, 0o600))
	dbtest.Refused(t, (&backup.Folder{DB: db.DB, Dir: file}).Tend(t.Context(), time.Now()), "not a directory")
	troubles, err := health.OfStored(t.Context(), db.DB, time.Now())
	dbtest.Equal(t, "the trouble", err == nil && len(troubles) == 1 && troubles[0].Kind == health.BackupFailed, true)
}

func TestARestoreThatWasCutOffIsToldAndCanBeRepeated(t *testing.T) {
	db := backup.Filled(t)
	file := backup.Written(t, db)
	db.Empty()
	told := func() int {
		troubles, err := health.OfUnfinished(t.Context(), db.DB)
		dbtest.Must(t, err)
		return len(troubles)
	}
	allow := db.RefuseWrites("matches")
	dbtest.Refused(t, backup.Restored(t, db, file, false), "run the restore again")
	dbtest.Equal(t, "troubles", told(), 1)
	dbtest.Equal(t, "backups of half the data", len(backup.Tended(&backup.Folder{DB: db.DB, Dir: t.TempDir()}, t, time.Now())), 0)
	allow()
	dbtest.Must(t, backup.Restored(t, db, file, false))
	dbtest.Equal(t, "troubles", told(), 0)
}
